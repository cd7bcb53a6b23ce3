// Package phrase finds the task in a prompt and words it within a width.
package phrase

import (
	"slices"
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
	// heads marks the last word of a topic that stands before a colon.
	heads bool
}

// Phrase is words in order, ready to be written or shortened.
type Phrase struct {
	terms    []term
	language *lex.Language
	// topics are what else the prompt speaks of, the most telling first.
	topics []topic
}

// connective parts stand between two chunks and never at an end.
const connective = lex.Link | lex.And | lex.Copula

// draft turns a clause into terms. Words that no name needs are left out here.
func draft(words []prose.Word, language *lex.Language) Phrase {
	p := Phrase{terms: make([]term, 0, min(len(words), mostTerms)+2), language: language}
	apart, aloof := true, false // of the next term: it opens a chunk, it has lost its subject
	fronted := false            // the clause opened on a link
	opensMore := func(w prose.Word) bool { return w.Is(lex.Verb | lex.Negation | lex.Copula | lex.Determiner) }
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
		case t.Text == "":
			// What led up to a hidden value goes with it: "sent to [an address]", "use [a key]".
			for l := p.last(); l.Is(lex.Link) || l.Is(lex.Verb) && (l.Kind.Has(lex.FormEd) || l.Key == "use"); l = p.last() {
				p.terms = p.terms[:len(p.terms)-1]
			}
			apart = true
			continue
		case t.Is(connective) && len(p.terms) == 0:
			fronted = t.Is(lex.Link) && !t.Kind.Has(lex.Clausal|lex.Bound) && !language.Asian
			continue
		case t.Is(lex.Auxiliary) && last.Is(lex.Negation) && !apart && language.Tag == "en":
			last.Text += " " + t.Text // "can't be"
			continue
		case t.Key == "で" && len(p.terms) > 0 && last.Kind.Has(lex.Plain) && language.Tag == "ja":
			t.Text, t.Kind = "の", t.Kind|lex.Owner // where it is done, as a heading says it
		case t.Is(lex.Adjective) && t.Kind.Has(lex.Vague), t.Is(lex.And) && (last.Is(lex.Link) || i > 0 && words[i-1].Text == "" && last.Is(lex.Verb)):
			continue
		case t.Is(lex.Auxiliary) && t.Kind.Has(lex.Wish) && !language.Asian:
			t.Part = lex.Copula
		case t.Is(lex.Determiner) && last.Is(lex.Link) && !language.Asian && language.Tag != "en" && len(t.Text) <= 3:
		case !t.Is(lex.Content | connective | lex.Negation | lex.Question), t.Is(lex.Noun) && t.Kind.Has(lex.Vague) && language.Asian && (!language.VerbLast || !last.Is(lex.Verb)),
			t.Is(lex.Verb) && t.Kind.Has(lex.Light) && (len(p.terms) == 0 || language.Tag != "en") && !last.Is(lex.Negation),
			t.Is(lex.Question) && (language.Tag != "en" || len(p.terms) > 0):
			apart = true
			aloof = aloof || language.Tag == "en" && t.Is(lex.Person|lex.Pronoun|lex.Aside|lex.Request) && len(p.terms) > 0 && !last.Is(lex.Verb) ||
				t.Is(lex.Auxiliary) && last.Is(lex.Link) && last.Kind.Has(lex.Clausal)
			continue
		}
		if last.Is(lex.Link) && last.Kind.Has(lex.Clausal) && t.Is(lex.Copula) {
			t.Text, t.Part, t.Kind = last.Text+" "+t.Text, lex.Link, last.Kind // "that are"
		}
		if last.Is(lex.And) && t.Is(lex.Link) && p.holds(0, len(p.terms), func(o *term) bool { return o.Key == t.Key }) {
			continue // "in a cookie or [in] the database"
		}
		if last.Is(connective) && (t.Is(connective|lex.Negation) || last.Is(lex.Copula) && t.Kind.Has(lex.FormIng)) {
			p.terms = p.terms[:len(p.terms)-1]
			last = p.last()
		}
		t.chunk = last.chunk
		if nominal := lex.Nominal | lex.Determiner; apart || !t.Is(nominal) || !last.Is(nominal) || i > 0 && words[i-1].Pause > 0 {
			t.chunk++
		}
		if fronted = fronted && t.chunk == 1 && t.Is(lex.Nominal); fronted && !t.Identifier && slices.ContainsFunc(words[i:], opensMore) {
			t.Kind |= lex.Plain // "after the update ..." sets the scene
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

// space is what stands between terms a and b when they are written side by side.
func (p Phrase) space(a, b *term) string {
	switch {
	case b.fragment && a.chunk == b.chunk && a.Key == b.Key:
		return b.glue
	case a.heads:
		return ": "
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
		switch {
		case i == 0 && t.Identifier:
			b.WriteString(t.Text)
		case i == 0:
			text := t.opening()
			first, size := utf8.DecodeRuneInString(text)
			b.WriteRune(unicode.ToTitle(first))
			b.WriteString(text[size:])
		case p.terms[i-1].heads && !t.Identifier:
			b.WriteString(p.space(&p.terms[i-1], t) + t.opening())
		default:
			b.WriteString(p.space(&p.terms[i-1], t))
			b.WriteString(t.Text)
		}
	}
	return b.String()
}

func (p Phrase) width() int { return displaywidth.String(p.String()) }

// opening is how a term is written at the start of a name: "a script that renames photos" gives "Rename photos".
func (t *term) opening() string {
	text := t.Text
	hasBaseForm := t.Order || t.Is(lex.Verb) && t.Kind.Has(lex.Task) && !t.Kind.Has(lex.FormIng|lex.FormEd) || !t.Kind.Has(lex.Known)
	if hasBaseForm && t.Spelling != "" && len(t.Spelling) <= len(text) && !strings.Contains(text, " ") {
		text = t.Spelling
	} else if verb, particle, phrasal := strings.Cut(text, " "); phrasal && t.Is(lex.Verb) && t.Kind.Has(lex.FormS) {
		text = strings.TrimSuffix(verb, "s") + " " + particle
	}
	return text
}
