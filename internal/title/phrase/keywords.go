package phrase

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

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

// isSubject reports whether a word says what a task is about, which "tests" or "error" alone do not.
func isSubject(w prose.Word) bool {
	return specific(&w) && (w.Is(lex.Noun) || w.Kind.Has(lex.Number) && w.Kind.Has(lex.Trouble)) && !w.Kind.Has(lex.Routine|lex.Process|lex.Idle)
}

// specific reports whether a word could tell one task from another.
func specific(w *prose.Word) bool { return w.Is(lex.Nominal) && worth(w) > 1.35 }

// worth is what a word tells of a task, from 0 to about 4.
func worth(w *prose.Word) float32 {
	kind := w.Kind
	switch {
	case !w.Is(lex.Content) || kind.Has(lex.Vague) && !w.Is(lex.Verb):
		return 0
	case w.Is(lex.Verb):
		return verbWorth(w)
	case kind.Has(lex.Plain) && kind.Has(lex.Trouble):
		return 1.3
	case prose.IsTicket(w.Text):
		return 4
	case w.Is(lex.Number) && w.Cited:
		return 2.4
	case w.Is(lex.Number) && !kind.Has(lex.Trouble):
		return 1
	case kind.Has(lex.Name), w.Identifier && len(w.Text) < 4:
		return 2.4
	case w.Identifier:
		return 3
	case kind.Has(lex.Plain):
		return 0.8
	case kind.Has(lex.Common) && !w.Is(lex.Adjective):
		return 1.6
	case isOneLetter(w.Text) && !kind.Has(lex.Trouble):
		return 0.9
	case w.Is(lex.Adjective) && !kind.Has(lex.Trouble):
		return 2.3 - 1.3*w.Commonness
	case strings.Contains(w.Key, " "):
		return 3
	}
	// Long words tend to be the exact ones.
	letters, base := float32(min(utf8.RuneCountInString(w.Text), 14)), 2.7-1.1*w.Commonness
	switch first, _ := utf8.DecodeRuneInString(w.Text); {
	case lex.IsAsian(first):
		return base + 0.15*min(max(letters-3, 0), 4)
	case kind.Has(lex.Trouble):
		return base
	}
	return base + 0.06*(letters-8)
}

func verbWorth(w *prose.Word) float32 {
	switch kind := w.Kind; {
	case kind.Has(lex.Light):
		return 0.35
	case kind.Has(lex.General):
		return 1
	case kind.Has(lex.Trouble | lex.Task):
		return 2.6
	case isOneLetter(w.Text):
		return 0.8
	}
	return 2.3 - 1.2*w.Commonness
}

func isOneLetter(text string) bool { return utf8.RuneCountInString(text) == 1 }
