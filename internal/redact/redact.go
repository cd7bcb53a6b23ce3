// Package redact removes secrets and private values from text.
//
// Every finder is a hand-written scanner that takes linear time: the process that calls it
// lives too briefly to compile regular expressions.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// Mark stands where a value was removed.
const Mark = "[redacted]"

// Secrets replaces keys, tokens, passwords, connection strings and private keys with Mark.
// It is idempotent.
func Secrets(text string) string { return settle(text, findSecrets) }

// Private is Secrets, and also removes what identifies a person or a machine: e-mail, IP and
// hardware addresses, and phone, card, bank and national id numbers.
func Private(text string) string { return settle(text, findPrivate) }

// Values lists what Private removes, so that a value can be recognised again where it stands
// without the words that gave it away. Of a long text it reads only the head and the tail.
func Values(text string) []string {
	if len(text) > 2*valuesWindow {
		text = text[:valuesWindow] + "\n" + text[len(text)-valuesWindow:]
	}
	var values []string
	for _, s := range findPrivate(text) {
		values = append(values, text[s.start:s.end])
	}
	slices.Sort(values)
	return slices.Compact(values)
}

const valuesWindow = 32 << 10

// Suspect reports whether a word has the shape of a password. That alone removes nothing:
// product names have it too.
func Suspect(word string) bool { return looksSecret(piece{text: word}, passwordCue, false) }

// span is a range of bytes to remove.
type span struct{ start, end int }

// scan collects the spans found in one text. They may overlap and come in any order.
type scan struct {
	text  string
	spans []span
}

func (s *scan) add(start, end int) {
	if start < end {
		s.spans = append(s.spans, span{start, end})
	}
}

func findSecrets(text string) []span {
	s := scan{text: plainBlanks(text)}
	s.cuedValues()
	s.loginPairs()
	s.slashedPairs()
	s.commandFlags()
	s.urlCredentials()
	s.repeats()
	s.keyBlocks()
	s.tokens()
	return s.spans
}

func findPrivate(text string) []span {
	s := scan{text: text, spans: findSecrets(text)}
	s.emails()
	s.networkAddresses()
	s.personalNumbers()
	return s.spans
}

// repeats finds the other mentions of a password that was recognised once by its context.
func (s *scan) repeats() {
	const most = 16 // keeps the scan linear
	for _, found := range s.spans[:min(len(s.spans), most)] {
		value := s.text[found.start:found.end]
		if len(value) < 6 || !passwordLike(value) && !numberedProduct(value) {
			continue
		}
		for at := range occurrences(s.text, value) {
			s.add(at, at+len(value))
		}
	}
}

// settle redacts until nothing more is found, since a removal can uncover a value beside it.
func settle(text string, find func(string) []span) string {
	for {
		next := replace(text, find(text), span{0, len(text)})
		if next == text {
			return text
		}
		text = next
	}
}

// replace returns the part of text within view, with one Mark for each group of touching spans.
func replace(text string, spans []span, view span) string {
	if len(spans) == 0 {
		return text[view.start:view.end]
	}
	// Old marks join the spans, so that no span cuts one in two and each round removes some text.
	for at := range occurrences(text, Mark) {
		spans = append(spans, span{at, at + len(Mark)})
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })

	var out strings.Builder
	done := view.start
	for _, s := range spans {
		if s.end <= done || s.start >= view.end {
			continue
		}
		if s.start > done || out.Len() == 0 {
			out.WriteString(text[done:max(done, s.start)])
			out.WriteString(Mark)
		}
		done = min(s.end, view.end)
	}
	out.WriteString(text[done:view.end])
	return out.String()
}
