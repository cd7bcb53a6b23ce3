// Package lexicon holds what is known of words: lists by language, and two general dictionaries.
// Nothing is read before it is asked for.
package lexicon

import "strings"

// Kind is the set of things that a word can be. words/README.md describes each.
type Kind uint64

// The kinds, in the order of kindNames.
const (
	Noun Kind = 1 << iota
	Verb
	Adjective
	Number
	Determiner
	Pronoun
	Person
	Link
	And
	Break
	Auxiliary
	Copula
	Negation
	Question
	Request
	Aside
	Filler

	Task
	General
	Light
	Name
	Common
	Plain
	Vague
	Trouble
	Process
	Routine
	Wish
	Background
	Minor
	Bound
	Owner
	Clausal
	Goal
	Setting
	Idle
	Role

	FormS
	FormEd
	FormIng

	// MostlyVerb and MostlyAdjective give the likeliest part of a word that can be several.
	MostlyVerb
	MostlyAdjective
	// Known marks a word found in a list or a dictionary.
	Known
)

// Groups of kinds.
const (
	Nominal   = Noun | Adjective | Number
	Content   = Nominal | Verb
	Function  = (Filler<<1 - 1) &^ Content
	Inflected = FormS | FormEd | FormIng
)

const kindNames = "noun verb adjective number determiner pronoun person link and break auxiliary copula negation " +
	"question request aside filler task general light name common plain vague trouble process routine wish background " +
	"minor bound owner clausal goal setting idle role s ed ing"

// Has reports whether k holds any of the given kinds.
func (k Kind) Has(kinds Kind) bool { return k&kinds != 0 }

// parseKinds reads names separated by spaces. An unknown name is a mistake in an embedded list.
func parseKinds(names string) Kind {
	var kinds Kind
next:
	for name := range strings.FieldsSeq(names) {
		kind := Noun
		for known := range strings.SplitSeq(kindNames, " ") {
			if known == name {
				kinds |= kind
				continue next
			}
			kind <<= 1
		}
		panic("lexicon: unknown kind " + name)
	}
	return kinds
}

// Entry is what is known of one word.
type Entry struct {
	// Spelling is how a name writes the word, when not as the user did; for a verb, the form that opens a name.
	Spelling string
	Kind     Kind
	// Commonness runs from 0 (unknown, or listed as a likely subject of work) to 1 (among the commonest words),
	// and a little beyond for words of people, feelings and time.
	Commonness float32
}
