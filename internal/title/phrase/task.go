package phrase

import (
	"slices"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// pastedScore is how a pasted failure ranks among clauses: below a real ask, above "I get this error".
const pastedScore = 4.6

// A finder weighs the clauses of one prompt.
type finder struct {
	prose.Document
	// mentions counts each specific word in the whole prompt.
	mentions map[string]int
}

// Task drafts what the prompt asks for. ok is false when it asks for nothing.
func Task(d prose.Document) (p Phrase, ok bool) {
	f := finder{Document: d, mentions: map[string]int{}}
	for i := range d.Clauses {
		for j := range d.Clauses[i].Words {
			if w := &d.Clauses[i].Words[j]; specific(w) {
				f.mentions[Stem(w.Key)]++
			}
		}
	}
	words, score := f.bestClause()
	if failure := failure(d); len(failure) > 0 && (score < pastedScore || !slices.ContainsFunc(words, isSubject)) {
		words = failure
	} else if len(words) == 0 {
		words = pastedSubject(d)
	}
	words = f.withTicket(f.withCommand(words))
	p = draft(words, d.Language)
	for i := range p.terms {
		t := &p.terms[i]
		t.value += 0.2 * float32(min(max(f.mentions[Stem(t.Key)]-1, 0), 2))
		t.free = i > 0 && (p.terms[i-1].Pause == prose.Colon || t.Pause == prose.Colon)
	}
	return p, slices.ContainsFunc(p.terms, func(t term) bool { return t.Is(lex.Content) })
}

// isSubject reports whether a word says what a task is about, which "tests" or "error" alone do not.
func isSubject(w prose.Word) bool {
	return specific(&w) && !w.Is(lex.Adjective) && !w.Kind.Has(lex.Routine|lex.Process|lex.Idle)
}

// holdsTask tells "fix ci" and "commit" from "ok, option 2" and "fix it".
func holdsTask(c prose.Clause) bool {
	order := c.Order()
	works := order >= 0 && c.Words[order].Kind.Has(lex.Task)
	return slices.ContainsFunc(c.Words, func(w prose.Word) bool {
		switch {
		case w.Kind.Has(lex.Idle):
			return works && !w.Order && w.Is(lex.Noun) && !w.Kind.Has(lex.Vague)
		case w.Is(lex.Verb):
			return !w.Kind.Has(lex.General|lex.Light|lex.Trouble) && (w.Order && !w.Kind.Has(lex.Process) || w.Kind.Has(lex.Routine) || lex.IsAsian([]rune(w.Text)[0]) && !isOneLetter(w.Text))
		}
		return w.Is(lex.Noun) && !w.Kind.Has(lex.Vague) && !isOneLetter(w.Text) || w.Is(lex.Number) && (works || w.Kind.Has(lex.Trouble)) ||
			w.Is(lex.Adjective) && w.Kind.Has(lex.Noun) && !w.Kind.Has(lex.Vague|lex.Trouble) && len(c.Words) > 1
	})
}

func (f *finder) bestClause() (words []prose.Word, score float32) {
	if !slices.ContainsFunc(f.Clauses, holdsTask) && len(f.Pasted) == 0 && len(f.Command) == 0 {
		return nil, 0
	}
	best, asked := -1, float32(0)
	for i := range f.Clauses {
		s, isAsk := f.weigh(i)
		// The first ask is the task; those after it are mostly its details.
		if s -= asked; best < 0 || s > score {
			best, score = i, s
		}
		if isAsk {
			asked = 1.6
		}
	}
	if best < 0 {
		return nil, 0
	}
	return asStatement(f.completed(best), f.Language), score
}

// weigh scores how likely clause i is the task. isAsk says that it plainly asks for work on something.
func (f *finder) weigh(i int) (score float32, isAsk bool) {
	c := &f.Clauses[i]
	substance, trouble := f.substance(c)
	var force float32
	if order := c.Order(); order >= 0 {
		switch verb := &c.Words[order]; {
		case verb.Kind.Has(lex.Process), verb.Kind.Has(lex.Light):
			force = 0.3
		case verb.Kind.Has(lex.Task):
			force = 2.8
			if !verb.Kind.Has(lex.General|lex.Routine) && substance < 1 {
				substance += 0.6
			}
		default:
			force = 1.6
		}
	}
	switch {
	case c.Cues.Has(lex.Request):
		force = max(force+1, 2.8)
	case c.Cues.Has(lex.Question):
		force = max(force, 2.1)
	case c.Cues.Has(lex.Wish):
		force = max(force+0.5, 1.5)
	case c.Cues.Has(lex.Background):
		force = min(force, 1) - 0.8
	}
	if trouble {
		force = max(force, min(force+2, 2.4))
	}
	// An ask with nothing in it ("can you have a look") only points at another clause.
	score = substance + force*min(0.3+substance/1.6, 1) - min(0.15*float32(c.Sentence), 0.9)
	for _, cue := range []struct {
		kind  lex.Kind
		bonus float32
	}{{lex.Aside, -4}, {lex.Minor, -1.6}, {lex.Setting, -2}, {lex.Goal, 2}} {
		if c.Cues.Has(cue.kind) {
			score += cue.bonus
		}
	}
	if c.Heading && substance > 1.2 {
		score += 3
	}
	if c.Sentence == 0 {
		score += 0.4
	}
	return score, force >= 2.8 && score > 4
}

// substance adds up the three words of most worth in a clause, and looks for a word of trouble.
func (f *finder) substance(c *prose.Clause) (sum float32, trouble bool) {
	var top [3]float32
	for i := range c.Words {
		w := &c.Words[i]
		trouble = trouble || w.Kind.Has(lex.Trouble)
		value := worth(w)
		switch {
		case w.Order && w.Kind.Has(lex.Task|lex.Light|lex.Process) && !f.Language.Asian:
			continue
		case w.Kind.Has(lex.Process), w.Is(lex.Verb | lex.Adjective | lex.Number):
			value *= 0.45
		case w.Kind.Has(lex.Name | lex.Routine):
			value *= 0.7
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

// completed gives clause i with the topic that it leaves unsaid: "make it smaller", "add tests".
func (f *finder) completed(i int) []prose.Word {
	c := &f.Clauses[i]
	words := c.Words
	first := slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(lex.Content) && !w.Kind.Has(lex.Light|lex.Vague) })
	pronoun := slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(lex.Pronoun) })
	subject := slices.IndexFunc(words, isSubject)
	at := slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(lex.Nominal) })
	switch order := c.Order(); {
	case first < 0:
		at = len(words)
	case f.Language.Asian && (words[first].Kind.Has(lex.Bound) || subject < 0):
		at = first
	case pronoun >= 0 && (subject < 0 || pronoun < subject && (order < 0 && pronoun < first || pronoun == order+1 && order >= 0)):
		at = pronoun
	case subject >= 0:
		return words
	case at < 0:
		at = len(words)
	}
	topic := f.topic(i)
	if len(topic) == 0 {
		return words
	}
	// "This function" and "this file" are the topic itself.
	rest := words[at:]
	for len(rest) > 0 && (rest[0].Is(lex.Pronoun) || rest[0].Is(lex.Noun) && rest[0].Kind.Has(lex.Plain) && !rest[0].Kind.Has(lex.Trouble)) {
		rest = rest[1:]
	}
	return slices.Concat(words[:at], topic, rest)
}

