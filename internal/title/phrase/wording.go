package phrase

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// Of reads a title that someone else wrote.
func Of(title string) Phrase { return draft(prose.Line(title)) }

// worded tries the wordings that a person would, and keeps the best that fits.
func (p Phrase) worded(width int) (Phrase, float32) {
	verb := slices.IndexFunc(p.terms, func(t term) bool { return t.Order })
	if p.language.Asian || verb < 0 || verb > 0 && !p.terms[verb].free {
		verb = -1
	}
	best, top := cutter{Phrase: p, whole: verb >= 0}.best(width)
	if verb >= 0 {
		cost := float32(0.8) // "Remove X" is another task than "X"
		if p.terms[verb].Kind.Has(lex.General | lex.Bound) {
			cost = 0.1
		}
		if kept, score := (cutter{Phrase: p.withoutVerb(verb)}).best(width); score-cost > top {
			best, top = kept, score-cost
		}
	}
	if turned, ok := p.turned(); ok {
		// It is worth the change of order only if both noun phrases stay whole.
		if kept, score := (cutter{Phrase: turned}).best(width); score-0.6 > top && kept.subjects() == turned.subjects() && kept.last().Key == turned.last().Key {
			return kept, score - 0.6
		}
	}
	return best, top
}

// troubled reports whether the phrase says that something is wrong.
func (p Phrase) troubled() bool {
	at := slices.IndexFunc(p.terms, func(t term) bool { return t.Kind.Has(lex.Trouble) || t.Key == "if" })
	return at >= 0 && p.terms[at].Key != "if"
}

// Title shortens the phrase to a width. A complaint that loses its word of trouble becomes "Fix" and its subject.
func (p Phrase) Title(width int) Phrase {
	kept, _ := p.worded(width)
	kept = p.orCut(kept, width)
	fix, ok := made("fix", lex.Verb, p.language)
	if !ok || !p.troubled() || kept.troubled() || slices.ContainsFunc(kept.terms, func(t term) bool { return !t.Is(lex.Nominal | lex.Link) }) ||
		slices.ContainsFunc(p.terms, func(t term) bool { return t.Order }) {
		return kept
	}
	fixed := draft([]prose.Word{fix}, p.language)
	fixed.terms[0].chunk = -1
	if fixed.terms = append(fixed.terms, kept.terms...); displaywidth.String(fixed.String()) > width {
		return kept
	}
	return fixed
}

// subjects counts the nouns that are neither common nor plain.
func (p Phrase) subjects() int {
	n := 0
	for _, t := range p.terms {
		if t.Is(lex.Noun) && !t.Kind.Has(lex.Common|lex.Plain) {
			n++
		}
	}
	return n
}

// withoutVerb drops the verb, and with it the sense of links such as "to" and "into".
func (p Phrase) withoutVerb(verb int) Phrase {
	transforms := p.transforms() // "Jest to Vitest" needs no verb; "moment with date-fns" does
	p.terms = slices.Delete(slices.Clone(p.terms), verb, verb+1)
	for i := range p.terms {
		if t := &p.terms[i]; t.Is(lex.Link) && t.Kind.Has(lex.Bound) && (t.Key == "with") == transforms {
			t.value -= 1.5
		} else if i == verb {
			t.free = true
		}
	}
	return p
}

// turned rewords "pagination for the orders table" as "orders table pagination", which English allows,
// and "a scraper that collects job listings" as "job listings scraper".
func (p Phrase) turned() (Phrase, bool) {
	link := slices.IndexFunc(p.terms, func(t term) bool { return t.Is(connective) })
	if p.language.Tag != "en" || link < 1 || link+1 == len(p.terms) {
		return p, false
	}
	from := link + 1
	switch l := p.terms[link]; {
	case l.Key == "that" && p.terms[from].Is(lex.Verb) && from+1 < len(p.terms) && !p.terms[link-1].Kind.Has(lex.Plain):
		from++
	case !l.Kind.Has(lex.Owner), l.Kind.Has(lex.Bound) && !p.terms[0].Kind.Has(lex.Owner):
		return p, false
	}
	start, _ := p.chunkAround(link - 1)
	_, end := p.chunkAround(from)
	thing, owner := p.terms[start:link], p.terms[from:end]
	for len(owner) > 1 && owner[0].Is(lex.Adjective) {
		owner = owner[1:]
	}
	isNouns := func(terms []term) bool {
		return len(terms) <= 3 && !slices.ContainsFunc(terms, func(t term) bool { return !t.Is(lex.Noun) || t.Kind.Has(lex.Vague) })
	}
	if start > 1 || !isNouns(thing) || !isNouns(owner) || thing[0].Kind.Has(lex.Name) || !p.telling(from, end) ||
		end < len(p.terms) && (p.terms[end].Is(lex.Verb) || p.transforms() && p.terms[end].Kind.Has(lex.Bound)) {
		return p, false
	}
	p.terms = slices.Concat(p.terms[:start], owner, thing)
	p.terms[start+len(owner)].free = true
	return p, true
}

