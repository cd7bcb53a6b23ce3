package source

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// Name is the words chosen so far.
type Name []*Choice

// The groups of a step's features, which have a table of their own.
const (
	byJump   = 0
	byGap    = byJump + 22
	byRepeat = byGap + 25
	// StepFeatures is the size of that table.
	StepFeatures = byRepeat + 16

	overNegation = 8
)

// Step is how a choice would follow a name.
type Step struct {
	// Features tell how far it jumps in the prompt, what it passes over, and whether it or its neighbours are taken or it passes over its negation.
	Features [3]uint8
	// Width is the columns that it adds.
	Width int
}

// Next describes c as the next word of a name. ok is false if it cannot be that.
func (s *Source) Next(name Name, c *Choice) (step Step, ok bool) {
	var from *Choice // the last word that came from the prompt
	var taken uint8
	for _, kept := range name {
		switch {
		case kept.Token == c.Token && (kept.Form != Piece || c.piece <= kept.piece || name[len(name)-1].Token != c.Token):
			return step, false
		case kept.stem == c.stem && c.stem != "":
			taken |= 1
		case kept.Token == c.Token-1 && c.Form != Added:
			taken |= 2
		case kept.Token == c.Token+1 && c.Form != Added:
			taken |= 4
		}
		if kept.Form != Added {
			from = kept
		}
	}
	step = Step{Features: [3]uint8{byJump, byGap, byRepeat + taken}, Width: c.Width}
	if len(name) > 0 {
		step.Width += len(s.space(name[len(name)-1], c))
	}
	switch {
	case c.Form == Added:
	case from == nil:
		step.Features[0]++
	case from.Token == c.Token:
		step.Features[0] += 1 + uint8(min(c.piece-from.piece, 2))
	default:
		a, b := &s.Tokens[from.Token], &s.Tokens[c.Token]
		jump, gap := 4+uint8(scale(max(c.Token-from.Token, from.Token-c.Token)-1)), uint8(1)
		if c.Token < from.Token {
			a, b, jump, gap = b, a, jump+8, gap+12
		}
		switch {
		case a.run == b.run:
		case a.Sentence == b.Sentence:
			gap += 4
		default:
			gap += 8
		}
		if a.run == b.run && from.Token < s.Tokens[c.Token].negation {
			step.Features[2] += overNegation
		}
		passed := b.contentBefore - a.contentBefore
		if a.Is(lex.Content) {
			passed--
		}
		step.Features[0], step.Features[1] = byJump+jump, byGap+gap+uint8(min(passed, 3))
	}
	return step, true
}

// space is what stands between two words.
func (s *Source) space(a, b *Choice) string {
	switch {
	case a.Token == b.Token && (b.piece == a.piece+1 || b.glue == ""):
		return b.glue
	case b.Text == ":", s.Language.Tag == "ko" && b.Binds && b.Form != Added && s.Tokens[b.Token].Leaning:
		return ""
	}
	return prose.Space(a.Text, b.Text, s.Language)
}

// Write gives the name's text, with a capital unless it opens on an identifier.
func (s *Source) Write(name Name) string {
	var b strings.Builder
	for i, c := range name {
		text := c.Text
		if i == 0 {
			text = s.opening(c)
		}
		first, size := utf8.DecodeRuneInString(text)
		switch {
		case i == 0 && !c.exact:
			first = unicode.ToTitle(first)
		case i > 0:
			if b.WriteString(s.space(name[i-1], c)); s.opensSentence(c) && !slices.Contains([]string{"en", "de"}, s.Language.Tag) {
				first = unicode.ToLower(first)
			}
		}
		b.WriteRune(first)
		b.WriteString(text[size:])
	}
	return b.String()
}

// opening is how a word opens a name: a Russian noun in the nominative, where that is known and no wider.
func (s *Source) opening(c *Choice) string {
	if s.Language.Tag == "ru" && c.Form == Whole && !c.exact {
		if t := &s.Tokens[c.Token]; t.Is(lex.Noun) && len(t.Spelling) == len(c.Text) {
			return t.Spelling
		}
	}
	return c.Text
}

// opensSentence reports whether a word may owe its capital to its place.
func (s *Source) opensSentence(c *Choice) bool {
	return c.Form != Added && !c.exact && c.piece < 2 && (c.Token == 0 || s.Tokens[c.Token-1].Pause >= prose.Stop)
}

// Repeats reports whether the name has c's word already: in another form, or with either a part of the other.
func (name Name) Repeats(c *Choice) bool {
	within := func(part, whole *Choice) bool {
		return len(part.stem) > 3 && strings.Contains(strings.ToLower(whole.Text), part.stem)
	}
	return !c.Binds && slices.ContainsFunc(name, func(kept *Choice) bool {
		return kept.Token != c.Token && (kept.stem == c.stem && c.stem != "" || within(kept, c) || within(c, kept))
	})
}

// whole reports whether a name ends on a word that needs no other, and has one of the prompt's own.
func (name Name) whole() bool {
	if len(name) == 0 {
		return false
	}
	last := name[len(name)-1]
	bareNot := last.Kind.Has(lex.Negation) && (last.Width <= len("not") || strings.HasPrefix(last.Text, "no ")) // "stopped" and できない may end a name
	bareVerb := last.piece == 1 && last.Kind.Has(lex.Task)                                                      // "delete" is not deleteUser
	return !last.Binds && !bareNot && !bareVerb && slices.ContainsFunc(name, func(c *Choice) bool { return c.Form != Added })
}
