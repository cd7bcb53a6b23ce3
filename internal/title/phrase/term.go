// Package phrase finds the task in a prompt and words it within a width.
package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// mostTerms bounds a draft. What comes later in a clause has next to no value.
const mostTerms = 28

// A term is a word that a name may keep.
type term struct {
	prose.Word
	value float32
	width int
	// chunk numbers the noun phrases, verbs and links of a draft.
	chunk int
	// fragment marks the rest of a word that was split, such as ".ts"; glue is what stood before it.
	fragment bool
	glue     string
	// free marks a chunk that may follow the one before it with no link.
	free bool
	// aloof marks the rest of a clause whose subject was left out: "what [we are] doing".
	aloof bool
}

// Phrase is words in order, ready to be written or shortened.
type Phrase struct {
	terms    []term
	language *lex.Language
}

// connective parts stand between two chunks and never at an end.
const connective = lex.Link | lex.And | lex.Copula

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
		return 1.9 - w.Commonness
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

// draft turns a clause into terms. Words that no name needs are left out here.
func draft(words []prose.Word, language *lex.Language) Phrase {
	p := Phrase{terms: make([]term, 0, min(len(words), mostTerms)+2), language: language}
	apart, aloof := true, false // of the next term: it opens a chunk, it has lost its subject
	for i := range words {
		t := term{Word: words[i]}
		last := p.last()
		switch {
		case len(p.terms) >= mostTerms && apart:
			return p.valued()
		case t.Is(lex.Filler):
			if t.Kind.Has(lex.Bound) && last.Is(lex.Verb) && !apart && !strings.Contains(last.Text, " ") {
				last.Text += " " + t.Text
			}
			apart = apart || last.Is(lex.Noun) && !language.Asian
			continue
		case t.Is(lex.Auxiliary) && last.Is(lex.Negation) && !apart && language.Tag == "en":
			last.Text += " " + t.Text // "can't be"
			continue
		case t.Is(lex.Adjective) && t.Kind.Has(lex.Vague):
			continue
		case t.Is(lex.Auxiliary) && t.Kind.Has(lex.Wish) && !language.Asian:
			t.Part = lex.Copula
		case t.Is(lex.Determiner) && last.Is(lex.Link) && !language.Asian && language.Tag != "en" && len(t.Text) <= 3:
		case !t.Is(lex.Content|connective|lex.Negation|lex.Question), t.Is(lex.Noun) && t.Kind.Has(lex.Vague) && (t.Text == "" || language.Asian),
			t.Is(lex.Verb) && t.Kind.Has(lex.Light) && (len(p.terms) == 0 || language.Tag != "en") && !last.Is(lex.Negation),
			t.Is(lex.Question) && language.Asian:
			apart = true
			aloof = aloof || language.Tag == "en" && t.Is(lex.Person|lex.Pronoun|lex.Aside|lex.Request) && len(p.terms) > 0 && !last.Is(lex.Verb) ||
				t.Is(lex.Auxiliary) && last.Is(lex.Link) && last.Kind.Has(lex.Clausal)
			continue
		}
		if last.Is(lex.Link) && last.Kind.Has(lex.Clausal) && t.Is(lex.Copula) {
			t.Text, t.Part, t.Kind = last.Text+" "+t.Text, lex.Link, last.Kind // "that are"
		}
		if last.Is(connective) && (t.Is(connective|lex.Negation) || last.Is(lex.Copula) && t.Kind.Has(lex.FormIng)) {
			p.terms = p.terms[:len(p.terms)-1]
			last = p.last()
		}
		t.chunk = last.chunk
		if nominal := lex.Nominal | lex.Determiner; apart || !t.Is(nominal) || !last.Is(nominal) || i > 0 && words[i-1].Pause > 0 {
			t.chunk++
		}
		t.Leaning = t.Leaning && !apart
		t.aloof = aloof && !t.Is(lex.Link) || t.Is(lex.Link) && i > 0 && words[i-1].Is(lex.Auxiliary)
		p.terms, apart, aloof = append(p.terms, t), false, false
	}
	return p.valued()
}

func (p Phrase) last() *term {
	if len(p.terms) == 0 {
		return &term{}
	}
	return &p.terms[len(p.terms)-1]
}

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
		case t.Is(lex.Number) && i+1 < len(p.terms) && p.terms[i+1].chunk == t.chunk && (i == 0 || p.terms[i-1].chunk != t.chunk):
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

// space is what stands between terms a and b when they are written side by side.
func (p Phrase) space(a, b *term) string {
	switch {
	case b.fragment && a.chunk == b.chunk && a.Key == b.Key:
		return b.glue
	case p.language.Tag == "ko" && b.Leaning:
		return ""
	}
	return prose.Space(a.Text, b.Text, p.language)
}

// String writes the phrase, with a capital unless it opens on an identifier.
func (p Phrase) String() string {
	var b strings.Builder
	for i := range p.terms {
		t := &p.terms[i]
		if i > 0 {
			b.WriteString(p.space(&p.terms[i-1], t))
			b.WriteString(t.Text)
		} else {
			b.WriteString(t.opening())
		}
	}
	return b.String()
}

// opening is how a term is written at the start of a name: "a script that renames photos" gives "Rename photos".
func (t *term) opening() string {
	text := t.Text
	if t.Identifier {
		return text
	}
	if (t.Is(lex.Verb) && t.Kind.Has(lex.Task) || !t.Kind.Has(lex.Known)) && t.Spelling != "" && len(t.Spelling) <= len(text) && !strings.Contains(text, " ") {
		text = t.Spelling
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToTitle(first)) + text[size:]
}
