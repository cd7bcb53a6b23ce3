package phrase

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// never is the cost of what would not read as a phrase.
const never = 100

// widest bounds the search; no name is better for being wider.
const widest = 120

// A cutter prices the ways to leave words out of a phrase.
type cutter struct {
	Phrase
	// terse allows key words side by side with no link, as in a label.
	terse bool
	// opens and closes forbid leaving out the first and the last term.
	opens, closes bool
	// lenient forgives much of what reads badly, for a name that would otherwise say too little.
	lenient bool
}

// charged is what the cost of a join takes from a name's value.
func (c cutter) charged(cost float32) float32 {
	if c.lenient && cost < never {
		return cost*0.6 - price
	}
	return cost
}

// best picks the terms of most value that fit the width and still read well.
// It is a knapsack over (last term kept, width used), with a cost for each pair of neighbours.
func (c cutter) best(width int) (Phrase, float32) {
	type cell struct {
		score     float32
		from, was int16 // the term before, and the width up to it
		reached   bool
	}
	width = max(min(width, widest), 0)
	c.Phrase = c.split(width)
	n, row := len(c.terms), width+1
	cells := make([]cell, n*row)
	top, end := float32(math.Inf(-1)), -1
	for j := range c.terms {
		t := &c.terms[j]
		offer := func(used int, score float32, from, was int) {
			if at := &cells[j*row+used]; !at.reached || score > at.score {
				*at = cell{score, int16(from), int16(was), true}
			}
		}
		if cost := c.startCost(j); t.width <= width && cost < never {
			offer(t.width, t.value-cost, -1, 0)
		}
		for i := range j {
			cost := c.charged(c.joinCost(i, j))
			if cost >= never {
				continue
			}
			step := len(c.space(&c.terms[i], t)) + t.width
			for used := 0; used+step <= width; used++ {
				if before := cells[i*row+used]; before.reached {
					offer(used+step, before.score+t.value-cost, i, used)
				}
			}
		}
		cost := c.endCost(j)
		for used, at := range cells[j*row : (j+1)*row] {
			if at.reached && cost < never && at.score-cost > top {
				top, end = at.score-cost, j*row+used
			}
		}
	}
	kept := Phrase{language: c.language}
	for ; end >= 0; end = int(cells[end].from)*row + int(cells[end].was) {
		kept.terms = append(kept.terms, c.terms[end/row])
	}
	slices.Reverse(kept.terms)
	return kept, top
}

// split lets a file name lose its extension, and breaks up words that are too wide to keep whole.
func (p Phrase) split(width int) Phrase {
	out := Phrase{terms: make([]term, 0, len(p.terms)+2), language: p.language}
	for _, t := range p.terms {
		extension := ""
		if t.Identifier && !t.Kind.Has(lex.Name) && !t.fragment {
			extension = prose.Extension(t.Text)
		}
		if extension != "" {
			t.Text, t.width = t.Text[:len(t.Text)-len(extension)-1], t.width-len(extension)-1
		}
		if out.terms = append(out.terms, t); t.width > width {
			out.terms = append(out.terms[:len(out.terms)-1], t.fragments()...)
		}
		if extension != "" {
			t.Text, t.width, t.value, t.fragment, t.glue, t.Kind = extension, len(extension), 0.3, true, ".", lex.Plain|lex.Bound
			if len(Parts(out.last().Text)) == 1 {
				t.value = 0.7 // "deploy.sh" is a file, "deploy" is not
			}
			out.terms = append(out.terms, t)
		}
	}
	return out
}

// fragments splits a term at its separators and inner capitals, and shares its value among the parts.
func (t term) fragments() []term {
	var parts []term
	var total float32
	rest := t.Text
	for _, text := range Parts(t.Text) {
		at := strings.Index(rest, text)
		part := t
		part.Text, part.width, part.fragment, part.glue = text, displaywidth.String(text), len(parts) > 0, rest[:at]
		part.Entry = lex.For("en").Lookup(strings.ToLower(text))
		part.value = 1 + float32(min(len(text), 8))/4
		if part.Kind.Has(lex.Function|lex.Plain|lex.Light|lex.General|lex.Idle) || len(text) < 3 {
			part.value = -0.05
			part.Kind |= lex.Plain
		}
		part.Identifier = t.Identifier && (!part.Kind.Has(lex.Known) || !strings.Contains(t.Text, " "))
		if part.isDoer() && len(parts) > 0 || part.Kind.Has(lex.MostlyVerb) && len(parts) == 0 {
			part.value /= 2 // of recalculateQuota and ConflictResolver, the other word tells more
		}
		parts, rest, total = append(parts, part), rest[at+len(text):], total+max(part.value, 0)
	}
	for i := range parts {
		parts[i].value *= 1.2 * t.value / max(total, 1)
	}
	return parts
}

// Parts splits an identifier such as getUserID or rate-limit into its words.
func Parts(identifier string) []string {
	var parts []string
	for field := range strings.FieldsFuncSeq(identifier, func(r rune) bool { return r < 0x80 && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		start, wasLower := 0, false
		for at, r := range field {
			if wasLower && unicode.IsUpper(r) && at-start > 1 {
				parts, start = append(parts, field[start:at]), at
			}
			wasLower = unicode.IsLower(r)
		}
		parts = append(parts, field[start:])
	}
	return parts
}
