package phrase

import (
	"slices"

	lex "earmark/internal/title/lexicon"
)

// chunkAround gives the bounds of the chunk that holds term i.
func (p Phrase) chunkAround(i int) (start, end int) {
	for start = i; start > 0 && p.terms[start-1].chunk == p.terms[i].chunk; {
		start--
	}
	for end = i + 1; end < len(p.terms) && p.terms[end].chunk == p.terms[i].chunk; {
		end++
	}
	return start, end
}

// telling reports whether any of terms[from:to] would be missed.
func (p Phrase) telling(from, to int) bool {
	return slices.ContainsFunc(p.terms[from:to], func(t term) bool {
		return t.Is(lex.Content) && (!t.Kind.Has(lex.Plain|lex.Light|lex.Vague) || t.Kind.Has(lex.Trouble)) && (!p.language.Asian || !t.Kind.Has(lex.General)) && (!t.Is(lex.Number) || t.Cited)
	})
}

// leftCost is the cost of keeping term j without the words before it in its chunk.
func (c cutter) leftCost(j int) float32 {
	start, end := c.chunkAround(j)
	t := &c.terms[j]
	switch {
	case j > 0 && c.terms[j-1].Is(lex.Negation) && (!t.Is(lex.Noun) || c.language.Asian) && !c.language.VerbLast, start < j && (t.fragment && t.Kind.Has(lex.Bound|lex.Function) || t.Is(lex.Number) && !t.Kind.Has(lex.Trouble)):
		return never
	case !c.telling(start, j):
		return 0
	case start > 0 && c.terms[start-1].Is(lex.And):
		return 2.5 // "red and green apples" is not "red and apples"
	case c.language.HeadFirst:
		return 0.7
	case t.fragment:
		return 0.4
	case c.terse && c.terms[j-1].Is(lex.Noun) && !c.language.Asian && j+1 == end:
		return 1.1
	case t.Kind.Has(lex.Plain | lex.Vague), t.Kind.Has(lex.Name) && !c.terms[j-1].Is(lex.Adjective), isOneLetter(t.Text):
		return 1.3
	case t.Kind.Has(lex.Common):
		return 1.2
	case c.terms[j-1].Is(lex.Adjective) && !c.terms[j-1].Kind.Has(lex.FormEd):
		return 0.15
	}
	return 0.5 + 0.6*t.Commonness
}

// rightCost is the cost of keeping term i without the words after it in its chunk.
func (c cutter) rightCost(i int) float32 {
	start, end := c.chunkAround(i)
	t := &c.terms[i]
	switch {
	case end < len(c.terms) && c.terms[end].Is(lex.Negation) && c.language.Tag == "ja":
		return 1.5 // it would say the opposite
	case t.Is(lex.Determiner), t.Is(lex.Negation) && c.language.Tag != "ja", end > i+1 && t.Kind.Has(lex.Function):
		return never
	case end == i+1:
		return 0
	case t.Is(lex.Adjective|lex.Number) && !t.Kind.Has(lex.Trouble|lex.Noun), t.Is(lex.Number) && !t.Kind.Has(lex.Trouble):
		return 3
	case t.Is(lex.Adjective):
		return 1.5
	case t.Kind.Has(lex.Name) && end < len(c.terms) && c.terms[end].Kind.Has(lex.Clausal):
		return 3
	case isOneLetter(t.Text) && c.telling(i+1, end):
		return 2
	case i == start && !c.terse && !c.language.Asian && !c.language.HeadFirst && (t.Kind.Has(lex.Name) || !t.Identifier) && (start == 0 || !c.terms[start-1].Is(lex.Link)):
		return 1.3 // a Python script is no Python
	case !c.telling(i+1, end):
		return 0.15
	case !t.Kind.Has(lex.Plain) && !slices.ContainsFunc(c.terms[i+1:end], func(t term) bool { return !t.Kind.Has(lex.Common | lex.Plain) }):
		return 0.5
	case c.language.HeadFirst || c.language.Asian:
		return 0.6
	case c.terse:
		return 0.5
	}
	return 1.5
}

