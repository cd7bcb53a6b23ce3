package phrase

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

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

// isTradeWord reports whether a noun is listed as a usual subject of work.
func (t *term) isTradeWord() bool { return t.Kind.Has(lex.Known) && t.Commonness == 0 && !t.Identifier }

// specific reports whether a word could tell one task from another.
func specific(w *prose.Word) bool { return w.Is(lex.Nominal) && worth(w) > 1.35 }

// valued sets each term's value: its worth, less for each telling chunk before it.
func (p Phrase) valued() Phrase {
	share, fade := float32(1), float32(0.8)
	if p.language.Asian {
		fade = 1.02 // what is asked for often comes last
	}
	told := false
	for i := range p.terms {
		t := &p.terms[i]
		if told && t.chunk != p.terms[i-1].chunk {
			share, told = share*fade, false
		}
		if t.Is(lex.Link) && t.Kind.Has(lex.Clausal) && share < 1 {
			share *= 0.85
		} else if t.Is(lex.Link) && i == p.target() {
			share = min(share/fade, 1)
		}
		t.width, t.value = displaywidth.String(t.Text), p.valueOf(i, share)
		start, end := p.chunkAround(i)
		switch {
		case p.repeats(i):
			t.value = -price
		case t.Kind.Has(lex.Name) && end > i+1 && p.terms[end-1].Kind&(lex.Plain|lex.Trouble) == lex.Plain && p.at(end).Is(lex.Link) && p.at(end+1).Is(lex.Verb):
			// In "a Python script that ...", what the script does matters more.
			t.value, t.Kind = t.value/2, t.Kind|lex.Plain
			continue
		case start < 2 || !p.terms[start-1].Is(lex.Link) || p.terms[start-1].Key == "of" || p.terms[start-1].Key == "的" && p.at(start-2).Is(lex.Adjective) || !p.telling(0, start):
		case !p.telling(start, end) && t.Kind.Has(lex.Plain):
			t.value = min(t.value, 0) // "for this project"
		case t.Kind.Has(lex.Common) && p.ordinary(start, end):
			t.value *= 0.6 // "in this branch"
		}
		told = told || specific(&t.Word) && !t.Kind.Has(lex.Common)
	}
	return p
}

// price is what any word costs, so that a name does not grow just because there is room.
const price = 0.3

// valueOf is the value of term i, when the terms before it leave it a share of its worth.
func (p Phrase) valueOf(i int, share float32) float32 {
	t, before := &p.terms[i], &p.terms[max(i-1, 0)]
	switch {
	case t.Is(lex.Determiner):
		return 0.1
	case t.Is(lex.Negation | lex.Question):
		return 0.6
	case t.Is(connective) && t.Kind.Has(lex.Question):
		return -0.4
	case t.Is(connective), t.Order && p.language.Asian && i == 0 && t.Kind.Has(lex.General) && isOneLetter(t.Text):
		return -0.05
	case t.Order:
		share = max(share, 0.85)
	case t.Kind.Has(lex.Trouble), t.Is(lex.Adjective) && p.terms[0].Key == "make" && before.Is(lex.Noun):
		share = max(share, 0.9) * 1.2
	case t.Is(lex.Number) && !p.language.Asian && i+1 < len(p.terms) && p.terms[i+1].chunk == t.chunk && (i == 0 || before.chunk != t.chunk):
		return 0.1 // a count
	case p.language.Asian && i > 1 && before.Is(lex.Verb) && before.Kind.Has(lex.Task):
		share = 1.15 // what the work is done to
	}
	if after := p.at(i + 1); p.InEnglish() && t.Is(lex.Noun) && specific(&t.Word) && !t.Kind.Has(lex.Name|lex.Common) && !t.isTradeWord() &&
		after.chunk == t.chunk && after.Is(lex.Noun) && t.Commonness < 0.45 {
		share *= 1.12 // of "insulin calculator", the first word tells more
	}
	return worth(&t.Word)*share - price
}

// target is the index of the link in "migrate X to Y", or -1 if the phrase is not of that kind.
func (p Phrase) target() int {
	if !p.terms[0].Is(lex.Verb) || !p.terms[0].Kind.Has(lex.Bound) {
		return -1
	}
	swaps := p.terms[0].Key == "replace" || p.terms[0].Key == "swap"
	return slices.IndexFunc(p.terms, func(t term) bool {
		return t.Key == "to" || t.Key == "into" || t.Key == "onto" || swaps && (t.Key == "with" || t.Key == "for")
	})
}

// repeats reports whether term i says again what an earlier one did: "each ticket in tickets.csv".
func (p Phrase) repeats(i int) bool {
	key := p.terms[i].Key
	if extension := prose.Extension(key); extension != "" {
		key = key[:len(key)-len(extension)-1]
	}
	singular := func(word string) string { return strings.TrimRight(word, "es") }
	return p.holds(0, i, func(t *term) bool { return t.Is(lex.Content) && singular(t.Key) == singular(key) })
}

// isSubject reports whether a word says what a task is about, which "tests" or "error" alone do not.
func isSubject(w prose.Word) bool {
	return specific(&w) && (w.Is(lex.Noun) || w.Kind.Has(lex.Number) && w.Kind.Has(lex.Trouble)) && !w.Kind.Has(lex.Routine|lex.Process|lex.Idle)
}
