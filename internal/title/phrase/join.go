package phrase

import (
	lex "earmark/internal/title/lexicon"
)

// joinCost is the cost of writing term j right after term i.
func (c cutter) joinCost(i, j int) float32 {
	a, b := c.at(i), c.at(j)
	switch {
	case b.aloof && !a.Is(lex.Question), a.Order && b.Is(lex.Copula), a.Is(lex.Question) && b.Is(lex.Link):
		return never
	case j == i+1 && (a.chunk == b.chunk || !a.Is(lex.Nominal) || !b.Is(lex.Nominal)):
		return 0
	case a.Is(lex.Negation), c.at(j-1).Key == "without", b.fragment && (b.Kind.Has(lex.Bound) || a.Key == b.Key && b.glue != c.at(i+1).glue):
		return never
	case a.chunk == b.chunk:
		return c.middleCost(i, j)
	}
	cut := c.rightCost(i) + c.leftCost(j)
	if (c.terse || b.fragment) && cut > 0.2 {
		cut += 1.2 // a broken phrase beside another reads as neither
	}
	_, from := c.chunkAround(i)
	to, _ := c.chunkAround(j)
	return cut + c.gapCost(a, b, from, to)
}

// middleCost is the cost of leaving out the words between terms i and j of one noun phrase.
func (c cutter) middleCost(i, j int) float32 {
	a, b := c.at(i), c.at(j)
	switch {
	case b.fragment && a.Key != b.Key:
		return 2
	case !c.telling(i+1, j):
		return 0.1
	case c.language.Tag == "":
		return never // with no grammar to go by, only the ends may be cut
	case c.terse && (b.Kind.Has(lex.Plain) || b.Is(lex.Adjective)) && !c.language.Asian:
		return 1.5 // "session [invalidation] logic" says no more than "session"
	case c.terse && a.Identifier && !isOneLetter(a.Text):
		return 0.35 + 0.4*float32(j-i-2) // "OAuth [login] redirect"
	}
	if c.terse {
		return 1.3 + b.Commonness/2
	}
	if a.Is(lex.Adjective) && c.at(j-1).Is(lex.Noun) && specific(&c.at(j-1).Word) && b.Kind.Has(lex.Common|lex.Plain) {
		return 1.6 // "duplicate [donor] records" loses what they are
	}
	return 0.7 + b.Commonness/2
}

// gapCost is the cost of leaving out the whole chunks terms[from:to], between a and b.
func (c cutter) gapCost(a, b *term, from, to int) float32 {
	switch {
	case a.Is(connective) && b.Is(connective), a.Is(lex.Copula|lex.Question) && from < to:
		return never
	case from == to && (c.at(to).free || !a.Is(lex.Nominal) || !b.Is(lex.Nominal)):
		return 0
	case c.language.Asian:
		return c.asianGapCost(a, b, from, to)
	case a.Is(connective | lex.Verb):
		return c.objectGapCost(a, b, from, to)
	case b.Is(lex.Link | lex.And):
		return c.linkGapCost(b, from, to)
	case b.Is(lex.Verb | lex.Negation | lex.Copula), b.Is(lex.Adjective) && c.at(to-1).Is(lex.Copula):
		return c.subjectGapCost(from, to)
	case c.terse && !c.InEnglish():
		return 1.4
	case c.terse:
		return 1.1
	case from == to:
		return 1
	}
	return 4 // two noun phrases with no link read as a bag of words
}

// objectGapCost prices a gap after a verb or a link, which must not change its object.
func (c cutter) objectGapCost(a, b *term, from, to int) float32 {
	first, last, target := c.at(from), c.at(to-1), c.target()
	switch {
	case a.Order && c.terse:
		return never
	case a.Order && last.Key == "from" && target > to:
		return 0.2 // "migrate [the database from] MySQL to Postgres"
	case a.Is(lex.Verb) && !b.Is(lex.Nominal):
		if b.Is(lex.Negation|lex.Copula) || b.Is(lex.Link) && b.Kind.Has(lex.Common) || first.Is(lex.Nominal|lex.And) {
			return never
		}
		if first.Kind.Has(lex.Clausal) {
			return 3
		}
		return 1
	case a.Order && target >= from && target < to, a.Kind.Has(lex.Clausal), c.telling(from, to),
		c.holds(from, to, func(t *term) bool { return t.Kind.Has(lex.Clausal) }):
		return never
	case a.Is(lex.Link) && c.holds(from, to, func(t *term) bool { return t.Is(lex.Verb) }) && !b.Is(lex.Verb):
		return 2.8
	case a.Is(lex.Verb) && !a.Order && (first.Is(lex.Link) || last.Key == "to"):
		return 2.8
	case a.Is(lex.Verb) && first.Is(lex.Link), a.Is(lex.Link) && last.Is(lex.Link) && last.Key != "of":
		return 1.4
	}
	return 0.25 // "add [support for] X"
}

// linkGapCost prices a gap before a link, which may then seem to belong to another word.
func (c cutter) linkGapCost(link *term, from, to int) float32 {
	switch {
	case link.Kind.Has(lex.Pronoun|lex.Common) && c.telling(from, to),
		c.holds(from, to, func(t *term) bool { return t.Is(lex.Copula|lex.Verb|lex.Negation) && !t.Kind.Has(lex.Light) }):
		return 3.2
	case link.Kind.Has(lex.Bound) && !c.holds(from, to, func(t *term) bool { return t.Is(lex.Verb) }):
		return 0.4 // it belongs to the verb anyway
	}
	return 1.4
}

// subjectGapCost prices a gap before a verb. A subject may lose what trails it, but a verb must not change its subject.
func (c cutter) subjectGapCost(from, to int) float32 {
	switch {
	case c.holds(from, to, func(t *term) bool { return t.Is(lex.Verb) || t.Kind.Has(lex.Clausal) || t.Key == "to" }),
		c.at(to - 1).Is(lex.Link):
		return 2.5
	case c.at(0).Order || c.at(to-1).Is(lex.And):
		return 3.5
	}
	return 0.4
}

// asianGapCost is low, since those languages set key words side by side in a heading.
func (c cutter) asianGapCost(a, b *term, from, to int) float32 {
	first, single, missed := c.at(from), from+1 == to, c.telling(from, to)
	japanese := c.language.Tag == "ja" && from < to
	switch {
	case japanese && a.Is(lex.Link) && missed, japanese && a.Is(lex.Link) && !a.Kind.Has(lex.Owner) && b.Is(lex.Verb) && from < to:
		return 3
	case a.Is(connective) || b.Is(connective), a.Kind.Has(lex.Bound) && missed:
		return 1.5
	case single && first.Is(lex.And):
		return 0.5
	case japanese && single && !first.Is(lex.Content) && (b.Is(lex.Verb) || first.Kind.Has(lex.Owner)):
		return 0.3 // the particles that a heading does without
	case japanese:
		return 1.4
	case missed && c.terse:
		return 1
	case missed:
		return 0.4
	case c.holds(from, to, func(t *term) bool { return t.Is(lex.Link) && !t.Kind.Has(lex.Owner) }):
		return 0.2
	}
	return 0
}
