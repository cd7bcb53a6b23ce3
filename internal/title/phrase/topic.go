package phrase

import (
	"iter"
	"slices"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// completed gives clause i with the topic that it leaves unsaid: "make it smaller", "add tests".
func (f *finder) completed(i int) []prose.Word {
	if words, ok := plainOrder(&f.Clauses[i]); ok {
		return words
	}
	words := f.Clauses[i].Words
	at, optional := f.gap(i)
	if at < 0 || f.Clauses[i].Title && len(words) > 2 {
		return words
	}
	topic, score := f.topic(i, optional && (at == len(words) || !words[at].Kind.Has(lex.Plain) || f.Clauses[i].Order() < 0))
	// "The login redirects. Fix the redirect" needs the login, and the redirect only once.
	topic = slices.DeleteFunc(slices.Clone(topic), func(w prose.Word) bool {
		return slices.ContainsFunc(words, func(said prose.Word) bool { return said.Is(lex.Noun) && Stem(said.Key) == Stem(w.Key) })
	})
	if len(topic) == 0 || optional && (score < 2.2 || at == len(words) && score < 3) {
		return words
	}
	if optional && at == len(words) {
		link, _ := prose.Line("for")
		return slices.Concat(words, link, topic)
	}
	rest := words[at:]
	if len(rest) > 1 && rest[1].Kind.Has(lex.Name) && topic[0].Kind.Has(lex.Name) && rest[0].Is(lex.Link) {
		topic = topic[:1] // "move [Firebase] to Supabase"
	}
	if len(rest) > 0 && rest[0].Is(lex.Pronoun|lex.Break) {
		rest = rest[1:]
	}
	return slices.Concat(words[:at], topic, rest)
}

// gap is where clause i lacks its topic, or -1. optional says that the clause could do without.
func (f *finder) gap(i int) (at int, optional bool) {
	words, order := f.Clauses[i].Words, f.Clauses[i].Order()
	index := func(parts lex.Kind) int {
		return slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(parts) })
	}
	first := slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(lex.Content) && !w.Kind.Has(lex.Light|lex.Vague) })
	pronoun, noun, link := index(lex.Pronoun), index(lex.Nominal), index(lex.Link)
	subjects := f.countSubjects(words)
	switch {
	case first < 0:
		return len(words), false
	case order < 0 && i > 0 && words[0].Is(lex.Auxiliary) && words[0].Kind.Has(lex.Wish):
		return 0, f.Language.Asian // "[prices] should be formatted"
	case order < 0 && i > 0 && words[first-min(first, 2)].Is(lex.Negation) && link == first-1 && !f.Language.Asian:
		return 0, false // "but not on Android"
	case order < 0 && i > 0 && words[0].Is(lex.Break) && words[first].Is(lex.Verb) && words[first].Kind.Has(lex.FormS) && index(lex.Pronoun|lex.Person) < 0:
		return 0, false // "and then jumps back"
	case f.Language.Asian:
		return asianGap(words, first, subjects)
	case pronoun >= 0 && order < 0 && subjects > 0 && f.Clauses[i].Cues.Has(lex.Request):
	case pronoun >= 0 && (order < 0 && pronoun < first || order >= 0 && pronoun == order+1):
		return pronoun, false
	case order >= 0 && link == order+1 && words[order].Kind.Has(lex.Bound) && words[link].Key != "from":
		return link, false // "upgrade to 5.1"
	case noun < 0 && subjects == 0:
		return len(words), false
	case noun < 0:
	case subjects == 0 && (i > 0 || len(f.Pasted) > 0 || words[len(words)-1].Kind.Has(lex.Trouble|lex.Idle)):
		return noun, false // "add tests"
	case subjects == 0 && words[noun].Kind.Has(lex.Plain):
		return noun, true // "review the files"
	case order >= 0 && words[order].Kind.Has(lex.General) && f.scoped(i) && !words[noun].Kind.Has(lex.Plain) &&
		(noun+1 == len(words) || !words[noun+1].Is(lex.Nominal) || noun+2 == len(words) && words[noun].Is(lex.Adjective) && words[order].Kind.Has(lex.Owner)):
		return noun, false // "@picker.tsx add presets"
	case order < 0 && i > 0 && noun == first && subjects < 2 && len(words) < 5 && f.Clauses[i].Cues.Has(lex.Question):
		return noun, true // "is this bloat?"
	case order >= 0 && words[order].Kind.Has(lex.General) && subjects == 1 && noun == len(words)-1 && link < 0 && f.Language.Tag == "en":
		return len(words), true // "add a healthcheck [for Postgres]"
	}
	return -1, false
}

