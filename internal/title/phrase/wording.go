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
func Of(title string) Phrase {
	words, language := prose.Line(title)
	return draft(reworded(words, language), language)
}

// worded tries the wordings that a person would, and keeps the best that fits.
func (p Phrase) worded(width int) (Phrase, float32) {
	verb := slices.IndexFunc(p.terms, func(t term) bool { return t.Order })
	if p.language.Asian || verb < 0 || verb > 0 && !p.terms[verb].free {
		verb = -1
	}
	best, top := cutter{Phrase: p, opens: verb >= 0}.best(width)
	if verb >= 0 {
		cost := float32(1.5) // "Remove X" is another task than "X"
		if p.terms[verb].Kind.Has(lex.General) || p.target() > 0 {
			cost = 0.15
		}
		if kept, score := (cutter{Phrase: p.withoutVerb(verb)}).best(width); score-cost > top {
			best, top = kept, score-cost
		}
	}
	if turned, ok := p.turned(); ok {
		// It is worth the change of order only if both noun phrases stay whole.
		if kept, score := (cutter{Phrase: turned, closes: true}).best(width); score-0.6 > top && kept.subjects() == turned.subjects() {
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

// Title shortens the phrase to a width.
func (p Phrase) Title(width int) Phrase {
	kept, score := p.worded(width)
	if short, ok := p.abbreviated(false); ok {
		if other, gain := short.worded(width); gain > score+0.5 {
			p, kept, score = short, other, gain
		}
	}
	if headed, ok := p.headed(kept, score, width); ok {
		return headed
	}
	if p.outgrows(kept, width) {
		kept, _ = cutter{Phrase: p, lenient: true, opens: kept.terms[0].Key == p.terms[0].Key}.best(width)
	}
	kept = p.orCut(kept, width)
	if p.opensIdly(kept) {
		kept.terms = kept.terms[1:]
	}
	return p.orFix(kept, width)
}

// opensIdly knows a "why" that has lost what it asks about, and the "make" of "make the border [wider]".
func (p Phrase) opensIdly(kept Phrase) bool {
	n := len(kept.terms)
	isOutcome := func(t *term) bool { return t.Is(lex.Adjective | lex.Verb) }
	switch {
	case n > 1 && kept.terms[0].Is(lex.Question):
		return !kept.holds(1, n, func(t *term) bool { return !t.Is(lex.Noun | lex.Link) })
	case n > 2 && kept.terms[0].Key == "make" && !p.holds(0, len(p.terms), func(t *term) bool { return t.Kind.Has(lex.Clausal) }):
		return p.holds(2, len(p.terms), isOutcome) && !kept.holds(2, n, isOutcome)
	}
	return false
}

// orFix writes "Fix" before the subject of a complaint that has lost its word of trouble.
func (p Phrase) orFix(kept Phrase, width int) Phrase {
	fix, ok := made("fix", lex.Verb, p.language)
	if !ok || !p.troubled() || kept.troubled() || slices.ContainsFunc(kept.terms, func(t term) bool { return !t.Is(lex.Nominal | lex.Link) }) ||
		slices.ContainsFunc(p.terms, func(t term) bool { return t.Order }) {
		return kept
	}
	fixed := draft([]prose.Word{fix}, p.language)
	fixed.terms[0].chunk = -1
	if fixed.terms = append(fixed.terms, kept.terms...); fixed.width() > width {
		return kept
	}
	return fixed
}

// outgrows reports whether kept is a bare noun or two with room to spare, when the clause went on to say something of it.
func (p Phrase) outgrows(kept Phrase, width int) bool {
	const spare = 8
	if len(kept.terms) == 0 || kept.width()+spare > width || kept.holds(0, len(kept.terms), func(t *term) bool { return !t.Is(lex.Noun) }) {
		return false
	}
	last := slices.IndexFunc(p.terms, func(t term) bool { return t.Key == kept.last().Key })
	return len(kept.terms) == 1 && kept.specificity() <= 1 || p.at(last+1).Is(lex.Verb) && p.InEnglish()
}

// thinness is the cost of a name that has no subject, or is a single word.
func (p Phrase) thinness() (cost float32) {
	if !slices.ContainsFunc(p.terms, func(t term) bool { return specific(&t.Word) && t.Is(lex.Noun) }) {
		if cost = 2; p.holds(0, len(p.terms), func(t *term) bool { return t.Order && !t.Kind.Has(lex.Task) && specificVerb(t.Word) }) {
			cost = 0.5 // "impersonate a user"
		}
	}
	if len(p.terms) < 2 {
		cost++
	}
	return cost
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

// withoutVerb drops the verb. "Jest to Vitest" needs none, but "pagination to the table" has lost its sense.
func (p Phrase) withoutVerb(verb int) Phrase {
	target := p.target()
	p.terms = slices.Clone(p.terms)
	for i := range p.terms {
		switch t := &p.terms[i]; {
		case i == target:
			t.Text, t.width = "to", len("to")
		case t.Is(lex.Link) && t.Kind.Has(lex.Bound) && t.Key != "with" && t.Key != "using" && t.Key != "from":
			t.value -= 1.5
		}
		p.terms[i].free = p.terms[i].free || i == verb+1
	}
	p.terms = slices.Delete(p.terms, verb, verb+1)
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
	case l.Key == "for" && p.terms[0].Order && !p.terms[0].Kind.Has(lex.General):
		return p, false // "audit X for Y"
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
	// A plural reads badly before a compound: "hosts deploy keys".
	plural := len(thing) > 1 && owner[len(owner)-1].Kind.Has(lex.FormS) && from == link+1 && !owner[0].Identifier
	if start > 1 || plural || !isNouns(thing) || !isNouns(owner) || thing[0].Kind.Has(lex.Name) || !p.telling(from, end) ||
		p.at(end).Is(lex.Verb|lex.And) || end == p.target() {
		return p, false
	}
	p.terms = slices.Concat(p.terms[:start], owner, thing)
	p.terms[start+len(owner)].free = true
	return p, true
}

// abbreviated writes the short forms that people use, such as "auth". ok is false if there is none.
// The curt ones, such as "DB", are for labels only.
func (p Phrase) abbreviated(curt bool) (_ Phrase, ok bool) {
	for i, t := range p.terms {
		if len(t.Key) < len("service") || t.fragment {
			continue
		}
		short, known := made(t.Key, lex.Noun, p.language)
		if !known && curt {
			short, known = made("<"+strings.ReplaceAll(t.Key, " ", "_")+">", lex.Noun, p.language)
		}
		if known && len(short.Text) < len(t.Text) {
			p.terms, ok = slices.Clone(p.terms), true
			p.terms[i].Text, p.terms[i].width = short.Text, len(short.Text)
		}
	}
	return p, ok
}

// orCut gives kept, unless it lost the whole subject because no word of it fits. Then that word is cut.
func (p Phrase) orCut(kept Phrase, width int) Phrase {
	if kept.subjects() > 0 || len(p.terms) == 0 {
		return kept
	}
	top := slices.MaxFunc(p.terms, func(a, b term) int { return cmp.Compare(worth(&a.Word), worth(&b.Word)) })
	if top.width <= width && len(kept.terms) > 0 || slices.ContainsFunc(kept.terms, func(t term) bool { return t.Key == top.Key }) {
		return kept
	}
	top.Text = displaywidth.TruncateString(top.Text, width, "…")
	return Phrase{terms: []term{top}, language: p.language}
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