// Label keeps the key words of a title: nouns before verbs, and rare words before common ones.
func (p Phrase) Label(width int) Phrase {
	p.terms = slices.Clone(p.terms)
	for i := range p.terms {
		switch t := &p.terms[i]; {
		case t.Is(lex.Question | lex.Determiner):
			t.value = -0.5
		case t.Is(connective):
			t.value = -0.4
		case t.Is(lex.Verb) && !t.Kind.Has(lex.Trouble) && (!p.language.Asian || t.Kind.Has(lex.General|lex.Light)):
			if t.value = -0.05; len(p.terms) == 2 || p.subjects() == 0 {
				t.value = 0.05 // "Fix CI"
			}
		case t.Is(lex.Verb|lex.Adjective) || t.Kind.Has(lex.Routine):
			t.value *= 0.7
		}
	}
	kept, _ := cutter{Phrase: p, terse: true}.best(width)
	return p.orCut(kept, width)
}

// orCut gives kept, unless it lost the whole subject because no word of it fits. Then that word is cut.
func (p Phrase) orCut(kept Phrase, width int) Phrase {
	if kept.subjects() > 0 || len(p.terms) == 0 {
		return kept
	}
	top := slices.MaxFunc(p.terms, func(a, b term) int { return cmp.Compare(worth(&a.Word), worth(&b.Word)) })
	if top.width <= width && len(kept.terms) > 0 {
		return kept
	}
	top.Text = displaywidth.TruncateString(top.Text, width, "…")
	return Phrase{[]term{top}, p.language}
}

// made is a word that the prompt does not hold, such as "fix". ok is false if the language has none.
func made(name string, part lex.Kind, language *lex.Language) (w prose.Word, ok bool) {
	text := language.Listed("<" + name + ">").Spelling
	w = prose.Word{Text: text, Key: text, Part: part, Order: part == lex.Verb}
	if w.Kind = lex.Task | lex.General; part == lex.Noun {
		w.Kind = lex.Plain | lex.Trouble
	}
	return w, text != ""
}

// asStatement rewords an English question as a heading: "Explain X" or "Why X fails".
func asStatement(words []prose.Word, language *lex.Language) []prose.Word {
	at := slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(lex.Question | lex.Auxiliary | lex.Copula | lex.Content) })
	if language.Tag != "en" || at < 0 || at+2 >= len(words) && !words[at].Is(lex.Question) || words[at].Is(lex.Content) {
		return words
	}
	words = slices.Clone(words[at:])
	for i := 2; i < len(words); i++ {
		if words[i-2].Is(lex.Auxiliary) && words[i-1].Is(lex.Person) && words[i].Kind.Has(lex.General|lex.Light) && i > 2 {
			words = slices.Delete(words, i-2, i+1) // "should I add"
		}
	}
	asking, helper := "", 0
	if words[0].Is(lex.Question) {
		asking, helper = words[0].Key, 1
	}
	verb := slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(lex.Verb|lex.Negation) || w.Is(lex.Adjective) && w.Kind.Has(lex.Trouble) })
	inverted := helper < len(words) && words[helper].Is(lex.Auxiliary|lex.Copula)
	isWhat := strings.HasPrefix(asking, "what") || asking == "which"
	switch explain, _ := made("explain", lex.Verb, language); {
	case verb > 0 && inverted && (asking == "how" && words[verb].Key == "work" || isWhat && words[helper].Key == "does" && verb == len(words)-1):
		words[0] = explain
		return slices.Delete(words, verb, verb+1)
	case isWhat && verb < 0 && (inverted || asking != "what" && asking != "which"):
		words[0] = explain
		return slices.DeleteFunc(words, func(w prose.Word) bool { return w.Is(lex.Copula) })
	case isWhat:
		return words[1:]
	case !inverted || verb <= helper:
	case words[helper].Is(lex.Copula):
		copula := words[helper]
		copy(words[helper:], words[helper+1:verb])
		words[verb-1] = copula
	case words[helper].Key == "does" && words[verb].Is(lex.Verb) && !words[verb].Kind.Has(lex.Inflected):
		words[verb].Text = thirdPerson(words[verb].Text)
	}
	return words
}

func thirdPerson(verb string) string {
	verb, particle, _ := strings.Cut(verb, " ")
	switch last := verb[max(len(verb)-2, 0):]; {
	case last == "sh" || last == "ch" || strings.ContainsAny(last[len(last)-1:], "sxzo"):
		verb += "es"
	case strings.HasSuffix(last, "y") && !strings.ContainsAny(last, "aeou"):
		verb = verb[:len(verb)-1] + "ies"
	default:
		verb += "s"
	}
	return strings.TrimSpace(verb + " " + particle)
}
