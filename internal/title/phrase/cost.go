package phrase

import (
	"strings"

	lex "earmark/internal/title/lexicon"
)

// This file prices where a name starts and ends, and join.go what it leaves out in between. Costs are in the
// unit of worth: a cost of 2 is paid only to win a telling word.

// noTerm is only ever read.
var noTerm term

// at is term i, or an empty term beyond either end.
func (p Phrase) at(i int) *term {
	if i < 0 || i >= len(p.terms) {
		return &noTerm
	}
	return &p.terms[i]
}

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

// holds reports whether any of terms[from:to] passes a test.
func (p Phrase) holds(from, to int, is func(t *term) bool) bool {
	for i := from; i < to; i++ {
		if is(&p.terms[i]) {
			return true
		}
	}
	return false
}

// telling reports whether any of terms[from:to] would be missed.
func (p Phrase) telling(from, to int) bool {
	slight := lex.Plain | lex.Light | lex.Vague
	if p.language.Asian {
		slight |= lex.General
	}
	return p.holds(from, to, func(t *term) bool {
		return t.Is(lex.Content) && (!t.Kind.Has(slight) || t.Kind.Has(lex.Trouble)) && (!t.Is(lex.Number) || t.Cited)
	})
}

// ordinary reports whether terms[from:to] are all common or plain words.
func (p Phrase) ordinary(from, to int) bool {
	return !p.holds(from, to, func(t *term) bool { return !t.Kind.Has(lex.Common | lex.Plain) })
}

// leftCost is the cost of keeping term j without the words before it in its chunk.
func (c cutter) leftCost(j int) float32 {
	start, end := c.chunkAround(j)
	t, before := c.at(j), c.at(j-1)
	switch {
	case before.Is(lex.Negation) && (!t.Is(lex.Noun) || t.Kind.Has(lex.MostlyVerb) || c.language.Asian) && !c.language.VerbLast:
		return never // it would say the opposite
	case start < j && (t.fragment && t.Kind.Has(lex.Bound|lex.Function) || t.Is(lex.Number) && !t.Kind.Has(lex.Trouble)):
		return never // an extension or a version belongs to the word before it
	case c.language.Tag == "zh" && start < j && isOneLetter(t.Text) && isOneLetter(before.Text):
		return 3 // two lone characters are likely one unlisted word
	case !c.telling(start, j):
		return 0
	case c.at(start - 1).Is(lex.And):
		return 2.5 // "red and green apples" is not "red and apples"
	case c.language.HeadFirst:
		return 0.7
	case t.fragment && t.glue == "" && c.at(j+1).glue == "-":
		return 2 // half of one word beside the whole of another
	case t.fragment:
		return 0.4
	case c.terse && before.Is(lex.Noun) && !c.language.Asian && j+1 == end && !strings.Contains(t.Key, " ") &&
		(t.isTradeWord() || before.Kind.Has(lex.Name) || !c.InEnglish()):
		return 1.1 // of "Postgres migration", a label keeps "Postgres"
	case t.Kind.Has(lex.Plain | lex.Vague), t.Kind.Has(lex.Name) && !before.Is(lex.Adjective), isOneLetter(t.Text):
		return 1.3
	case t.Kind.Has(lex.Common):
		return 1.2
	case before.Is(lex.Adjective) && !before.Kind.Has(lex.FormEd):
		return 0.15
	}
	if before.Is(lex.Noun) && before.value > t.value && c.InEnglish() {
		return 0.9 + 0.6*t.Commonness // the word that goes told more than the one that stays
	}
	return 0.5 + 0.6*t.Commonness
}

// rightCost is the cost of keeping term i without the words after it in its chunk.
func (c cutter) rightCost(i int) float32 {
	start, end := c.chunkAround(i)
	t, negatesLast := c.at(i), c.language.Tag == "ja" || c.language.Tag == "fr" && c.at(i).Is(lex.Negation)
	headLast := !c.terse && !c.language.Asian && !c.language.HeadFirst
	switch {
	case negatesLast && c.at(end).Is(lex.Negation):
		return 1.5 // it would say the opposite
	case t.Is(lex.Determiner), t.Is(lex.Negation) && !negatesLast, end > i+1 && t.Kind.Has(lex.Function):
		return never
	case end == i+1:
		return 0
	case !t.Kind.Has(lex.Trouble) && (t.Is(lex.Number) || t.Is(lex.Adjective) && !t.Kind.Has(lex.Noun)):
		return 3
	case t.Is(lex.Adjective) && c.at(i+1).Is(lex.Noun) && !c.language.Asian:
		return 3
	case t.Is(lex.Adjective):
		return 1.5
	case t.Kind.Has(lex.Name) && c.at(end).Kind.Has(lex.Clausal):
		return 3 // "a Python [script] that ..."
	case isOneLetter(t.Text) && c.telling(i+1, end):
		return 2
	case headLast && i == start && (t.Kind.Has(lex.Name) || !t.Identifier) && !c.at(start-1).Is(lex.Link):
		return 1.3 // "add a settings [page]" loses more than "on the settings [page]"
	case !c.telling(i+1, end):
		return 0.15
	case c.terse && !c.language.Asian && !c.language.HeadFirst, !t.Kind.Has(lex.Plain) && c.ordinary(i+1, end):
		return 0.5
	case headLast:
		return 1.5
	}
	return 0.6
}

