package phrase

import (
	"slices"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/network"
	"earmark/internal/title/prose"
	"earmark/internal/title/source"
)

// What a word adds to a draft's score. The network only imitates, and these lean it towards the names that readers keep.
const (
	keyInTitle, keyInLabel = 6, 7 // times the word's chance to be a key
	openingVerb            = 0.6
	openingTicket          = 2
	pieceShare             = 0.7 // of the above, for the first piece of a word
	morePieces             = 1   // the more of an identifier, the better it is known
	backwards              = -0.8
	clumsy                 = -1.5 // a slip, "get rid of" for "remove", or a piece of a short word
	unsound                = -2.5
)

const shortWord = len("ValueError")

func (p Phrase) bonus(kind network.Kind, name source.Name, c *source.Choice) float32 {
	var last *source.Choice
	if len(name) > 0 {
		last = name[len(name)-1]
	}
	switch {
	case name.Repeats(c):
		return unsound
	case c.Form == source.Added:
		return 0
	case last != nil && last.Token == c.Token:
		return morePieces
	}
	t, bonus := &p.source.Tokens[c.Token], keyInTitle*p.key(c)
	switch {
	case kind == network.Label:
		bonus = keyInLabel * p.key(c)
	case last == nil && t.Order && t.Kind.Has(lex.Task):
		bonus += openingVerb
	case last == nil && prose.IsTicket(c.Text):
		bonus += openingTicket
	}
	if c.Form == source.Piece {
		bonus *= pieceShare
	}
	if last != nil && last.Form != source.Added {
		if last.Token > c.Token {
			bonus += backwards
		}
		// In "replace A with B", the order and the link are the meaning.
		isLink := func(t source.Token) bool { return t.Is(lex.Link) && (t.Kind.Has(lex.Bound) || t.Key == "with") }
		if name[0].Kind.Has(lex.Bound) && len(name) > 1 && (last.Token > c.Token || slices.ContainsFunc(p.source.Tokens[last.Token+1:c.Token], isLink)) {
			bonus += unsound
		}
	}
	if t.Mistyped || c.Form == source.Typed && len(c.Text) > len(t.Text) || c.Form == source.Piece && len(t.Text) <= shortWord {
		bonus += clumsy
	}
	return bonus
}
