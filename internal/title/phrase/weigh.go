package phrase

import (
	"slices"
	"strings"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// weigh scores how likely clause i is the task. isAsk says that it plainly asks for work on something.
func (f *finder) weigh(i int) (score float32, isAsk bool) {
	c := &f.Clauses[i]
	has := func(is func(w prose.Word) bool) bool { return slices.ContainsFunc(c.Words, is) }
	substance, trouble := f.substance(c.Words)
	force, demands := f.force(c)
	order := c.Order()
	ownSubstance := substance
	if len(c.Words) == 1 && c.Words[0].Pause == prose.Colon {
		force, demands = 0, false // "Plan:" only labels what follows
	}
	if trouble && !f.isConfession(c) {
		force = max(force, min(force+2.2, 2.7))
	}
	// "Rename them" and "make it smaller" ask for something exact, and another clause says what of.
	exactVerb := has(func(w prose.Word) bool { return w.Order && !w.Kind.Has(lex.General|lex.Light|lex.Process) })
	if exactVerb = exactVerb && (demands || !c.Cues.Has(lex.Background)); exactVerb || demands && !isPointer(c) && has(func(w prose.Word) bool { return w.Is(lex.Pronoun) || w.Is(lex.Adjective) && worth(&w) > 0 }) {
		substance = max(substance, min(substance+1.1, 1.6))
	}
	if i > 0 && f.endsSentence(i) && exactVerb && !c.Words[order].Kind.Has(lex.Routine) &&
		has(func(w prose.Word) bool { return w.Is(lex.Pronoun) }) {
		substance = max(substance, 2.1)
	}
	if c.Cues.Has(lex.Request) && has(func(w prose.Word) bool { return w.Is(lex.Noun) && specific(&w) && strings.Contains(w.Key, " ") }) {
		substance = max(substance, 2.1) // "I want useful error messages"
	}
	if !demands {
		substance = min(substance, 2.7) // a statement is no likelier the task for being long
	}
	// An ask with nothing in it ("can you have a look") only points at another clause.
	score = substance + force*min(0.3+substance*0.62, 1)
	// "Review the docs" only leads up to the ask.
	ownSubject := has(func(w prose.Word) bool { return specific(&w) && !w.Kind.Has(lex.Common|lex.Routine) })
	isAsk = demands && score > 3.7 && (exactVerb && !c.Words[order].Kind.Has(lex.Routine) || has(func(w prose.Word) bool { return specific(&w) && !w.Kind.Has(lex.Common) }))
	if isAsk && ownSubject && order >= 0 && c.Sentence > 0 && f.endsSentence(i-1) && !c.Item && !f.Language.Asian {
		score += 0.6 // an order after the story is its point
	}
	if !demands {
		score -= f.digression(i)
	}
	for _, cue := range []struct {
		kind  lex.Kind
		bonus float32
	}{{lex.Aside, -4}, {lex.Minor, -1.6}, {lex.Setting, -2.1}, {lex.Goal, 2.1}} {
		if c.Cues.Has(cue.kind) {
			score, isAsk = score+cue.bonus, isAsk && cue.bonus > 0
		}
	}
	switch score -= f.lateness(c); {
	case has(func(w prose.Word) bool { return w.Hidden }):
		return score - 1.1, false // it mostly hands over a login
	case len(f.failure) > 0 && order >= 0 && order+1 < len(c.Words) && c.Words[order+1].Is(lex.Pronoun) && c.Words[order].Kind.Has(lex.Routine):
		return min(score, pastedScore-1), false // "fix this" means the pasted failure
	case c.Title && (has(isSubject) || len(c.Words) > 2):
		return ownSubstance + 9, false
	case c.Heading && has(func(w prose.Word) bool { return specific(&w) && w.Is(lex.Noun) }):
		return score + 4.2, true
	case c.Lead && c.Sentence == 0 && substance > 1.2 && !c.Words[0].Is(lex.Link):
		return score + 3, true
	case c.Reported:
		return score - 1, false // what others want is background to the user's own ask
	}
	return score, isAsk
}

// isConfession knows "I can't afford it" and "you have no patience", which say nothing is wrong with a program.
func (f *finder) isConfession(c *prose.Clause) bool {
	at := slices.IndexFunc(c.Words, func(w prose.Word) bool { return w.Is(lex.Negation) })
	return at > 0 && c.Sentence > 0 && c.Words[at-1].Is(lex.Person) && !f.Language.Asian
}

// digression is what a statement loses for each one before it: a ramble starts with what is wrong, and wanders off.
func (f *finder) digression(i int) float32 {
	if f.opening < 0 || i <= f.opening || f.Clauses[i].Item {
		return 0
	}
	return min(0.2*float32(i-f.opening-1), 0.8)
}

// force is how strongly a clause's form asks for something. demands says that it orders or requests work.
func (f *finder) force(c *prose.Clause) (force float32, demands bool) {
	order, requested := c.Order(), c.Cues.Has(lex.Request)
	switch {
	case order < 0 && (requested || c.Item && c.Sentence == 0):
		return 3.1, true
	case order < 0:
	case !c.Words[order].Kind.Has(lex.Task) && c.Words[order].Kind.Has(lex.Process|lex.Light):
		if force = 0.3; requested {
			return 2.2, false
		}
	case requested:
		return 3.9, true
	case !c.Words[order].Kind.Has(lex.Task):
		if order+1 < len(c.Words) && c.Words[order+1].Is(lex.Determiner|lex.Pronoun) {
			return 2.8, true
		}
		force = 1.6
	case f.Language.Tag == "zh" && !isChineseOrder(c, order):
		force = 1.8
	case c.Cues.Has(lex.Wish):
		return 3.4, true
	case !c.Cues.Has(lex.Background):
		return 3.2, true
	}
	ongoing := func(w prose.Word) bool { return w.Is(lex.Verb) && w.Kind.Has(lex.Task) && w.Kind.Has(lex.FormIng) }
	switch {
	case c.Cues.Has(lex.Question):
		return max(force, 2.1), false
	case c.Cues.Has(lex.Wish):
		return max(force+0.3, 1.5), false
	case !c.Cues.Has(lex.Background):
		return force, false
	case slices.ContainsFunc(c.Words[:min(len(c.Words), 4)], ongoing):
		return 2.2, false // "we are debugging the importer"
	}
	return -0.8, false
}

// isChineseOrder reports whether a verb of work stands where an order would put it. Chinese marks no imperative.
func isChineseOrder(c *prose.Clause, at int) bool {
	verb := &c.Words[at]
	switch {
	case verb.Kind.Has(lex.Bound), c.Cues.Has(lex.Wish), verb.Text != verb.Key,
		!slices.ContainsFunc(c.Words[:at], func(w prose.Word) bool { return w.Is(lex.Noun) }):
		return true
	case at+1 == len(c.Words):
		return !c.Words[at-1].Is(lex.Auxiliary)
	}
	return c.Words[at+1].Is(lex.Determiner)
}

func (f *finder) endsSentence(i int) bool {
	return i+1 == len(f.Clauses) || f.Clauses[i+1].Sentence != f.Clauses[i].Sentence
}

// pointedAt reports whether clause i is in the sentence that a bare "fix it" or "can you look?" after it means.
func (f *finder) pointedAt(i int) bool {
	c := &f.Clauses[i]
	if c.Order() >= 0 || c.Cues.Has(lex.Minor) {
		return false
	}
	for n := i + 1; n < len(f.Clauses) && f.Clauses[n-1].Sentence == c.Sentence; n++ {
		next := &f.Clauses[n]
		if next.Order() >= 0 {
			return isPointer(next) && !next.Cues.Has(lex.Aside)
		}
	}
	return false
}

// isPointer knows "fix it", "please check" and "can you help", which say nothing of their own.
func isPointer(c *prose.Clause) bool {
	order := c.Order()
	if order < 0 {
		return true
	}
	verb := c.Words[order].Kind
	return (verb.Has(lex.Light) || verb.Has(lex.General) &&
		(verb.Has(lex.Routine) || !slices.ContainsFunc(c.Words, func(w prose.Word) bool { return w.Is(lex.Pronoun) }))) &&
		!slices.ContainsFunc(c.Words, func(w prose.Word) bool { return specific(&w) })
}

// lateness is what a clause loses by its place. People say what they want first, or ask for it at the very end.
func (f *finder) lateness(c *prose.Clause) float32 {
	if c.Sentence == 0 {
		return -0.4
	}
	late := min(0.2*float32(c.Sentence), 2)
	if c.Cues.Has(lex.Request) || c.Sentence == f.Clauses[len(f.Clauses)-1].Sentence {
		late /= 2
	}
	if c.Item {
		late += 0.4
	}
	return late
}

// substance adds up the three words of most worth in a clause, and looks for a word of trouble.
func (f *finder) substance(words []prose.Word) (sum float32, trouble bool) {
	var top [3]float32
	for i := range words {
		w := &words[i]
		trouble = trouble || w.Kind.Has(lex.Trouble)
		value := worth(w)
		switch {
		case w.Order && w.Kind.Has(lex.Task|lex.Light|lex.Process) && !f.Language.Asian:
			continue
		case w.Is(lex.Verb) && !f.Language.Asian && i > 0 && words[i-1].Is(lex.Link):
			value *= 0.9 // "a job that anonymizes"
		case w.Kind.Has(lex.Process), prose.IsTicket(w.Text), w.Is(lex.Verb | lex.Adjective | lex.Number):
			value *= 0.45
		case w.Kind.Has(lex.Name | lex.Routine):
			value *= 0.85
		}
		if specific(w) {
			value += 0.3 * float32(min(f.mentions[Stem(w.Key)]-1, 3))
		}
		if value > top[0] {
			top[0] = value
			slices.Sort(top[:])
		}
	}
	return 0.6*top[2] + 0.35*top[1] + 0.15*top[0], trouble
}
