package phrase

import (
	"cmp"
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
	// failure words the pasted error, if there is one.
	failure []prose.Word
	// opening is the first clause that names a subject and is not about the user.
	opening int
}

func newFinder(d prose.Document) *finder {
	f := &finder{Document: d, mentions: map[string]int{}, failure: failure(d)}
	f.opening = slices.IndexFunc(d.Clauses, func(c prose.Clause) bool {
		personal := c.Cues.Has(lex.Background) && slices.ContainsFunc(c.Words, func(w prose.Word) bool { return w.Is(lex.Person) })
		return !personal && !c.Cues.Has(lex.Aside|lex.Setting) &&
			slices.ContainsFunc(c.Words, func(w prose.Word) bool { return isSubject(w) && w.Commonness < 0.45 })
	})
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
	words, at, score := f.bestClause()
	if len(f.failure) > 0 && (score < pastedScore || score < pastedScore+1 && !slices.ContainsFunc(words, isSubject)) {
		words = f.failure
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
	p.topics = f.topics(at)
	return p, slices.ContainsFunc(p.terms, func(t term) bool { return t.Is(lex.Content) })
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
			return !w.Kind.Has(lex.General|lex.Light|lex.Trouble) &&
				(w.Order && !w.Kind.Has(lex.Process) || w.Kind.Has(lex.Routine) || lex.IsAsian([]rune(w.Text)[0]) && !isOneLetter(w.Text))
		}
		return w.Is(lex.Noun) && !w.Kind.Has(lex.Vague) && !isOneLetter(w.Text) ||
			w.Is(lex.Adjective) && w.Kind.Has(lex.Noun) && !w.Kind.Has(lex.Vague|lex.Trouble|lex.Idle) && len(c.Words) > 1
	})
}

// bestClause gives the words of the likeliest task, and its clause. Between close rivals, the one that makes a better name wins.
func (f *finder) bestClause() (words []prose.Word, at int, score float32) {
	const rivals, margin, usualWidth = 4, 3, 28
	if len(f.Clauses) == 0 || !slices.ContainsFunc(f.Clauses, holdsTask) && len(f.Pasted) == 0 && len(f.Command) == 0 {
		return nil, 0, 0
	}
	scores, order := make([]float32, len(f.Clauses)), make([]int, len(f.Clauses))
	asked, requested := float32(0), false
	for i := range f.Clauses {
		s, isAsk := f.weigh(i)
		if f.Clauses[i].Title {
			asked = 0
		}
		if f.pointedAt(i) {
			s += 1.2
		}
		if f.Language.Asian && f.Clauses[i].Cues.Has(lex.Request) && !requested {
			asked = 0 // with no imperative to go by, an earlier ask was only a guess
		}
		requested = requested || isAsk && f.Clauses[i].Cues.Has(lex.Request|lex.Wish)
		// The first ask is the task; those after it are mostly its details.
		if scores[i], order[i] = s-asked, i; isAsk {
			asked = max(asked, min(s-3.4, 1.8))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	best := scores[order[0]]
	order = slices.DeleteFunc(order[:min(len(order), rivals)], func(i int) bool { return scores[i] < best-margin })
	var top float32
	for n, i := range order {
		if n > 0 && scores[i]+1.5 < top {
			break // no name is good enough to catch up
		}
		candidate, total := reworded(f.completed(i), f.Language), scores[i]
		if len(order) > 1 {
			kept, quality := draft(candidate, f.Language).worded(usualWidth)
			total += 0.3*min(max(quality, -5), 5) - kept.thinness()
		}
		if n == 0 || total > top {
			words, at, score, top = candidate, i, scores[i], total
		}
	}
	return words, at, score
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
	switch verb := slices.IndexFunc(command, func(w prose.Word) bool { return w.Kind.Has(lex.Task) }); {
	case !slices.ContainsFunc(words, isSubject):
		return append(command, words...)
	case verb >= 0 && f.Language.Tag == "en" && !slices.ContainsFunc(words, func(w prose.Word) bool { return w.Is(lex.Verb | lex.Copula | lex.Question) }):
		command[verb].Part, command[verb].Order = lex.Verb, true
		return append(command[verb:verb+1], words...)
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
