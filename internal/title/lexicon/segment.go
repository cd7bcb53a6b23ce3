package lexicon

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Piece is one word of a run of Chinese, Japanese or Korean letters.
type Piece struct {
	Text string
	Entry
}

// longestListed is the most letters in a listed word of those languages.
const longestListed = 10

// IsAsian reports whether r is a Chinese, Japanese or Korean letter.
func IsAsian(r rune) bool {
	return r >= 0x1100 && (isHan(r) || isHiragana(r) || isKatakana(r) || unicode.Is(unicode.Hangul, r))
}

func isHan(r rune) bool      { return r >= 0x4e00 && r <= 0x9fff || unicode.Is(unicode.Han, r) }
func isHiragana(r rune) bool { return r >= 0x3041 && r <= 0x309f }
func isKatakana(r rune) bool {
	return r >= 0x30a1 && r <= 0x30ff && r != '・' || r >= 0xff66 && r <= 0xff9f
}

// Segment splits a run of such letters into words. leaning says that it follows a Latin word with no space.
func (l *Language) Segment(run string, leaning bool) []Piece {
	switch l.Tag {
	case "zh":
		return l.segmentChinese(run)
	case "ja":
		return l.segmentJapanese(run)
	case "ko":
		return l.segmentKorean(run, leaning)
	}
	return []Piece{{run, Entry{Kind: Noun}}}
}

// Simplified folds traditional Chinese characters. Every offset into the text stays valid.
func Simplified(text string) string {
	return strings.Map(func(r rune) rune {
		if r < 0x4e00 {
			return r
		}
		// Every line has one length, which makes for a quicker search than a dictionary's own.
		const size = len("東 东\n")
		letter := func(at int) rune {
			r, _ := utf8.DecodeRuneInString(string(simplified[at:]))
			return r
		}
		if line, found := sort.Find(len(simplified)/size, func(line int) int { return int(r - letter(line*size)) }); found {
			return letter(line*size + size/2)
		}
		return r
	}, text)
}

// segmentChinese takes the likeliest sequence of words, by their frequencies alone.
func (l *Language) segmentChinese(run string) []Piece {
	// Natural logarithms: of the count of all words, and of the counts assumed for listed and unknown ones.
	const allWords, listedWord, unknownWord = 17.9, 10.5, 3
	type step struct {
		score float32
		size  int
		entry Entry
	}
	folded := Simplified(run)
	best := make([]step, len(folded)+1)
	for at := len(folded); at > 0; {
		_, first := utf8.DecodeLastRuneInString(folded[:at])
		at -= first
		rest := folded[at:]
		best[at] = step{best[at+first].score + unknownWord - allWords, first, Entry{Kind: Noun}}
		try := func(size int, count float32, e Entry) {
			if own := l.Listed(rest[:size]); own.Kind != 0 {
				count, e = max(count, listedWord), overlay(e, own)
			} else if e.Kind == 0 {
				return
			}
			if score := best[at+size].score + count - allWords; score >= best[at].score {
				best[at] = step{score, size, e}
			}
		}
		for size := first; size <= min(len(rest), 6*first); size += first {
			try(size, 0, Entry{})
		}
		if value := chinese.value(rest[:first]); value != "" {
			try(first, logCount(value), chineseEntry(rest[:first], value))
		}
		pair := rest[:min(len(rest), 2*first)]
		for line := range strings.Lines(chinese.from(pair)) {
			if pair == rest[:first] || !strings.HasPrefix(line, pair) {
				break
			}
			if word, value, _ := strings.Cut(line, " "); strings.HasPrefix(rest, word) {
				try(len(word), logCount(value), chineseEntry(word, value))
			}
		}
	}
	var pieces []Piece
	loose := 0 // the characters in the last piece, if it is made of loose ones
	for at := 0; at < len(run); at += best[at].size {
		p := Piece{run[at : at+best[at].size], best[at].entry}
		if !p.Kind.Has(Content | Function) {
			p.Kind |= Noun
		}
		if p.Kind.Has(Idle) && strings.HasSuffix(folded[:at+len(p.Text)], "个") {
			p.Kind = Determiner // a count
		}
		// A few characters that are no word alone are most often one that the dictionary lacks.
		switch single := len(p.Text) == 3 && l.Listed(folded[at:at+3]).Kind == 0; {
		case single && loose > 0 && loose < 3 && !p.Kind.Has(Idle):
			pieces[len(pieces)-1] = Piece{run[at-3*loose : at+3], Entry{Kind: Noun}}
			loose++
		case single && p.Kind.Has(Content) && !p.Kind.Has(Idle):
			pieces, loose = append(pieces, p), 1
		default:
			pieces, loose = append(pieces, p), 0
		}
	}
	return pieces
}

