// Package source lays a prompt out for the network: its words, the ways to write each, and their features.
// Naming and training both see a prompt through it.
package source

import (
	"slices"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// These bound the work on a long prompt.
const (
	mostWritten = 150
	mostPasted  = 90
	longestLine = 24
)

// Source is the words that a name can be made of.
type Source struct {
	Language *lex.Language
	// Tokens holds the prompt's own words: a slash command's, those written, and then those pasted.
	Tokens []Token
	// Added are the few words that any name in the language may add, such as "fix" and "error".
	Added []string
}

// Token is a word in its place.
type Token struct {
	prose.Word
	stem string
	zone zone
	// clause is the zero Clause for a command or a pasted line, and only the latter has marks.
	clause *prose.Clause
	marks  marks
	// standing is that of a written word's sentence.
	standing standing
	// Sentence counts the sentences and pasted lines before this word's in the source.
	Sentence int
	// run counts the clauses and pasted lines before this word's, and place the words before it there.
	run, place int
	// contentBefore counts the content words before it in the source.
	contentBefore int
	// negation is the token that denies this one, or -1.
	negation int
	// guard is a word such as "without" that turns this one's meaning, or -1.
	guard int
}

type zone uint8

const (
	inWriting zone = iota
	inCommand
	inOutput
)

// Of lays out a prompt or a title.
func Of(d prose.Document) *Source {
	s := &Source{Language: d.Language, Added: d.Language.Added()}
	size := len(d.Command) + 8*len(d.Pasted)
	for i := range d.Clauses {
		size += len(d.Clauses[i].Words)
	}
	s.Tokens = make([]Token, 0, size)
	none, run := &prose.Clause{}, 0
	add := func(words []prose.Word, t Token) {
		for t.place, t.Word = range words {
			t.run = run
			s.Tokens = append(s.Tokens, t)
		}
		run++
	}
	add(d.Command, Token{zone: inCommand, clause: none})
	for i, standing := range standingsOf(d.Clauses) {
		add(d.Clauses[i].Words, Token{clause: &d.Clauses[i], standing: standing})
	}
	if excess := len(s.Tokens) - mostWritten; excess > 0 {
		s.Tokens = slices.Delete(s.Tokens, mostWritten*2/3, mostWritten*2/3+excess)
	}
	for _, l := range tellingLines(d.Pasted) {
		add(l.words, Token{zone: inOutput, clause: none, marks: l.marks})
	}
	content, negation := 0, -1
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if t.place == 0 {
			negation = -1
		}
		if i > 0 {
			if t.Sentence = s.Tokens[i-1].Sentence; !sameSentence(&s.Tokens[i-1], t) {
				t.Sentence++
			}
		}
		switch t.contentBefore, t.negation = content, -1; {
		case t.denies():
			negation = i
		case t.Is(lex.Content):
			t.stem, t.negation = lex.Stem(t.Key), negation
			if content++; !t.Kind.Has(lex.Light) {
				negation = -1
			}
		}
	}
	s.setGuards()
	return s
}

func sameSentence(a, b *Token) bool {
	return a.run == b.run || a.zone == inWriting && b.zone == inWriting && a.clause.Sentence == b.clause.Sentence
}
