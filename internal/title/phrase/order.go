package phrase

import (
	"slices"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// plainOrder rewords an English order whose own verb only leads up to the work. ok is false for any other clause.
func plainOrder(c *prose.Clause) (_ []prose.Word, ok bool) {
	order := c.Order()
	if order < 0 || order+3 >= len(c.Words) {
		return nil, false
	}
	verb, rest := c.Words[order].Key, c.Words[order+1:]
	// The verb's object is rest[:end].
	end := 1 + slices.IndexFunc(rest[1:], func(w prose.Word) bool { return !w.Is(lex.Nominal) })
	if end == 0 || end+1 == len(rest) || !rest[0].Is(lex.Determiner|lex.Pronoun) {
		return nil, false
	}
	pronoun := end == 1 && rest[0].Is(lex.Pronoun)
	switch {
	case verb == "make" && pronoun && rest[end].Is(lex.Verb):
		return ordered(rest[end:]), true // "make it generate a list"
	case (verb == "use" && pronoun || verb == "teach") && rest[end].Key == "to" && rest[end+1].Is(lex.Verb) && end+2 < len(rest):
		return ordered(rest[end+1:]), true // "use it to add a layer", "teach the bot to assign roles"
	case verb == "give" && end > 1 && rest[end].Is(lex.Determiner) && !slices.ContainsFunc(rest[end+1:], func(w prose.Word) bool { return !w.Is(lex.Nominal | lex.Filler) }):
		// "Give the chart a legend" is "add a legend to the chart".
		add, _ := prose.Line("add it to")
		words := slices.Concat(add[:1], rest[end:], add[len(add)-1:], rest[:end])
		for i := range words {
			words[i].Pause = 0
		}
		return words, true
	}
	return nil, false
}

// ordered makes an order of words that open on a verb.
func ordered(words []prose.Word) []prose.Word {
	words = slices.Clone(words)
	words[0].Order = true
	return words
}
