package phrase

import (
	"cmp"
	"slices"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// Telling lists the words of a prompt that could set it apart from another, the most telling first.
func Telling(d prose.Document) []prose.Word {
	words := slices.DeleteFunc(slices.Collect(d.All()), func(w prose.Word) bool { return worth(&w) < 0.75 })
	slices.SortStableFunc(words, func(a, b prose.Word) int { return cmp.Compare(worth(&b), worth(&a)) })
	return words
}

// Subjects lists the words that say what a prompt is about. Routine work such as testing and committing has none.
func Subjects(d prose.Document) []prose.Word {
	return slices.DeleteFunc(slices.Collect(d.All()), func(w prose.Word) bool {
		return !isSubject(w) && (!w.Is(lex.Verb) || w.Order || !specificVerb(w))
	})
}

func specificVerb(w prose.Word) bool { return worth(&w) > 2 && !w.Kind.Has(lex.Routine) }

// InEnglish reports whether the phrase was read as English.
func (p Phrase) InEnglish() bool { return p.language.Tag == "en" }
