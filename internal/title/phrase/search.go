package phrase

import (
	"cmp"
	"math"
	"slices"

	"earmark/internal/title/network"
	"earmark/internal/title/source"
)

// These bound the search. Wider ones find no better names.
const (
	mostDrafts = 3
	// A draft is dropped when its score is this far below the leader's, or the best finished name's.
	behindLeader, behindFinished = 3, 1
	leastChance                  = 0.01
)

// A draft is a name in the making. Its score is the logarithm of its chance, with the bonuses of its words.
type draft struct {
	name  source.Name
	state network.State
	score float32
}

// A move adds one word to a draft.
type move struct {
	from, choice int
	step         source.Step
	score        float32
}

// search is a beam search for the best name of a width. It gives nil if none fits.
func (p Phrase) search(kind network.Kind, width int) (best source.Name) {
	var (
		top     = float32(math.Inf(-1))
		drafts  = []draft{{state: p.writer.Start(kind, width)}}
		moves   = make([]move, 0, 32)
		fitting = make([]int, 0, len(p.open))
		steps   = make([]source.Step, 0, len(p.open))
		chances = make([]float32, 0, len(p.open)+1)
	)
	for len(drafts) > 0 {
		moves = moves[:0]
		for from, d := range drafts {
			fitting, steps = fitting[:0], steps[:0]
			for _, i := range p.open {
				if p.choices[i].Width > d.state.Room || p.source.Reverses(d.name, &p.choices[i]) {
					continue
				}
				if step, ok := p.source.Next(d.name, &p.choices[i]); ok && step.Width <= d.state.Room {
					fitting, steps = append(fitting, i), append(steps, step)
				}
			}
			chances = p.writer.Chances(chances[:0], d.state, fitting, steps)
			if score := d.score + logOf(chances[len(fitting)]); score > top && p.source.Ends(d.name) {
				best, top = d.name, score
			}
			for n, i := range fitting {
				c := &p.choices[i]
				chance := max(chances[n], p.guardChance(d.name, c))
				if chance > leastChance && (len(d.name) > 0 || p.source.Opens(c)) {
					moves = append(moves, move{from, i, steps[n], d.score + logOf(chance) + p.bonus(kind, d.name, c)})
				}
			}
		}
		slices.SortFunc(moves, func(a, b move) int { return cmp.Compare(b.score, a.score) })
		next := make([]draft, 0, mostDrafts)
		for _, m := range moves[:min(len(moves), mostDrafts)] {
			if d := drafts[m.from]; m.score > top-behindFinished && m.score > moves[0].score-behindLeader {
				next = append(next, draft{append(slices.Clip(d.name), &p.choices[m.choice]), p.writer.After(d.state, m.choice, m.step), m.score})
			}
		}
		drafts = next
	}
	return best
}

func logOf(chance float32) float32 { return float32(math.Log(float64(chance))) }

// guardChance is the least chance of a word such as "without", which the network may take for filler though a name needs it.
func (p Phrase) guardChance(name source.Name, c *source.Choice) float32 {
	const likely = 0.5
	needsIt := func(kept *source.Choice) bool {
		return kept.Form != source.Added && p.source.Guard(kept.Token) == c.Token
	}
	switch {
	case c.Form != source.Whole:
		return 0
	case slices.ContainsFunc(name, needsIt):
		return likely
	case len(name) > 0 && name[len(name)-1].Token > c.Token:
		return 0
	}
	return likely * p.needed[c.Token]
}