func (c cutter) startCost(j int) float32 {
	t := &c.terms[j]
	switch {
	case t.Is(connective | lex.Determiner), c.opens && j > 0:
		return never
	case t.Is(lex.Verb) && t.Kind.Has(lex.Trouble) && !c.telling(0, j):
		return 0.5
	case t.Is(lex.Negation|lex.Verb) && !t.Order && j > 0 && (!c.terms[j-1].Is(lex.Link) || !t.Kind.Has(lex.Task)) && c.language.Tag == "en",
		t.Is(lex.Adjective) && j > 0 && c.terms[j-1].Is(lex.Copula):
		return 4 + c.leftCost(j) // it has lost its subject
	case t.Is(lex.Negation|lex.Verb) && !t.Order && c.telling(0, j):
		return 1.5 + c.leftCost(j)
	case t.Kind.Has(lex.Plain|lex.Vague) && !t.Kind.Has(lex.Trouble) && j > 1 && j+1 < len(c.terms) && c.terms[j+1].Is(lex.Link):
		return 3
	case (t.Is(lex.Number) || isOneLetter(t.Text)) && j > 0:
		return 0.5 + c.leftCost(j)
	}
	if start, _ := c.chunkAround(j); !c.terse && c.telling(0, start) {
		if c.language.Asian {
			return 0.3 + c.leftCost(j)
		}
		return 1.2 + c.leftCost(j)
	}
	return c.leftCost(j)
}

func (c cutter) endCost(i int) float32 {
	t := &c.terms[i]
	switch {
	case t.Is(connective | lex.Question), c.closes && t.Key != c.last().Key:
		return never
	case c.terse && !t.Is(lex.Noun|lex.Number) && !t.Kind.Has(lex.Trouble) && !c.language.Asian:
		return 1.5 + c.rightCost(i)
	case t.Kind.Has(lex.Plain) && t.Is(lex.Noun) && !c.telling(min(1, i), i+1) && c.telling(i+1, len(c.terms)):
		return 1.5 // it has said nothing yet
	case t.Is(lex.Nominal) && !c.terse && c.linkBefore(i) == "between" && i+1 < len(c.terms):
		return 3
	case t.Is(lex.Nominal) && !c.terse && c.target() > i:
		return c.rightCost(i) + 1.2 // moved, but where to?
	case t.Kind.Has(lex.Vague) && !t.Is(lex.Verb), t.Is(lex.Nominal) && !c.terse && c.awaitsVerb(i):
		return 3.5 + c.rightCost(i)
	case c.language.Asian && t.Is(lex.Adjective) && !t.Kind.Has(lex.Trouble) && i+1 < len(c.terms),
		i > 0 && c.terms[i-1].Key == "を" && !t.Is(lex.Verb|lex.Adjective):
		return 1.5 + c.rightCost(i)
	case !t.Is(lex.Verb) || c.language.VerbLast:
		return c.rightCost(i)
	case c.language.Asian:
		if t.Kind.Has(lex.Bound) || isOneLetter(t.Text) || t.Kind.Has(lex.General) {
			return 1.5
		}
		return 0
	case t.Kind.Has(lex.Trouble), i > 0 && c.terms[i-1].Is(lex.Negation):
		if i+1 < len(c.terms) && c.terms[i+1].Is(lex.Noun) {
			return 1.5
		}
		return 0
	case t.Kind.Has(lex.FormEd|lex.FormIng) && i+1 < len(c.terms):
		return 3.2
	case t.Kind.Has(lex.Light | lex.General), i > 0 && c.terms[i-1].Is(lex.Link) && i+1 < len(c.terms):
		return 2
	case i+1 < len(c.terms) && c.terms[i+1].Is(lex.Nominal):
		return 3.5 // it has lost its object
	}
	return 0.3
}

// linkBefore is the word before the chunk of term i.
func (c cutter) linkBefore(i int) string {
	start, _ := c.chunkAround(i)
	return c.terms[max(start-1, 0)].Key
}

// awaitsVerb reports whether term i is the subject of a clause after "when" or "that".
func (c cutter) awaitsVerb(i int) bool {
	start, end := c.chunkAround(i)
	return start > 1 && c.terms[start-1].Kind.Has(lex.Clausal) && end < len(c.terms) && c.terms[end].Is(lex.Verb|lex.Copula|lex.Negation)
}

// joinCost is the cost of writing term j right after term i.
func (c cutter) joinCost(i, j int) float32 {
	a, b := &c.terms[i], &c.terms[j]
	switch {
	case b.aloof && !a.Is(lex.Question):
		return never
	case a.Order && b.Is(lex.Copula):
		return never
	case j == i+1 && (a.chunk == b.chunk || !a.Is(lex.Nominal) || !b.Is(lex.Nominal)):
		return 0
	case a.Is(lex.Negation), b.fragment && b.Kind.Has(lex.Bound):
		return never
	case a.chunk == b.chunk:
		if b.fragment && a.Key != b.Key {
			return 2
		}
		if !c.telling(i+1, j) {
			return 0.1
		}
		if c.language.Tag == "" {
			return never // with no grammar to go by, only the ends may be cut
		}
		if c.terse && a.Identifier && !isOneLetter(a.Text) {
			return 0.35 + 0.4*float32(j-i-2) // "OAuth [login] redirect"
		}
		return 0.7 + b.Commonness/2
	}
	_, from := c.chunkAround(i)
	to, _ := c.chunkAround(j)
	cut := c.rightCost(i) + c.leftCost(j)
	if (c.terse || b.fragment) && cut > 0.2 {
		cut += 1.2 // a broken phrase beside another reads as neither
	}
	return cut + c.gapCost(a, b, from, to)
}

