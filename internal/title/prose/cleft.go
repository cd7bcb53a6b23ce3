package prose

import (
	"slices"

	lex "earmark/internal/title/lexicon"
)

// longestLeadIn is the most words before the "is" of a sentence that only announces its point.
const longestLeadIn = 7

// announces reports whether word i is the "is" of "the idea is to ..." or "what would help is ...".
func (t *tagger) announces(i int) bool {
	w := &t.words[i]
	if t.language.Tag != "en" || w.Key != "is" && w.Key != "be" && w.Key != "was" || t.asked || t.ordered {
		return false
	}
	lead := slices.DeleteFunc(slices.Clone(t.words[t.start:i]), func(w Word) bool { return w.Is(lex.Filler | lex.Break) })
	if len(lead) < 2 || len(lead) > longestLeadIn {
		return false
	}
	if lead[0].Key == "what" {
		return w.Key != "be" && lead[1].Is(lex.Person|lex.Auxiliary) && !slices.ContainsFunc(t.words[i:], func(w Word) bool { return w.Pause == Query }) &&
			!slices.ContainsFunc(lead, func(w Word) bool { return w.Is(lex.Noun) && !w.Kind.Has(lex.Vague) })
	}
	head := lead[len(lead)-1]
	if head.Key == "would" {
		head = lead[len(lead)-2]
	}
	next, _ := t.next(i)
	return head.Is(lex.Noun) && (next.Key == "that" && next.Pause == 0 && t.words[len(t.words)-1].Pause != Query ||
		next.Key == "to" && head.Kind.Has(lex.Vague|lex.Goal|lex.Process|lex.Plain))
}

// startOver drops the words before i, and reads on as after a request, or as a statement after "is that".
func (t *tagger) startOver(i int) {
	for j := t.start; j < i; j++ {
		t.words[j].Part, t.words[j].Kind = lex.Filler, lex.Filler
	}
	kind := lex.Request
	if next, _ := t.next(i); next.Key == "that" {
		kind, next.Kind = lex.Filler, lex.Filler
	}
	t.words[i].Part, t.words[i].Kind = kind, kind
	t.last, t.clauseState = none(), clauseState{}
}

// proposes knows "a retry queue would help", which asks for its subject.
func (c *Clause) proposes() bool {
	first := slices.IndexFunc(c.Words, isSpoken)
	return first >= 0 && slices.Contains([]string{"a", "an", "some kind of", "some sort of"}, c.Words[first].Key) &&
		slices.ContainsFunc(c.Words, func(w Word) bool { return w.Key == "would" || w.Key == "might" || w.Key == "seems like" })
}
