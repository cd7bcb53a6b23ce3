package phrase

import (
	"slices"
	"strings"

	lex "earmark/internal/title/lexicon"
)

// Label keeps the key words of a title: nouns before verbs, rare words before common ones, and two before one.
func (p Phrase) Label(width int) Phrase {
	if p.width() <= width {
		return p
	}
	if width > 0 && p.width() > 2*width+4 {
		// A long title is first cut to its core, whose words belong together.
		if core, _ := p.worded(2 * width); core.subjects() > 0 {
			p = core
		}
	}
	title := p
	p.terms = slices.Clone(p.terms)
	for i := range p.terms {
		p.terms[i].value, p.terms[i].heads = title.labelValue(i, width), false
	}
	kept, score := cutter{Phrase: p, terse: true}.best(width)
	if short, ok := p.abbreviated(true); ok {
		if other, gain := (cutter{Phrase: short, terse: true}).best(width); gain > score+0.9 {
			p, kept, score = short, other, gain
		}
	}
	if short, ok := p.inSingular(); ok && len(kept.terms) == 1 {
		if other, gain := (cutter{Phrase: short, terse: true}).best(width); gain > score+0.5 {
			p, kept = short, other
		}
	}
	if len(kept.terms) == 1 && !strings.Contains(kept.terms[0].Key, " ") {
		// One word seldom tells two tasks apart, so a second noun is worth some awkwardness.
		more, _ := cutter{Phrase: p, terse: true, lenient: true}.best(width)
		if more.saysAllOf(kept) && !more.holds(0, len(more.terms), func(t *term) bool { return !t.Is(lex.Noun) || t.Kind.Has(lex.Plain) }) {
			kept = more
		}
	}
	return p.orCut(p.orMark(kept, width), width)
}

// orMark swaps a lone word of the trade for the long participle before it: of "orphaned contacts", "orphaned" tells more.
func (p Phrase) orMark(kept Phrase, width int) Phrase {
	if len(kept.terms) != 1 || !kept.terms[0].isTradeWord() || strings.Contains(kept.terms[0].Key, " ") {
		return kept
	}
	mark := p.at(slices.IndexFunc(p.terms, func(t term) bool { return t.Key == kept.terms[0].Key }) - 1)
	if mark.chunk == kept.terms[0].chunk && mark.Is(lex.Adjective) && mark.Kind.Has(lex.FormEd) && !mark.Kind.Has(lex.Trouble|lex.Task|lex.Light) &&
		mark.width > len("shared") && mark.width <= width {
		kept.terms = []term{*mark}
	}
	return kept
}

// labelValue is what term i is worth on a tab, where only what sets a task apart counts.
func (p Phrase) labelValue(i, width int) float32 {
	t := &p.terms[i]
	switch {
	case t.Is(lex.Question | lex.Determiner):
		return -0.5
	case t.Is(connective):
		return -0.3
	case t.Kind.Has(lex.Trouble) && t.Identifier && t.width > width && p.holds(0, len(p.terms), func(o *term) bool { return o != t && isSubject(o.Word) }):
		return 0 // half of an exception's name is no name
	case p.language.Asian:
		return p.asianLabelValue(i)
	case t.Order && !t.Kind.Has(lex.Bound|lex.General|lex.Light) && p.at(i+1).Is(lex.Noun) && p.at(i+2).chunk != p.at(i+1).chunk:
		return 0.3 // "Merge contacts", but never "Merge OAuth [clients]"
	case t.Is(lex.Verb) && !t.Kind.Has(lex.Trouble):
		return -0.05
	case t.Kind.Has(lex.Trouble) && !t.Identifier && (!t.Is(lex.Noun|lex.Number) || !p.InEnglish()):
		return t.value * 0.4
	case t.Is(lex.Verb | lex.Adjective):
		return t.value * 0.7
	case t.Kind.Has(lex.Routine):
		return t.value * 0.5
	case p.at(i-1).Key == "to" && p.isChange() && t.Kind.Has(lex.Name):
		return t.value * 2.2 // a move to a tool is known by that tool
	case p.at(i-1).Key == "to" && p.isChange():
		return t.value * 1.3 // what it is changed to
	case t.Kind.Has(lex.Trouble) && t.Identifier && p.holds(0, i, func(o *term) bool { return o.Identifier && !lex.IsEnglish(o.Key) }):
		return t.value * 0.5 // any task may have a TypeError
	case t.Is(lex.Noun) && strings.Contains(t.Key, " ") && t.width <= width:
		return t.value + 0.9 // two words in one
	case t.Kind.Has(lex.Name) && t.width <= len("API") && !p.at(i+1).Is(lex.Number):
		return t.value * 0.8 // half of a project's tasks have it
	case (t.Identifier || !t.Kind.Has(lex.Known) && strings.Contains(t.Key, "-")) && !t.Kind.Has(lex.Name|lex.Trouble) && t.width > len("API") && t.value > 0:
		return max(t.value, worth(&t.Word)-price) // it tells as much wherever it stands
	case t.Identifier || !specific(&t.Word):
		return t.value
	case p.language.HeadFirst && p.linksBefore(i) == 0 && p.at(i+1).Is(lex.Link) && p.at(i+1).Kind.Has(lex.Common) && isSubject(p.at(i+2).Word):
		return t.value * 0.55 // of "diferença de frete", a label keeps "frete"
	case !p.InEnglish():
		return t.value * (1 - 0.1*float32(min(p.linksBefore(i), 2)))
	case (t.isDoer() || t.isDeed()) && p.at(i-1).Is(lex.Noun) && specific(&p.at(i-1).Word):
		return t.value * 0.6 // of "silence detector", a label keeps "silence"
	}
	// A long word fills a tab alone, and one of the trade is in many tasks.
	value := t.value - 0.08*float32(max(t.width-8, 0))
	if !t.isTradeWord() && t.Commonness < 0.45 {
		value *= 1.18
	}
	return value
}

