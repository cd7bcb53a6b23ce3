package source

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// A Feature is a row of the network's table. Any change to what a row means calls for training anew.
type Feature = uint16

// Each group of a token's features starts where the one before it ends.
const (
	byKind       Feature = 0
	byPart               = byKind + 44
	byCue                = byPart + 18
	byFlag               = byCue + 8
	byStanding           = byFlag + 17
	byMark               = byStanding + standings
	byPause              = byMark + 11
	byCommonness         = byPause + 5
	byLength             = byCommonness + 8
	byShape              = byLength + 8
	byZone               = byShape + 16
	bySentence           = byZone + 3
	byRest               = bySentence + 8
	byPlace              = byRest + 8
	byMentions           = byPlace + 8
	byLanguage           = byMentions + 4
	bySize               = byLanguage + 10
	// TokenFeatures is how many there are.
	TokenFeatures = bySize + 8
)

// Features calls use with the features of each token in turn. The slice is reused.
func (s *Source) Features(use func(token int, features []Feature)) {
	type mentions struct {
		count, first int
		zones        uint8
	}
	said, sentences, lastRun, hasOutput := make(map[string]mentions, len(s.Tokens)), 0, 0, false
	for i := range s.Tokens {
		t := &s.Tokens[i]
		sentences, lastRun, hasOutput = max(sentences, t.clause.Sentence), t.run, t.zone == inOutput
		if m, again := said[t.stem]; t.stem != "" {
			if !again {
				m.first = i
			}
			said[t.stem] = mentions{m.count + 1, m.first, m.zones | 1<<t.zone}
		}
	}
	language := Feature(slices.Index([]string{"en", "zh", "ja", "ko", "es", "pt", "fr", "de", "ru"}, s.Language.Tag) + 1)
	f := make([]Feature, 0, 48)
	ordered, troubled, firstOutput := false, false, -1
	for i := range s.Tokens {
		t, c := &s.Tokens[i], s.Tokens[i].clause
		if t.place == 0 {
			ordered, troubled = c.Order() >= 0, s.troubled(i)
		}
		before, after := c.Sentence, sentences-c.Sentence
		if t.zone == inOutput {
			if firstOutput < 0 {
				firstOutput = t.run
			}
			before, after = t.run-firstOutput, lastRun-t.run
		}
		m := said[t.stem]
		f = append(bitFeatures(f[:0], byKind, t.Kind),
			byPart+Feature(bits.Len64(uint64(t.Part))), byPause+Feature(t.Pause), byCommonness+Feature(min(t.Commonness*6+0.99, 7)),
			byLength+scale(utf8.RuneCountInString(t.Text)), byShape+shape(t.Text), byZone+Feature(t.zone),
			bySentence+scale(before), byRest+scale(after), byPlace+scale(t.place), byMentions+Feature(min(max(m.count-1, 0), 3)),
			byLanguage+language, bySize+scale(len(s.Tokens)/4))
		for n, cue := range [...]lex.Kind{lex.Request, lex.Wish, lex.Question, lex.Aside, lex.Background, lex.Minor, lex.Goal, lex.Setting} {
			if c.Cues.Has(cue) {
				f = append(f, byCue+Feature(n))
			}
		}
		for n, flag := range [...]bool{
			t.Order, t.Mistyped, t.Identifier, t.Cited, t.Hidden, t.Leaning && !s.Language.Unspaced, strings.Contains(t.Key, " "),
			ordered, troubled, c.Heading, c.Title, c.Reported, c.Item, c.Lead,
			m.count > 1 && m.first == i, m.zones&(m.zones-1) != 0, hasOutput,
		} {
			if flag {
				f = append(f, byFlag+Feature(n))
			}
		}
		use(i, bitFeatures(bitFeatures(f, byStanding, t.standing), byMark, t.marks))
	}
}

// troubled reports whether the clause or line that opens at token i has a word of trouble.
func (s *Source) troubled(i int) bool {
	for run := s.Tokens[i].run; i < len(s.Tokens) && s.Tokens[i].run == run; i++ {
		if s.Tokens[i].Kind.Has(lex.Trouble) {
			return true
		}
	}
	return false
}

// bitFeatures appends a feature for each member of a set.
func bitFeatures[Set lex.Kind | marks | standing](f []Feature, group Feature, set Set) []Feature {
	for rest := uint64(set); rest != 0; rest &= rest - 1 {
		f = append(f, group+Feature(bits.TrailingZeros64(rest)))
	}
	return f
}

// scale puts a count into one of eight steps, which grow with it.
func scale(n int) Feature {
	step, _ := slices.BinarySearch([]int{0, 1, 2, 3, 5, 8, 14}, n)
	return Feature(step)
}

func shape(text string) Feature {
	first, size := utf8.DecodeRuneInString(text)
	capitals := strings.ContainsFunc(text[size:], unicode.IsUpper)
	switch {
	case lex.IsAsian(first):
		return 1
	case unicode.IsDigit(first):
		return 2
	case !unicode.IsLetter(first):
		return 3
	case capitals && prose.IsTicket(text):
		return 4
	case prose.Extension(text) != "":
		return 5
	case strings.ContainsAny(text, ".:"):
		return 6
	case strings.Contains(text, "/"):
		return 7
	case strings.Contains(text, "_"):
		return 8
	case strings.Contains(text, "-"):
		return 9
	case strings.ContainsFunc(text, unicode.IsDigit):
		return 10
	case capitals && !strings.ContainsFunc(text, unicode.IsLower):
		return 11
	case capitals && unicode.IsLower(first):
		return 12
	case capitals:
		return 13
	case unicode.IsUpper(first):
		return 14
	}
	return 0
}

// Spellings lists the keys under which the token's vector is looked for, the most exact first.
func (t *Token) Spellings(yield func(string) bool) {
	key := lex.Simplified(t.Key)
	if t.Mistyped {
		key = t.Spelling
	}
	if !yield(key) || t.Spelling != "" && !yield(strings.ToLower(t.Spelling)) || !yield(singular(key)) {
		return
	}
	if pieces := split(t.Text); len(pieces) > 1 {
		yield(lex.Simplified(strings.ToLower(pieces[len(pieces)-1])))
	}
}