// listedPrefix is the longest listed word that text starts with.
func (l *Language) listedPrefix(text string) Piece {
	for size := min(len(text), 3*longestListed); size > 0; size-- {
		if e := l.Listed(text[:size]); e.Kind != 0 {
			return Piece{text[:size], l.Lookup(text[:size])}
		}
	}
	return Piece{}
}

func leading(text string, in func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, in))]
}

// segmentJapanese cuts where the script changes, and at listed words.
func (l *Language) segmentJapanese(run string) []Piece {
	var pieces []Piece
	for run != "" {
		p := l.listedPrefix(run)
		kanji, katakana := leading(run, isHan), leading(run, isKatakana)
		switch {
		case len(katakana) > len(p.Text):
			p = Piece{katakana, Entry{Kind: Noun}}
		case len(p.Text) >= min(max(len(kanji), 1), 6):
		case len(kanji) >= 12 && l.listedPrefix(run[9:]).Text == "", len(kanji) > 6 && l.listedPrefix(run[6:]).Text != "":
			// Long compounds are made of pairs.
			p = Piece{strings.ToValidUTF8(run[:6], ""), Entry{Kind: Noun}}
		case len(kanji) > 12:
			p = Piece{strings.ToValidUTF8(run[:9], ""), Entry{Kind: Noun}}
		case len(kanji) == 3:
			p = l.withOkurigana(run)
		case kanji != "":
			p = Piece{kanji, Entry{Kind: Noun}}
		default:
			_, size := utf8.DecodeRuneInString(run)
			p = Piece{run[:size], Entry{Kind: Filler}}
		}
		pieces, run = append(pieces, p), run[len(p.Text):]
	}
	return pieces
}

// withOkurigana reads one kanji and the kana that inflect it, up to the next listed word.
func (l *Language) withOkurigana(run string) Piece {
	end := 3
	for kana := end + len(leading(run[end:], isHiragana)); end < kana; end += 3 {
		if next := l.listedPrefix(run[end:]); len(next.Text) > 3 || next.Kind.Has(Link|And) || next.Text == "は" {
			break
		}
	}
	if end == 3 {
		return Piece{run[:end], Entry{Kind: Noun, Commonness: 1}}
	}
	return Piece{run[:end], Entry{Kind: Verb | MostlyVerb, Commonness: 1}}
}

// segmentKorean splits a word from its particle or ending.
func (l *Language) segmentKorean(word string, leaning bool) []Piece {
	if e := l.Listed("-" + word); leaning && e.Kind != 0 {
		return []Piece{{word, e}}
	}
	whole := l.Lookup(word)
	if whole.Kind.Has(Known) {
		return []Piece{{word, whole}}
	}
	for at := range word {
		stem, e := word[:at], l.Listed("-"+word[at:])
		if e.Kind.Has(Light) && len(word) > 6 {
			return []Piece{{word, overlay(Entry{}, e)}}
		}
		// One syllable is too little for a stem: 경로 is not 경 with a particle.
		if e.Kind.Has(Function) && (len(stem) > 3 || l.Listed(stem).Kind != 0 || len(word)-at > 3 && stem != "") {
			return []Piece{{stem, l.Lookup(stem)}, {word[at:], e}}
		}
	}
	return []Piece{{word, whole}}
}