// isChange reports whether a title says "X to Y", with or without a verb such as "migrate".
func (p Phrase) isChange() bool { return !p.terms[0].Order || p.target() > 0 }

func (p Phrase) linksBefore(i int) (n int) {
	for j := range i {
		if p.terms[j].Is(lex.Link) {
			n++
		}
	}
	return n
}

// isDoer knows nouns such as "parser" and "detector", which say little without what they work on.
func (t *term) isDoer() bool {
	word := strings.TrimSuffix(strings.ToLower(t.Text), "s")
	stem, found := strings.CutSuffix(word, "er")
	if !found {
		stem, found = strings.CutSuffix(word, "or")
	}
	isVerb := func(word string) bool { return lex.For("en").Lookup(word).Kind.Has(lex.Verb) }
	return found && len(stem) > 3 && (isVerb(stem) || isVerb(stem+"e"))
}

// isDeed knows nouns such as "verification", which say as little without what they are done to.
func (t *term) isDeed() bool {
	return strings.HasSuffix(t.Key, "ation") && t.width > len("rotation") && t.Commonness > 0.15
}

// inSingular drops the "s" of plural nouns, which may leave room for another word.
func (p Phrase) inSingular() (_ Phrase, ok bool) {
	p.terms = slices.Clone(p.terms)
	for i := range p.terms {
		t := &p.terms[i]
		if one, plural := strings.CutSuffix(t.Text, "s"); plural && p.InEnglish() && t.Is(lex.Noun) && t.Kind.Has(lex.FormS) && !t.Identifier &&
			p.at(i-1).chunk == t.chunk && p.at(i-1).Is(lex.Nominal) && p.language.Lookup(strings.ToLower(one)).Kind.Has(lex.Known) {
			t.Text, t.width, ok = one, t.width-1, true
		}
	}
	return p, ok
}

func (p Phrase) asianLabelValue(i int) float32 {
	switch t := &p.terms[i]; {
	case t.Is(lex.Verb) && !t.Kind.Has(lex.Trouble) && t.Kind.Has(lex.General|lex.Light):
		return -0.05
	case t.Is(lex.Verb) && t.Kind.Has(lex.Bound):
		return -0.05
	case t.Kind.Has(lex.Plain):
		return min(t.value, 0.3)
	case p.holds(0, i, func(o *term) bool { return o.Is(lex.Verb) && o.Kind.Has(lex.Bound) }) &&
		(t.width > 4 || t.Identifier || t.Is(lex.Number) || p.at(i-1).Is(lex.Nominal) || p.at(i+1).Is(lex.Content)):
		return t.value * 1.4 // what it is changed to
	case i == len(p.terms)-1:
		return t.value * 1.05 // the head of the phrase
	case t.Is(lex.Verb|lex.Adjective) || t.Kind.Has(lex.Routine):
		return t.value * 0.7
	}
	return p.terms[i].value
}
