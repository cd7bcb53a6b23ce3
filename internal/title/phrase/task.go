package phrase

import (
	"cmp"
	"iter"
	"slices"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// pastedScore is how a pasted failure ranks among clauses: below a real ask, above "I get this error".
const pastedScore = 5.3

// A finder weighs the clauses of one prompt.
type finder struct {
	prose.Document
	// mentions counts each specific word in the whole prompt.
	mentions map[string]int
}

func newFinder(d prose.Document) *finder {
	f := &finder{Document: d, mentions: map[string]int{}}
	for i := range d.Clauses {
		for j := range d.Clauses[i].Words {
			if w := &d.Clauses[i].Words[j]; specific(w) {
				f.mentions[Stem(w.Key)]++
			}
		}
	}
	return f
}

// Task drafts what the prompt asks for. ok is false when it asks for nothing.
func Task(d prose.Document) (p Phrase, ok bool) {
	f := newFinder(d)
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
	return specific(&w) && (w.Is(lex.Noun) || w.Kind.Has(lex.Number) && w.Kind.Has(lex.Trouble)) && !w.Kind.Has(lex.Routine|lex.Process|lex.Idle)
}

// holdsTask tells "fix ci" and "commit" from "ok, option 2" and "fix it".
func holdsTask(c prose.Clause) bool {
	order := c.Order()
	works := order >= 0 && c.Words[order].Kind.Has(lex.Task)
	return slices.ContainsFunc(c.Words, func(w prose.Word) bool {
		switch {
		case w.Kind.Has(lex.Idle) && !w.Kind.Has(lex.FormS):
			return works && !w.Order && w.Is(lex.Noun) && !w.Kind.Has(lex.Vague)
		case w.Is(lex.Number):
			return works || w.Kind.Has(lex.Trouble) || len(w.Text) > 2
		case w.Is(lex.Verb):
			return !w.Kind.Has(lex.General|lex.Light|lex.Trouble) && (w.Order && !w.Kind.Has(lex.Process) || w.Kind.Has(lex.Routine) || lex.IsAsian([]rune(w.Text)[0]) && !isOneLetter(w.Text))
		}
		return w.Is(lex.Noun) && !w.Kind.Has(lex.Vague) && !isOneLetter(w.Text) ||
			w.Is(lex.Adjective) && w.Kind.Has(lex.Noun) && !w.Kind.Has(lex.Vague|lex.Trouble) && len(c.Words) > 1
	})
}

// bestClause gives the words of the likeliest task. Between close rivals, the one that makes a better name wins.
func (f *finder) bestClause() (words []prose.Word, score float32) {
	const rivals, margin, usualWidth = 3, 1.5, 28
	if len(f.Clauses) == 0 || !slices.ContainsFunc(f.Clauses, holdsTask) && len(f.Pasted) == 0 && len(f.Command) == 0 {
		return nil, 0
	}
	scores, order := make([]float32, len(f.Clauses)), make([]int, len(f.Clauses))
	var asked float32
	for i := range f.Clauses {
		s, isAsk := f.weigh(i)
		if f.pointedAt(i) {
			s += 1.2
		}
		// The first ask is the task; those after it are mostly its details.
		if scores[i], order[i] = s-asked, i; isAsk {
			asked = 1.8
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	best := scores[order[0]]
	order = slices.DeleteFunc(order[:min(len(order), rivals)], func(i int) bool { return scores[i] < best-margin })
	var top float32
	for n, i := range order {
		candidate, total := asStatement(f.completed(i), f.Language), scores[i]
		if len(order) > 1 {
			_, quality := draft(candidate, f.Language).worded(usualWidth)
			total += 0.3 * min(max(quality, -5), 5)
		}
		if n == 0 || total > top {
			words, score, top = candidate, scores[i], total
		}
	}
	return words, score
}

// weigh scores how likely clause i is the task. isAsk says that it plainly asks for work on something.
func (f *finder) weigh(i int) (score float32, isAsk bool) {
	c := &f.Clauses[i]
	has := func(is func(w prose.Word) bool) bool { return slices.ContainsFunc(c.Words, is) }
	substance, trouble := f.substance(c.Words)
	force, demands := f.force(c)
	if trouble {
		force = max(force, min(force+2.2, 2.7))
	}
	// "Rename them" and "make it smaller" ask for something exact, and another clause says what of.
	exactVerb := has(func(w prose.Word) bool { return w.Order && w.Kind.Has(lex.Task) && !w.Kind.Has(lex.General) })
	if exactVerb || demands && has(func(w prose.Word) bool { return w.Is(lex.Adjective) && worth(&w) > 0 }) {
		substance = max(substance, min(substance+1, 1.5))
	}
	// An ask with nothing in it ("can you have a look") only points at another clause.
	score = substance + force*min(0.3+substance*0.62, 1)
	isAsk = demands && score > 3.7 && (exactVerb || has(func(w prose.Word) bool { return specific(&w) && !w.Kind.Has(lex.Common) }))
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
	case c.Heading && substance > 1.2:
		return score + 3.5, true
	case c.Lead && c.Sentence == 0 && substance > 1.2:
		return score + 2.2, true
	}
	return score, isAsk
}

// force is how strongly a clause's form asks for something. demands says that it orders or requests work.
func (f *finder) force(c *prose.Clause) (force float32, demands bool) {
	order, requested := c.Order(), c.Cues.Has(lex.Request)
	switch {
	case order < 0 && requested:
		return 3.1, true
	case order < 0:
	case !c.Words[order].Kind.Has(lex.Task) && c.Words[order].Kind.Has(lex.Process|lex.Light):
		if force = 0.3; requested {
			return 2.2, false
		}
	case requested:
		return 3.9, true
	case !c.Words[order].Kind.Has(lex.Task):
		force = 1.6
	case f.Language.Tag == "zh" && !isChineseOrder(c, order):
		force = 1.8
	case c.Cues.Has(lex.Wish):
		return 3.5, true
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
	return !slices.ContainsFunc(c.Words[:at], func(w prose.Word) bool { return w.Is(lex.Noun) }) || at+1 == len(c.Words) || verb.Kind.Has(lex.Bound) || c.Cues.Has(lex.Wish) ||
		c.Words[at+1].Is(lex.Determiner) || verb.Text != verb.Key
}

// pointedAt reports whether clause i is in the sentence that a bare "fix it" or "can you look?" after it means.
func (f *finder) pointedAt(i int) bool {
	c := &f.Clauses[i]
	if c.Order() >= 0 || c.Cues.Has(lex.Minor) {
		return false
	}
	for n := i + 1; n < len(f.Clauses) && f.Clauses[n-1].Sentence == c.Sentence; n++ {
		next := &f.Clauses[n]
		if order := next.Order(); order >= 0 {
			return next.Words[order].Kind.Has(lex.General|lex.Light) && !next.Cues.Has(lex.Aside) &&
				!slices.ContainsFunc(next.Words, func(w prose.Word) bool { return specific(&w) })
		}
	}
	return false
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
		case w.Is(lex.Verb) && w.Kind.Has(lex.Task) && !f.Language.Asian && i > 0 && words[i-1].Is(lex.Link):
			value *= 0.9 // "a job that anonymizes"
		case w.Kind.Has(lex.Process), w.Is(lex.Verb | lex.Adjective | lex.Number):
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

// completed gives clause i with the topic that it leaves unsaid: "make it smaller", "add tests".
func (f *finder) completed(i int) []prose.Word {
	words := f.Clauses[i].Words
	at, optional := f.gap(i)
	if at < 0 {
		return words
	}
	topic, score := f.topic(i, optional && (f.Language.Asian || at == len(words)))
	if len(topic) == 0 || optional && score < 2.2 {
		return words
	}
	if optional && at == len(words) {
		link, _ := prose.Line("for")
		return slices.Concat(words, link, topic)
	}
	rest := words[at:]
	if len(rest) > 0 && rest[0].Is(lex.Pronoun) {
		rest = rest[1:]
	}
	return slices.Concat(words[:at], topic, rest)
}

// gap is where clause i lacks its topic, or -1. optional says that the clause could do without.
func (f *finder) gap(i int) (at int, optional bool) {
	c := &f.Clauses[i]
	words, order := c.Words, c.Order()
	index := func(is func(w prose.Word) bool) int { return slices.IndexFunc(words, is) }
	first := index(func(w prose.Word) bool { return w.Is(lex.Content) && !w.Kind.Has(lex.Light|lex.Vague) })
	pronoun := index(func(w prose.Word) bool { return w.Is(lex.Pronoun) })
	noun := index(func(w prose.Word) bool { return w.Is(lex.Nominal) })
	link := index(func(w prose.Word) bool { return w.Is(lex.Link) })
	subjects := 0
	for n, w := range words {
		compound := n > 0 && specific(&w) && specific(&words[n-1]) && !w.Kind.Has(lex.Trouble) && !isSubject(words[n-1]) && !f.Language.Asian
		if isSubject(w) && !w.Is(lex.Number) || compound || n > 0 && words[n-1].Is(lex.Link) && w.Is(lex.Verb) && w.Kind.Has(lex.Task) {
			subjects++
		}
	}
	switch {
	case first < 0:
		return len(words), false
	case f.Language.Asian:
		if words[first].Kind.Has(lex.Bound) || subjects == 0 {
			return first, false
		}
		if subjects == 1 && (order == first || words[first].Is(lex.Verb)) && !slices.ContainsFunc(words, func(w prose.Word) bool { return w.Kind.Has(lex.Common) }) {
			return first, true
		}
	case pronoun >= 0 && (order < 0 && pronoun < first || order >= 0 && pronoun == order+1):
		return pronoun, false
	case order >= 0 && link == order+1 && words[order].Kind.Has(lex.Bound) && words[link].Key != "from":
		return link, false // "upgrade to 5.1"
	case subjects == 0 && noun < 0:
		return len(words), false
	case subjects == 0 && (i > 0 || len(f.Pasted) > 0 || words[len(words)-1].Kind.Has(lex.Trouble|lex.Idle)):
		return noun, false
	case subjects == 0 && words[noun].Kind.Has(lex.Plain):
		return noun, true
	case order >= 0 && words[order].Kind.Has(lex.General) && noun >= 0 && f.scoped(i) && (noun+1 == len(words) || !words[noun+1].Is(lex.Nominal)):
		return noun, false
	case order >= 0 && subjects == 1 && noun == len(words)-1 && link < 0 && f.Language.Tag == "en":
		return len(words), true
	}
	return -1, false
}

// scoped reports whether clause i follows a bare file name or "podcast feed:", which says where the work is.
func (f *finder) scoped(i int) bool {
	if i == 0 {
		return false
	}
	before := f.Clauses[i-1].Words
	last := before[len(before)-1]
	return (last.Cited || last.Pause == prose.Colon) && len(before) <= 3 && !prose.IsTicket(last.Text) &&
		!slices.ContainsFunc(before, func(w prose.Word) bool { return !w.Is(lex.Noun) })
}

// topic is the noun phrase that clause i most likely refers to, from an earlier clause only or from any.
func (f *finder) topic(i int, earlier bool) (best []prose.Word, top float32) {
	for n := range f.Clauses {
		c := &f.Clauses[n]
		if n == i || n > i && earlier || c.Cues.Has(lex.Aside|lex.Setting) {
			continue
		}
		bonus := f.nearness(n, i)
		for start, end := range nounPhrases(c.Words) {
			score, _ := f.substance(c.Words[start:end])
			switch before := c.Words[max(start-1, 0)]; {
			case c.Words[start].Cited && n < i:
				score++
			case before.Is(lex.Link), start > 1 && before.Is(lex.Determiner) && c.Words[start-2].Is(lex.Link|lex.Copula):
				score -= 0.5 // a place or a description
			}
			if best == nil || score+bonus > top {
				best, top = c.Words[start:end], score+bonus
			}
			bonus -= 0.3
		}
	}
	if subject := pastedSubject(f.Document); len(subject) > 0 && top < 2.5 {
		return subject, 0
	}
	best = slices.Clone(best)
	for n := range best {
		best[n].Pause = 0
	}
	return best, top
}

// nearness is how likely clause n is to hold what clause i refers to.
func (f *finder) nearness(n, i int) float32 {
	near := 0.6 - 0.12*float32(min(max(n-i, i-n), 8))
	if _, trouble := f.substance(f.Clauses[n].Words); trouble {
		near += 0.6
	}
	if f.Clauses[n].Cues.Has(lex.Minor) {
		near -= 1.3
	}
	switch {
	case n > i:
		near--
	case n == i-1 && f.scoped(i):
		near += 2
	case n == 0:
		near += 0.3
	}
	return near
}

// nounPhrases yields the bounds of each run of nouns that has a specific one in it.
func nounPhrases(words []prose.Word) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start, end := 0, 0; start < len(words); start = end + 1 {
			telling := false
			for end = start; end < len(words) && inNounPhrase(words, start, end); end++ {
				telling = telling || words[end].Is(lex.Noun) && specific(&words[end]) && !words[end].Kind.Has(lex.Process|lex.Idle)
			}
			if telling && !yield(start, end) {
				return
			}
		}
	}
}

// inNounPhrase reports whether word i goes on the phrase that begins at start. An adjective may only open one.
func inNounPhrase(words []prose.Word, start, i int) bool {
	w := &words[i]
	return !w.Kind.Has(lex.Vague) && !prose.IsTicket(w.Text) && (w.Is(lex.Noun) || i > start && w.Is(lex.Number) && w.Cited || i == start && w.Is(lex.Adjective) && !w.Kind.Has(lex.Trouble|lex.FormEd))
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