// topic is the noun phrase that clause i most likely refers to.
func (f *finder) topic(i int) []prose.Word {
	var best []prose.Word
	var top float32
	for n := range f.Clauses {
		c := &f.Clauses[n]
		if n == i || c.Cues.Has(lex.Aside) {
			continue
		}
		_, trouble := f.substance(c)
		bonus := 1 - 0.15*float32(min(max(n-i, i-n), 8))
		if trouble {
			bonus++
		}
		if n > i {
			bonus--
		}
		for rest := c.Words; slices.ContainsFunc(rest, isSubject); bonus -= 0.7 {
			start := slices.IndexFunc(rest, isSubject)
			end := start + 1
			for ; start > 0 && rest[start-1].Is(lex.Noun); start-- {
			}
			for ; end < len(rest) && rest[end].Is(lex.Noun); end++ {
			}
			score, _ := f.substance(&prose.Clause{Words: rest[start:end]})
			if best == nil || score+bonus > top {
				best, top = rest[start:end], score+bonus
			}
			rest = rest[end:]
		}
	}
	if subject := pastedSubject(f.Document); len(subject) > 0 && top < 3 {
		return subject
	}
	best = slices.Clone(best)
	for n := range best {
		best[n].Pause = 0
	}
	return best
}

// withCommand adds an opening slash command: its verb, or all of it when little else is said.
func (f *finder) withCommand(words []prose.Word) []prose.Word {
	if len(f.Command) == 0 || slices.ContainsFunc(words, func(w prose.Word) bool { return w.Order && w.Kind.Has(lex.Task) }) {
		return words
	}
	command := slices.Clone(f.Command)
	for i := range command {
		if w := &command[i]; i == 0 && w.Kind.Has(lex.Task) {
			w.Part, w.Order = lex.Verb, true
		} else {
			w.Part = lex.Noun
		}
	}
	switch {
	case !slices.ContainsFunc(words, isSubject):
		return append(command, words...)
	case command[0].Order && f.Language.Tag == "en" && !slices.ContainsFunc(words, func(w prose.Word) bool { return w.Is(lex.Verb | lex.Copula | lex.Question) }):
		return append(command[:1], words...)
	}
	return words
}

// withTicket puts a ticket id that opens the prompt before the task.
func (f *finder) withTicket(words []prose.Word) []prose.Word {
	isTicket := func(w prose.Word) bool { return prose.IsTicket(w.Text) }
	if len(words) == 0 || len(f.Clauses) == 0 || slices.ContainsFunc(words, isTicket) {
		return words
	}
	at := slices.IndexFunc(f.Clauses[0].Words, isTicket)
	if at < 0 {
		return words
	}
	ticket := f.Clauses[0].Words[at]
	ticket.Pause = prose.Colon
	return append([]prose.Word{ticket}, words...)
}
