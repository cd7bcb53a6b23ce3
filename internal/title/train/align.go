package main

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/source"
)

// fold leaves the letters and digits of a text, in lower case, and the commas and colons that end its words.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '\x00' {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// A path spells the start of a name.
type path struct {
	name source.Name
	cost float32
}

// align finds the choices that spell a name with the fewest jumps through the prompt, or nil if none do.
// Words that hint holds are preferred.
func align(s *source.Source, choices []source.Choice, text string, hint source.Name) source.Name {
	const beam = 24
	want, wordEnds, marks := "", map[int]bool{}, map[int]string{}
	for field := range strings.FieldsSeq(text) {
		for _, part := range lex.Parts(field) {
			want += fold(part)
			wordEnds[len(want)] = true
		}
		if mark := field[len(field)-1:]; mark == "," || mark == ":" {
			marks[len(want)] = mark
		}
	}
	paths := make([][]path, len(want)+1)
	paths[0] = []path{{}}
	extend := func(p path, c *source.Choice, cost float32) (path, bool) {
		_, ok := s.Next(p.name, c)
		return path{append(slices.Clip(p.name), c), p.cost + cost + jumpCost(p.name, c, hint)}, ok
	}
	for at := range paths {
		slices.SortStableFunc(paths[at], func(a, b path) int { return cmp.Compare(a.cost, b.cost) })
		paths[at] = paths[at][:min(len(paths[at]), beam)]
		if at == len(want) {
			break
		}
		if mark := slices.IndexFunc(choices, func(c source.Choice) bool { return c.Form == source.Added && c.Text == marks[at] }); mark >= 0 {
			for i, p := range paths[at] {
				if marked, ok := extend(p, &choices[mark], 0); ok {
					paths[at][i] = marked
				}
			}
		}
		for i := range choices {
			size, cost := match(&choices[i], want[at:], func(n int) bool { return wordEnds[at+n] })
			for _, p := range paths[at] {
				if size == 0 {
					break
				}
				if longer, ok := extend(p, &choices[i], cost); ok {
					paths[at+size] = append(paths[at+size], longer)
				}
			}
		}
	}
	if done := paths[len(want)]; len(done) > 0 {
		return done[0].name
	}
	return nil
}

// match gives how much of want a choice spells, and the cost of spelling it loosely.
func match(c *source.Choice, want string, endsWord func(int) bool) (size int, cost float32) {
	text := fold(c.Text)
	first, _ := utf8.DecodeRuneInString(text)
	last, lastSize := utf8.DecodeLastRuneInString(text)
	if next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(want, text)); text != "" && strings.HasPrefix(want, text) &&
		(endsWord(len(text)) || lex.IsAsian(last) || lex.IsAsian(next)) {
		return len(text), 0
	}
	if lex.IsAsian(first) {
		// The writer cut a word where the segmenter does not.
		if short := text[:len(text)-lastSize]; short != "" && strings.HasPrefix(want, short) {
			return len(short), 4
		}
		return 0, 0
	}
	end := 1
	for end < len(want) && !endsWord(end) {
		end++
	}
	if len(text) > 2 && end > 2 && max(len(text)-end, end-len(text)) <= 4 && lex.Stem(text) == lex.Stem(want[:end]) {
		return end, 3 // another form of the word
	}
	return 0, 0
}

func jumpCost(name source.Name, c *source.Choice, hint source.Name) float32 {
	cost := 0.5 + float32(c.Token)/1000
	if len(hint) > 0 && !slices.ContainsFunc(hint, func(h *source.Choice) bool { return h.Token == c.Token }) {
		cost += 1.5
	}
	switch c.Form {
	case source.Added:
		return cost + 1.2
	case source.Whole:
	default:
		cost += 0.2
	}
	for _, from := range slices.Backward(name) {
		switch jump := float32(c.Token - from.Token); {
		case from.Form == source.Added:
			continue
		case jump < 0:
			return cost + 1 + min(-jump/8, 1)
		case jump > 1:
			return cost + 0.2 + min(jump/8, 1.5)
		}
		break
	}
	return cost
}
