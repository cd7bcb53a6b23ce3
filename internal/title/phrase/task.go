package phrase

import (
	"slices"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// Task reads a prompt. ok is false when it asks for nothing that could be named.
func Task(d prose.Document) (p Phrase, ok bool) {
	worded, short := looksLikeTask(d)
	if !worded {
		return p, false
	}
	// Missing a task costs more than naming a greeting.
	const likelyEnough = 0.2
	p = Of(d)
	return p, !short || p.reading.Task > likelyEnough
}

// HasTask is Task's verdict, which for a long prompt takes no network.
func HasTask(d prose.Document) bool {
	worded, short := looksLikeTask(d)
	if worded && short {
		_, worded = Task(d)
	}
	return worded
}

// looksLikeTask reports whether a prompt has a word that could name a task, and whether it is short enough for small talk.
func looksLikeTask(d prose.Document) (worded, short bool) {
	const longestChat = 16
	if slices.ContainsFunc(d.Command, func(w prose.Word) bool { return w.Text != "" }) ||
		slices.ContainsFunc(d.Pasted, func(line string) bool { return slices.ContainsFunc(prose.Output(line), isSubject) }) {
		return true, false
	}
	words := 0
	for _, c := range d.Clauses {
		if words += len(c.Words); slices.ContainsFunc(c.Words, func(w prose.Word) bool { return w.Cited && w.Text != "" }) {
			words += longestChat // a path or an address is no small talk
		}
	}
	return slices.ContainsFunc(d.Clauses, holdsTask), words <= longestChat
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
