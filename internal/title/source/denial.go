package source

import (
	"slices"
	"strings"

	lex "earmark/internal/title/lexicon"
)

// guardReach is how many content words a guard such as "without" holds on to.
const guardReach = 3

// denies knows a negation, and 不要 and 别, which are listed for opening an aside.
func (t *Token) denies() bool {
	return t.Is(lex.Negation) || t.Is(lex.Aside) && strings.ContainsAny(t.Key, "不别別")
}

// setGuards ties each word to a listed one that turns its meaning: "!without" the words after it, "pas!" the verb before it.
func (s *Source) setGuards() {
	for i := range s.Tokens {
		s.Tokens[i].guard = -1
	}
	for i := range s.Tokens {
		switch t := &s.Tokens[i]; {
		case t.zone != inWriting || !t.Kind.Has(lex.Link|lex.Break|lex.Aside|lex.Negation|lex.Task):
		case s.Language.Listed("!"+t.Key).Kind != 0:
			s.guardPhrase(i)
		case s.Language.Listed(t.Key+"!").Kind != 0:
			s.guardVerb(i)
		}
	}
}

func (s *Source) guardPhrase(guard int) {
	g := &s.Tokens[guard]
	for i := guard + 1; i < len(s.Tokens); i++ {
		t := &s.Tokens[i]
		if t.run != g.run || t.contentBefore-s.Tokens[guard+1].contentBefore >= guardReach {
			return
		}
		if t.Is(lex.Content) {
			t.guard = guard
		}
	}
}

func (s *Source) guardVerb(guard int) {
	for i := guard - 1; i >= 0 && s.Tokens[i].Sentence == s.Tokens[guard].Sentence; i-- {
		if t := &s.Tokens[i]; t.Is(lex.Verb) || t.Kind.Has(lex.Task) {
			t.guard = guard
			return
		}
		if s.Tokens[i].place == 0 {
			return
		}
	}
}

// Guard is the token that a name needs if it takes token i, or -1.
func (s *Source) Guard(i int) int { return s.Tokens[i].guard }

// Opens reports whether a name could start on c. Of the words that bind, only a prohibition can: 不要 or 禁止.
func (s *Source) Opens(c *Choice) bool {
	if !c.Binds || c.Form != Whole {
		return !c.Binds
	}
	next := c.Token + 1
	return s.Tokens[c.Token].denies() || s.Language.Unspaced && next < len(s.Tokens) && s.Guard(next) == c.Token
}

// Reverses reports whether c would say the opposite of the prompt: "saved" of "data is not saved" without its "not",
// or "logs" after the "delete" of "delete all except the logs".
func (s *Source) Reverses(name Name, c *Choice) bool {
	if c.Form == Added {
		return false
	}
	t := &s.Tokens[c.Token]
	lacks := func(token int) bool { return token >= 0 && token < c.Token && !name.has(token) }
	actsOnIt := func(kept *Choice) bool {
		return kept.Token < t.guard && s.Tokens[kept.Token].Is(lex.Verb) && s.Tokens[kept.Token].Sentence == t.Sentence
	}
	acts := t.Is(lex.Verb) || t.Kind.Has(lex.FormIng) || s.Language.Unspaced && t.Kind.Has(lex.Task|lex.MostlyVerb)
	return t.Is(lex.Verb|lex.Adjective) && lacks(t.negation) || lacks(t.guard) && (acts || slices.ContainsFunc(name, actsOnIt))
}

// Ends reports whether a name could end here: whole, and with the "pas" of its "marche pas".
func (s *Source) Ends(name Name) bool {
	denied := false
	for _, c := range name {
		if c.Form == Added || s.Guard(c.Token) < c.Token {
			continue
		}
		if !name.has(s.Guard(c.Token)) {
			return false
		}
		denied = denied || name[len(name)-1].Token == s.Guard(c.Token)
	}
	return denied || name.whole()
}

func (name Name) has(token int) bool {
	return slices.ContainsFunc(name, func(kept *Choice) bool { return kept.Token == token })
}