// asianGap is gap for the languages that leave a topic out with no pronoun in its place. It goes first.
func asianGap(words []prose.Word, first, subjects int) (at int, optional bool) {
	content := slices.DeleteFunc(slices.Clone(words), func(w prose.Word) bool { return !w.Is(lex.Content) })
	named := slices.ContainsFunc(content, func(w prose.Word) bool { return w.Identifier })
	switch short := len(content) < 4; {
	case words[first].Order && words[first].Kind.Has(lex.Bound), short && subjects == 0:
		return 0, false
	case short && subjects == 1 && !named && words[first].Is(lex.Verb) && !words[len(words)-1].Kind.Has(lex.Plain):
		return 0, true
	}
	return -1, false
}

// countSubjects counts what a clause has to say of its own: subjects, compounds of common words, and verbs after "to" or "that".
func (f *finder) countSubjects(words []prose.Word) int {
	n := 0
	for i, w := range words {
		before := &words[max(i-1, 0)]
		compound := i > 0 && specific(&w) && specific(before) && !isSubject(*before) && !w.Kind.Has(lex.Trouble) && !f.Language.Asian
		if isSubject(w) && !w.Is(lex.Number) || compound || before.Is(lex.Link) && w.Is(lex.Verb) && worth(&w) > 1.5 {
			n++
		}
	}
	return n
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
	// "Fix it" means the subject of a clause before; "add it" and "design it" mean what was named last.
	order := f.Clauses[i].Order()
	wantsNew := order >= 0 && f.Clauses[i].Words[order].Kind.Has(lex.Owner)
	for n := range f.Clauses {
		c := &f.Clauses[n]
		if n == i || n > i && earlier || c.Cues.Has(lex.Aside|lex.Setting) {
			continue
		}
		bonus := f.nearness(n, i)
		if n == i-1 && wantsNew {
			bonus += 0.8
		}
		for start, end := range nounPhrases(c.Words) {
			score, _ := f.substance(c.Words[start:end])
			if slices.ContainsFunc(c.Words[start:end], func(w prose.Word) bool { return w.Kind.Has(lex.Known) && w.Commonness == 0 }) {
				score += 0.4 // a listed subject of work
			}
			switch before := c.Words[max(start-1, 0)]; {
			case c.Words[start].Cited && n < i:
				score++
			case wantsNew:
			case before.Is(lex.Link), start > 1 && before.Is(lex.Determiner) && c.Words[start-2].Is(lex.Link|lex.Copula):
				score -= 0.5 // a place or a description
			}
			if best == nil || score+bonus > top {
				best, top = c.Words[start:end], score+bonus
			}
			if bonus -= 0.3; wantsNew {
				bonus += 0.9
			}
		}
	}
	if top < 2.2 && len(f.failure) == 0 {
		if subject := pastedSubject(f.Document); len(subject) > 0 {
			return subject, 0
		}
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
	case n == f.opening && !f.Language.Asian:
		near += 0.7
	case n == 0:
		near += 0.3
	}
	return near
}

// nounPhrases yields the bounds of each run of nouns that has a specific one in it.
func nounPhrases(words []prose.Word) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(words); start++ {
			telling, end := false, start
			for ; end < len(words) && inNounPhrase(words, start, end); end++ {
				telling = telling || words[end].Is(lex.Noun) && specific(&words[end]) && !words[end].Kind.Has(lex.Process|lex.Idle)
			}
			if telling && !yield(start, end) {
				return
			}
			start = max(start, end-1)
		}
	}
}

// inNounPhrase reports whether word i goes on the phrase that begins at start.
func inNounPhrase(words []prose.Word, start, i int) bool {
	switch w := &words[i]; {
	case w.Kind.Has(lex.Vague) || prose.IsTicket(w.Text):
		return false
	case w.Is(lex.Number):
		return i > start && w.Cited
	case w.Is(lex.Adjective):
		return i == start && !w.Kind.Has(lex.Trouble|lex.FormEd)
	}
	return words[i].Is(lex.Noun)
}
