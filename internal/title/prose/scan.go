package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title/lexicon"
)

// Word is a word of a prompt, or a few that act as one ("rate limit", "can you").
type Word struct {
	lexicon.Entry
	// Text is the word as a name shows it; Key is in lower case.
	Text, Key string
	// Part is the one part of speech that the word has here.
	Part lexicon.Kind
	// Order marks the verb of an order or a request.
	Order bool
	// Identifier marks a name from code or the world, whose letter case matters.
	Identifier bool
	// Cited marks words taken from a path or an address.
	Cited bool
	// Hidden marks the place of a secret or a private value.
	Hidden bool
	// Mistyped marks a likely slip, which has the entry and the Spelling of the word that was meant.
	Mistyped bool
	// Leaning words follow the one before with no space.
	Leaning bool
	// Pause is the punctuation after the word.
	Pause Pause

	opensClause bool
}

// Pause is a kind of punctuation; the stronger has the higher value.
type Pause uint8

// The pauses.
const (
	Comma Pause = iota + 1
	Colon
	Stop
	Query
)

// Is reports whether the word has one of the given parts of speech here.
func (w *Word) Is(parts lexicon.Kind) bool { return w.Part.Has(parts) }

// A scanner splits one line into words.
type scanner struct {
	language *lexicon.Language
	words    []Word
	// private holds the places, among words, of the values that were removed.
	private []int
	// item is the digit that numbered the line's latest list item.
	item byte
	// verbatim says that a program wrote the text, so that it has no typing slips, and its brackets no mere remarks.
	verbatim bool
}

func (s scanner) scan(line string) []Word {
	s.words = make([]Word, 0, len(line)/5+2)
	leaning := false
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		before := len(s.words)
		switch {
		case unicode.IsSpace(r):
		case strings.ContainsRune("(（", r) && !s.verbatim:
			size = max(size, s.aside(line))
		case strings.ContainsRune("`\"'“‘「『«《", r):
			size = max(size, s.quotation(line, r))
		case lexicon.IsAsian(r):
			size = len(line) - len(strings.TrimLeftFunc(line, lexicon.IsAsian))
			s.asian(line[:size], leaning)
		case r == '!' && !leaning && len(line) > 2 && unicode.IsDigit(rune(line[1])):
			size = 1 + wordEnd(line[1:]) // GitLab's way to name a merge request
			s.add("#" + line[1:size])
		case startsWord(line):
			size = s.word(line)
		default:
			s.punctuation(r)
		}
		if strings.Contains(line[:size], hidden) {
			s.private = append(s.private, before)
		}
		if leaning && len(s.words) > before {
			s.words[before].Leaning = true
		}
		line, leaning = line[size:], len(s.words) > before
	}
	s.hidePasswords()
	s.hidePeople()
	s.settleCase()
	s.words = s.joinPhrases()
	return s.joinLists()
}

func (s *scanner) pause(p Pause) {
	if n := len(s.words); n > 0 {
		s.words[n-1].Pause = max(s.words[n-1].Pause, p)
	}
}

func (s *scanner) punctuation(r rune) {
	switch r {
	case '?', '？':
		s.pause(Query)
	case '.', '!', ';', '。', '！', '；', '…', '।':
		s.pause(Stop)
	case ':', '：', '】', ']':
		s.pause(Colon)
	case ',', '，', '-', '—', '–', '(', ')', '（', '）', '|', '،':
		s.pause(Comma)
	case '、':
		if s.language.VerbLast {
			s.pause(Comma)
		} else {
			s.words = append(s.words, Word{Text: "、", Key: "、", Entry: lexicon.Entry{Kind: lexicon.And}})
		}
	case '&', '+':
		s.words = append(s.words, Word{Text: string(r), Key: string(r), Entry: lexicon.Entry{Kind: lexicon.And}})
	case '→':
		s.words = append(s.words, Word{Text: "→", Key: "→", Entry: lexicon.Entry{Kind: lexicon.Link | lexicon.Bound}})
	default:
		if r > 0x2500 && unicode.IsSymbol(r) {
			s.pause(Comma) // an emoji
		}
	}
}

// aside skips a remark in brackets, unless it opens the line.
func (s *scanner) aside(line string) int {
	if len(s.words) == 0 {
		return 0
	}
	end := strings.IndexAny(line[:min(len(line), 240)], ")）")
	if end < 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(line[end:])
	return end + size
}

// quotation takes a few quoted words as one name. Longer ones are read like any other text.
func (s *scanner) quotation(line string, open rune) int {
	const pairs = "``\"\"''“”‘’「」『』«»《》"
	size := utf8.RuneLen(open)
	closing := pairs[strings.IndexRune(pairs, open)+size:][:size]
	inside, _, closed := strings.Cut(line[size:min(len(line), 120)], closing)
	fields := strings.Fields(inside)
	if size == 1 && strings.HasPrefix(inside, " ") {
		return 0 // this mark closes a longer quotation
	}
	if !closed || len(fields) == 0 || len(fields) > 3 || len(inside) > 40 || strings.ContainsAny(inside, "\\@=,{"+hidden) ||
		strings.Contains(inside, ": ") {
		return 0
	}
	for _, field := range fields {
		if _, cited := reference(field); cited || isOpaque(field) {
			return 0
		}
	}
	text := strings.TrimSuffix(strings.TrimRight(strings.Join(fields, " "), ".!?;"), "()")
	if strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsAny(text, "()[]\"'`") {
		key := strings.ToLower(text)
		kind := lexicon.Noun | s.language.Listed(key).Kind&lexicon.Vague
		s.words = append(s.words, Word{Text: text, Key: key, Identifier: true, Entry: lexicon.Entry{Kind: kind}})
		return len(inside) + 2*size
	}
	return 0
}

