package phrase

import (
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
	letters := utf8.RuneCountInString(w.Text)
	if !w.Kind.Has(lex.Trouble) && letters != len(w.Text)/3 {
		return 2.2 + 0.06*float32(min(letters, 14)) - 1.1*w.Commonness
	}
	return 2.7 - 1.1*w.Commonness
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

// specific reports whether a word could tell one task from another.
func specific(w *prose.Word) bool { return w.Is(lex.Nominal) && worth(w) > 1.35 }

// valued sets each term's value: its worth, less for each telling chunk before it, less a price for any word.
func (p Phrase) valued() Phrase {
	const price = 0.3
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
		t.width = displaywidth.String(t.Text)
		switch {
		case t.Is(lex.Determiner):
			t.value = 0.1
		case t.Is(lex.Negation | lex.Question):
			t.value = 0.6
		case t.Is(connective):
			if t.value = -0.05; t.Kind.Has(lex.Question) {
				t.value = -0.4
			}
			if t.Kind.Has(lex.Clausal) && share < 1 {
				share *= 0.85
			} else if t.Kind.Has(lex.Bound) && p.transforms() {
				share = min(share/fade, 1)
			}
		case t.Order && p.language.Asian && i == 0 && t.Kind.Has(lex.General) && isOneLetter(t.Text):
			t.value = -0.05
		case t.Order:
			t.value = worth(&t.Word)*max(share, 0.85) - price
		case t.Kind.Has(lex.Trouble):
			t.value = worth(&t.Word)*max(share, 0.9)*1.2 - price
		case t.Is(lex.Number) && !p.language.Asian && i+1 < len(p.terms) && p.terms[i+1].chunk == t.chunk && (i == 0 || p.terms[i-1].chunk != t.chunk):
			t.value = 0.1 // a count
		case p.language.Asian && i > 1 && p.terms[i-1].Is(lex.Verb) && p.terms[i-1].Kind.Has(lex.Task):
			t.value = worth(&t.Word)*1.15 - price // what the work is done to
		default:
			t.value = worth(&t.Word)*share - price
		}
		if start, end := p.chunkAround(i); i > 1 && p.terms[max(start-1, 0)].Is(lex.Link) && p.terms[max(start-1, 0)].Key != "of" && t.Kind.Has(lex.Plain) && !p.telling(start, end) && p.telling(0, start) {
			t.value = min(t.value, 0) // "for this project"
		}
		// In "a Python script that ...", what the script does matters more.
		_, end := p.chunkAround(i)
		setting := t.Kind.Has(lex.Name) && end > i+1 && p.terms[end-1].Kind.Has(lex.Plain) && end+1 < len(p.terms) && p.terms[end+1].Is(lex.Verb)
		if setting {
			t.value, t.Kind = t.value/2, t.Kind|lex.Plain
		}
		if p.repeats(i) {
			t.value = -price
		}
		told = told || specific(&t.Word) && !t.Kind.Has(lex.Common) && !setting
	}
	return p
}

// transforms reports whether the phrase opens on a verb such as "migrate", whose target matters as much as its object.
func (p Phrase) transforms() bool {
	return p.terms[0].Is(lex.Verb) && p.terms[0].Kind.Has(lex.Bound)
}

func (p Phrase) repeats(i int) bool {
	for _, t := range p.terms[:i] {
		if t.Key == p.terms[i].Key && t.Is(lex.Content) {
			return true
		}
	}
	return false
}

// isSubject reports whether a word says what a task is about, which "tests" or "error" alone do not.
func isSubject(w prose.Word) bool {
	return specific(&w) && (w.Is(lex.Noun) || w.Kind.Has(lex.Number) && w.Kind.Has(lex.Trouble)) && !w.Kind.Has(lex.Routine|lex.Process|lex.Idle)
}