// gapCost is the cost of leaving out the whole chunks terms[from:to], between a and b.
func (c cutter) gapCost(a, b *term, from, to int) float32 {
	missed := c.telling(from, to)
	switch {
	case a.Is(connective) && b.Is(connective), a.Is(lex.Copula) && from < to, a.Is(lex.Question) && from < to:
		return never
	case from == to && (c.terms[to].free || !a.Is(lex.Nominal) || !b.Is(lex.Nominal)):
		return 0
	case c.language.Asian:
		return c.asianGapCost(a, b, from, to)
	case a.Order && from < to && c.terms[to-1].Key == "from" && c.target() > to:
		return 0.2 // "migrate [the database from] MySQL to Postgres"
	case a.Order && b.Is(lex.Nominal) && c.target() >= from && c.target() < to:
		return never
	case a.Is(lex.Verb) && b.Is(lex.Negation|lex.Copula):
		return never
	case a.Is(connective), a.Is(lex.Verb) && b.Is(lex.Nominal):
		if missed || a.Kind.Has(lex.Clausal) && from < to || slices.ContainsFunc(c.terms[from:to], func(t term) bool { return t.Kind.Has(lex.Clausal) }) {
			return never
		}
		if a.Is(lex.Verb) && !a.Order && c.terms[from].Is(lex.Link) {
			return 2.8
		}
		if last := &c.terms[to-1]; a.Is(lex.Verb) && c.terms[from].Is(lex.Link) || a.Is(lex.Link) && last.Is(lex.Link) && last.Key != "of" {
			return 1.4
		}
		return 0.25
	case a.Is(lex.Verb):
		if c.terms[from].Is(lex.Nominal | lex.And) {
			return never // it would lose its object
		}
		if c.terms[from].Kind.Has(lex.Clausal) {
			return 3
		}
		return 1
	case b.Is(lex.Link | lex.And):
		if b.Kind.Has(lex.Pronoun|lex.Common) && missed || slices.ContainsFunc(c.terms[from:to], func(t term) bool { return t.Is(lex.Copula|lex.Verb|lex.Negation) && !t.Kind.Has(lex.Light) }) {
			return 3.2
		}
		if b.Kind.Has(lex.Bound) && !slices.ContainsFunc(c.terms[from:to], func(t term) bool { return t.Is(lex.Verb) }) {
			return 0.4
		}
		return 1.4
	case b.Is(lex.Verb | lex.Negation | lex.Copula), b.Is(lex.Adjective) && c.terms[to-1].Is(lex.Copula):
		// A subject may lose what trails it, but a verb must not change its subject.
		if slices.ContainsFunc(c.terms[from:to], func(t term) bool { return t.Is(lex.Verb) || t.Kind.Has(lex.Clausal) || t.Key == "to" }) {
			return 2.5
		}
		if c.terms[0].Order || c.terms[to-1].Is(lex.And) {
			return 3.5
		}
		return 0.4
	case c.terse:
		return 1.4
	case from == to:
		return 1
	}
	return 3
}

// asianGapCost is low, since those languages set key words side by side in a heading.
func (c cutter) asianGapCost(a, b *term, from, to int) float32 {
	switch {
	case a.Is(connective) || b.Is(connective), a.Kind.Has(lex.Bound) && c.telling(from, to):
		return 1.5
	case from+1 == to && c.terms[from].Is(lex.And):
		return 0.5
	case c.language.Tag == "ja" && from < to:
		if from+1 == to && !c.terms[from].Is(lex.Content) && (b.Is(lex.Verb) || c.terms[from].Kind.Has(lex.Owner)) {
			return 0.3
		}
		return 1.4
	case c.telling(from, to) && c.terse:
		return 1
	case c.telling(from, to):
		return 0.4
	case slices.ContainsFunc(c.terms[from:to], func(t term) bool { return t.Is(lex.Link) && !t.Kind.Has(lex.Owner) }):
		return 0.2
	}
	return 0
}
