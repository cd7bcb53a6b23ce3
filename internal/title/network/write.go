package network

import (
	"slices"

	"github.com/viterin/vek/vek32"

	"earmark/internal/title/source"
)

// A Writer gives the chances of a name's next word among some choices.
type Writer struct {
	*Reading
	// vectors describes each choice; traits is what of that answers a query, and effects what it does to a name that takes it.
	vectors, traits matrix
	effects         [][]float32
	query           []float32
}

// Writer prepares to write names from the given choices.
func (r *Reading) Writer(choices []source.Choice) *Writer {
	w := &Writer{
		Reading: r, vectors: newMatrix(len(choices), r.tokens.columns), traits: newMatrix(len(choices), r.weights.choice.columns),
		effects: make([][]float32, len(choices)), query: make([]float32, r.weights.query.columns),
	}
	features := make([]source.Feature, 0, 16)
	for i := range choices {
		c, vector := &choices[i], w.vectors.row(i)
		if c.Form != source.Added {
			copy(vector, r.tokens.row(c.Token))
		}
		r.addFeatures(vector, c.Features(features))
		if word := c.Key(); word != "" {
			r.addWord(vector, r.weights.choiceWord, word)
		}
		r.weights.choice.apply(w.traits.row(i), vector)
	}
	return w
}

// Kind is what a name is for.
type Kind int

// The kinds.
const (
	Title Kind = iota
	Label
)

// State is the network's view of a name so far.
type State struct {
	// Room is the columns that are left.
	Room  int
	kind  Kind
	words int
	// told sums up the prompt, the width and the words taken, and now adds the latest step to that.
	told, now []float32
}

// Start is the state of an empty name.
func (w *Writer) Start(kind Kind, width int) State {
	s := State{Room: width, kind: kind, told: w.weights.start.times(w.subject)}
	add(s.told, w.weights.kind.row(int(kind)))
	add(s.told, w.weights.width.row(roomStep(width)))
	s.now = make([]float32, len(s.told))
	return w.settled(s)
}

// After is the state once a choice is taken.
func (w *Writer) After(before State, choice int, step source.Step) State {
	if w.effects[choice] == nil {
		w.effects[choice] = w.weights.chosen.times(w.vectors.row(choice))
	}
	n := len(before.told)
	both := slices.Clone(w.effects[choice])
	s := State{Room: before.Room - step.Width, kind: before.kind, words: before.words + 1, now: both[:n], told: both[n:]}
	add(s.told, before.told)
	add(s.now, w.weights.recurrent.apply(w.query, before.now))
	for _, f := range step.Features {
		add(s.now, w.weights.step.row(int(f)))
	}
	return w.settled(s)
}

func (w *Writer) settled(s State) State {
	add(s.now, s.told)
	add(s.now, w.weights.room.row(int(s.kind)*roomSteps+roomStep(s.Room)))
	add(s.now, w.weights.place.row(min(s.words, 3)))
	rectify(s.now)
	return s
}

// Traits and queries share a layout: a part that they multiply, a score for each feature of a step
// and for each step of room left after it, and two more: a choice's by kind, or a query's for ending the name.
const (
	bySteps = byRoom - source.StepFeatures
	byRoom  = byEnd - roomSteps
	byEnd   = 128 - 2
)

// Chances appends the chance of each of the given steps, and last of ending the name.
func (w *Writer) Chances(chances []float32, s State, choices []int, steps []source.Step) []float32 {
	query := w.weights.query.apply(w.query, s.now)
	for i, choice := range choices {
		traits, room := w.traits.row(choice), byRoom+roomStep(s.Room-steps[i].Width)
		score := vek32.Dot(query[:bySteps], traits[:bySteps]) + query[room] + traits[room] + traits[byEnd+int(s.kind)]
		for _, f := range steps[i].Features {
			score += query[bySteps+int(f)] + traits[bySteps+int(f)]
		}
		chances = append(chances, score)
	}
	if chances = append(chances, query[byEnd]); s.words == 0 {
		chances[len(chances)-1] = -1e4
	}
	softmax(chances)
	return chances
}

// roomStepOf has a letter for each number of columns. The steps widen, since a column matters less among many.
const (
	roomStepOf = "abcdefghijjkkllmmmnnnoooopppp" + "qqqqqqqq" + "rrrrrrrrrrrr" + "s"
	roomSteps  = 19
)

func roomStep(columns int) int { return int(roomStepOf[min(columns, len(roomStepOf)-1)] - 'a') }