func (c cutter) startCost(j int) float32 {
	start, _ := c.chunkAround(j)
	t, before := c.at(j), c.at(j-1)
	isPredicate := t.Is(lex.Negation|lex.Verb) && !t.Order
	// "A script that renames photos" may start at its verb.
	isPurpose := before.Is(lex.Link) && t.Kind.Has(lex.Task)
	var cost float32
	switch {
	case t.Is(connective | lex.Determiner), c.opens && j > 0:
		return never
	case c.terse && c.language.Asian && t.Is(lex.Verb) && t.Kind.Has(lex.Bound) && j > 0:
		cost = 3 // changed, but what was?
	case c.terse && !c.language.Asian && (t.Is(lex.Adjective) && !c.at(j+1).Is(lex.Noun) || isPredicate) && c.telling(0, j):
		cost = 4 // "slow" alone could be any task
	case t.Is(lex.Verb) && t.Kind.Has(lex.Trouble) && !c.telling(0, j):
		return 0.5 // "[the app] crashes on save"
	case isPredicate && j > 0 && !isPurpose && c.InEnglish(), t.Is(lex.Adjective) && before.Is(lex.Copula):
		cost = 4 // it has lost its subject
	case isPredicate && c.telling(0, j):
		cost = 1.5
	case t.Kind.Has(lex.Plain|lex.Vague) && !t.Kind.Has(lex.Trouble) && j > 1 && c.at(j+1).Is(lex.Link):
		return 3
	case j > 0 && (t.Is(lex.Number) || isOneLetter(t.Text)):
		cost = 0.5
	case c.terse || !c.telling(0, start):
	case c.language.Asian:
		cost = 0.3
	default:
		cost = 1.2
	}
	return cost + c.leftCost(j)
}

func (c cutter) endCost(i int) float32 {
	start, end := c.chunkAround(i)
	t, more := c.at(i), i+1 < len(c.terms)
	inSentence := t.Is(lex.Nominal) && !c.terse
	awaitsVerb := start > 1 && c.at(start-1).Kind.Has(lex.Clausal) && c.at(end).Is(lex.Verb|lex.Copula|lex.Negation)
	var cost float32
	switch {
	case c.language.Tag == "fr" && c.at(i+1).Is(lex.Negation):
		return never // it would say the opposite
	case strings.HasSuffix(t.Key, "'s") && more:
		cost = 3 // whose what?
	case t.Is(lex.Verb) && c.terse && !c.language.Asian && !t.Kind.Has(lex.Trouble):
		cost = 3
	case t.Is(connective | lex.Question), c.closes && t.Key != c.last().Key:
		return never
	case c.terse && !t.Is(lex.Noun|lex.Number) && !t.Kind.Has(lex.Trouble) && !c.language.Asian && !c.isOutcome(i):
		cost = 1.5 // a label names a thing
	case t.Kind.Has(lex.Plain) && t.Is(lex.Noun) && !c.telling(min(1, i), i+1) && c.telling(i+1, len(c.terms)):
		return 1.5 // it has said nothing yet
	case inSentence && more && c.at(start-1).Key == "between":
		return 3
	case inSentence && c.at(start-1).Key == "from" && c.at(end).Key == "to":
		cost = 3 // where it goes matters more than where it was
	case inSentence && c.target() > i:
		cost = 1.2 // moved, but where to?
	case inSentence && c.at(0).Key == "make" && start == 1 && c.at(end).Is(lex.Verb):
		cost = 3 // made to do what?
	case inSentence && awaitsVerb, t.Kind.Has(lex.Vague) && !t.Is(lex.Verb):
		cost = 3.5
	case c.language.Asian && t.Is(lex.Adjective) && !t.Kind.Has(lex.Trouble) && more,
		c.at(i-1).Key == "を" && !t.Is(lex.Verb|lex.Adjective):
		cost = 1.5 // it leads up to a verb
	case t.Is(lex.Verb) && !c.language.VerbLast:
		return c.verbEndCost(i)
	}
	return cost + c.rightCost(i)
}

// isOutcome knows the last word of "make the button blue".
func (p Phrase) isOutcome(i int) bool {
	return p.at(0).Key == "make" && p.at(i).Is(lex.Adjective) && p.at(i-1).Is(lex.Noun)
}

// verbEndCost is high where the verb would lose its object.
func (c cutter) verbEndCost(i int) float32 {
	t, before, after := c.at(i), c.at(i-1), c.at(i+1)
	more, complains := i+1 < len(c.terms), t.Kind.Has(lex.Trouble) || before.Is(lex.Negation)
	switch {
	case c.language.Asian && isOneLetter(t.Text) && c.lenient:
		return 3
	case c.language.Asian && t.Kind.Has(lex.Bound) && more:
		return 3 // changed, but to what?
	case c.language.Asian && (t.Kind.Has(lex.Bound|lex.General) || isOneLetter(t.Text)):
		return 1.5
	case c.language.Asian, complains && !after.Is(lex.Noun):
		return 0
	case complains:
		return 1.5
	case t.Kind.Has(lex.FormEd|lex.FormIng) && more:
		return 3.2
	case t.Kind.Has(lex.Light | lex.General), before.Is(lex.Link) && more:
		return 2
	case after.Is(lex.Nominal):
		return 3.5
	}
	return 0.3
}
