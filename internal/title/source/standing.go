package source

import (
	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// standing is how a sentence stands among the others, which a network that reads word by word cannot see from afar.
type standing uint16

const (
	asks standing = 1 << iota
	firstAsk
	lastAsk
	beforeFirstAsk
	afterLastAsk
	manyAsks
	opensLine
	endsLine
	inFirstParagraph
	inLastParagraph
	standings = iota
)

func isAsk(c *prose.Clause) bool {
	return (c.Cues.Has(lex.Request|lex.Wish|lex.Question|lex.Goal) || c.Order() >= 0) && !c.Cues.Has(lex.Aside|lex.Setting) && !c.Reported
}

// standingsOf gives the standing of each clause's sentence.
func standingsOf(clauses []prose.Clause) []standing {
	if len(clauses) == 0 {
		return nil
	}
	opening, closing := &clauses[0], &clauses[len(clauses)-1]
	sentences := make([]standing, closing.Sentence+1)
	first, last, count := -1, -1, 0
	for i := range clauses {
		c := &clauses[i]
		s := &sentences[c.Sentence]
		if isAsk(c) && *s&asks == 0 {
			if *s, last, count = *s|asks, c.Sentence, count+1; first < 0 {
				first = c.Sentence
			}
		}
		s.set(opensLine, c == opening || clauses[i-1].Line != c.Line)
		s.set(endsLine, c == closing || clauses[i+1].Line != c.Line)
		s.set(inFirstParagraph, c.Paragraph == opening.Paragraph && c.Paragraph != closing.Paragraph)
		s.set(inLastParagraph, c.Paragraph != opening.Paragraph && c.Paragraph == closing.Paragraph)
	}
	all := make([]standing, len(clauses))
	for i := range clauses {
		at, s := clauses[i].Sentence, &all[i]
		*s = sentences[at]
		s.set(firstAsk, at == first)
		s.set(lastAsk, at == last)
		s.set(beforeFirstAsk, at < first)
		s.set(afterLastAsk, at > last && count > 0)
		s.set(manyAsks, count > 2)
	}
	return all
}

func (s *standing) set(bit standing, on bool) {
	if on {
		*s |= bit
	}
}