func (s *scanner) asian(run string, leaning bool) {
	const needy = lexicon.Link | lexicon.And | lexicon.Bound
	for i, p := range s.language.Segment(run, leaning) {
		// Between two Chinese words a space is a comma, unless one of them needs the other.
		if n := len(s.words); i == 0 && n > 0 && s.language.Unspaced && !leaning && hasAsian(s.words[n-1].Text) && !s.words[n-1].Identifier &&
			!s.words[n-1].Kind.Has(needy|lexicon.Determiner|lexicon.Request|lexicon.Task) && !p.Kind.Has(needy) {
			s.pause(Comma)
		}
		w := Word{Text: p.Text, Key: p.Text, Entry: p.Entry, Leaning: i > 0}
		if p.Spelling != "" {
			w.Text = p.Spelling
		}
		s.words = append(s.words, w)
	}
}

// word takes one word from the start of text, and gives the bytes used.
func (s *scanner) word(text string) int {
	end := wordEnd(text)
	word := text[:end]
	if words, cited := reference(word); cited || strings.Contains(word, hidden) || isOpaque(word) {
		if s.cite(words); strings.Contains(word, hidden) {
			s.words[len(s.words)-1].Hidden = true
		}
		return end
	}
	// Text that lacks the space after a stop or a colon, or sets a value.
	if at := strings.IndexAny(word, ":="); at > 0 && word[0] != '/' && !strings.Contains(word, "::") && !unicode.IsDigit(rune(word[0])) {
		if word[at] == '=' {
			s.add(word[:at])
			return end
		}
		word, end = word[:at], at
	}
	if at := strings.IndexAny(word, "'’"); at > 0 && s.language.Tag == "fr" && s.language.Listed(strings.ToLower(word[:at])+"'").Kind != 0 {
		s.add(word[:at] + "'")
		_, size := utf8.DecodeRuneInString(word[at:])
		return at + size
	}
	if at := strings.Index(word, ".."); at > 0 {
		word, end = word[:at], at
	}
	// "1)" and "2." number the items of a list.
	if len(word) == 1 && word[0] >= '1' && word[0] <= '9' && (strings.HasPrefix(text[end:], ")") || strings.HasPrefix(text[end:], "、") ||
		strings.HasPrefix(text[end:], ". ") && (len(s.words) == 0 || s.words[len(s.words)-1].Pause > 0 || word[0] == s.item+1)) {
		s.item = word[0]
		s.pause(Stop)
		_, size := utf8.DecodeRuneInString(text[end:])
		return end + size
	}
	if len(word) == 1 && word[0] >= 'a' && word[0] <= 'f' && strings.HasPrefix(text[end:], ") ") {
		s.pause(Stop) // and so does "b)"
		return end + 1
	}
	bare := strings.Trim(word, "_")
	if bare == "" {
		return end
	}
	if word == "_"+bare+"_" {
		word = bare // emphasis
	}
	s.add(word)
	if strings.HasPrefix(text[end:], "()") {
		s.words[len(s.words)-1].Entry, s.words[len(s.words)-1].Identifier = lexicon.Entry{Kind: lexicon.Noun}, true
		return end + 2
	}
	return end
}

// cite adds the words that stand for a path or an address, or a blank where there are none.
func (s *scanner) cite(words []string) {
	if n := len(s.words); n > 0 && s.words[n-1].Cited {
		s.pause(Comma)
	}
	if words = slices.DeleteFunc(words, func(word string) bool { return word == "" || isOpaque(word) }); len(words) == 0 {
		s.words = append(s.words, Word{Key: hidden, Cited: true, Entry: lexicon.Entry{Kind: lexicon.Noun | lexicon.Vague}})
	}
	defer func(was bool) { s.verbatim = was }(s.verbatim)
	s.verbatim = true
	for _, word := range words {
		from := len(s.words)
		if hasAsian(word) && Extension(word) == "" {
			s.asian(word, false)
		} else {
			s.add(word)
		}
		for i := range s.words[from:] {
			w := &s.words[from+i]
			if w.Cited = true; !w.Kind.Has(lexicon.Function) || len(words) == 1 {
				w.Kind = w.Kind&(lexicon.Plain|lexicon.Common|lexicon.Number|lexicon.Name|lexicon.Known) | lexicon.Noun
			}
		}
	}
}

// Space is what the language writes between two words.
func Space(left, right string, language *lexicon.Language) string {
	before, _ := utf8.DecodeLastRuneInString(left)
	after, _ := utf8.DecodeRuneInString(right)
	a, b := lexicon.IsAsian(before), lexicon.IsAsian(after)
	switch {
	case before == '\'' && language.Tag == "fr", before == '、', after == '、', after == ',':
		return ""
	case language.Unspaced && (a && b || language.VerbLast && (a || b)):
		return ""
	}
	return " "
}
