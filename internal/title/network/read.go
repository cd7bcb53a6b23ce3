package network

import (
	"github.com/viterin/vek/vek32"

	"earmark/internal/title/lexicon"
	"earmark/internal/title/source"
)

// Reading is what the network makes of a source's tokens, each in the light of all the others.
type Reading struct {
	// Keep is each token's chance to be in a name, and Key its chance to be a word that any good name has.
	Keep, Key []float32
	// Task is the chance that the text holds a task at all.
	Task float32

	weights *weights
	tokens  matrix
	// subject is the mean of the tokens that a name is likely to keep.
	subject []float32
	// vector and scratch are room for addWord.
	vector  lexicon.Vector
	scratch []float32
}

// Read takes a source with at least one token.
func Read(s *source.Source) *Reading {
	w, n := loaded(), len(s.Tokens)
	size := w.features.columns
	r := &Reading{weights: w, tokens: newMatrix(n, size), scratch: make([]float32, size)}
	s.Features(func(i int, features []source.Feature) {
		r.addFeatures(r.tokens.row(i), features)
		for word := range s.Tokens[i].Spellings {
			if r.addWord(r.tokens.row(i), w.word, word) {
				break
			}
		}
	})

	context := newMatrix(n, size)
	onward, backward := newMemory(w.onward), newMemory(w.backward)
	for i := range n {
		copy(context.row(i), onward.next(r.tokens.row(i)))
		copy(context.row(n - 1 - i)[size/2:], backward.next(r.tokens.row(n-1-i)))
	}
	add(r.tokens.values, context.values)

	// Each token is then set against the strongest signs in its sentence, in the whole prompt, and among its sentences.
	whole := vek32.Repeat(-1e4, 2*size)
	strongest, rivals := whole[:size], whole[size:]
	signs := newMatrix(s.Tokens[n-1].Sentence+1, size)
	vek32.Repeat_Into(signs.values, -1e4, len(signs.values))
	for i := range n {
		vek32.Maximum_Inplace(signs.row(s.Tokens[i].Sentence), w.mix.apply(context.row(i), r.tokens.row(i)))
	}
	for i := range s.Tokens[n-1].Sentence + 1 {
		vek32.Maximum_Inplace(strongest, signs.row(i))
		copy(signs.row(i), w.sentence.apply(r.scratch, signs.row(i)))
		vek32.Maximum_Inplace(rivals, signs.row(i))
	}
	gist := w.gist.times(whole)
	for i := range n {
		add(context.row(i), gist)
		add(context.row(i), signs.row(s.Tokens[i].Sentence))
	}
	rectify(context.values)
	add(r.tokens.values, context.values)

	head := func(row int, x []float32) float32 {
		return vek32.Dot(x, w.heads.row(row)[:size]) + w.heads.row(row)[size]
	}
	chances := make([]float32, 2*n+1)
	r.Keep, r.Key, chances[2*n] = chances[:n], chances[n:2*n], head(2, strongest)
	for i := range n {
		r.Keep[i], r.Key[i] = head(0, r.tokens.row(i)), head(1, r.tokens.row(i))
	}
	attention := vek32.Neg(r.Keep)
	softmax(attention)
	r.subject = r.tokens.times(attention)
	squash(chances)
	r.Task = chances[2*n]
	return r
}

func (r *Reading) addFeatures(sum []float32, features []source.Feature) {
	for _, f := range features {
		add(sum, r.weights.features.row(int(f)))
	}
}

// addWord adds what a word's vector says, and reports whether it has one.
func (r *Reading) addWord(sum []float32, through matrix, word string) bool {
	found := r.vector.Find(word)
	if found {
		add(sum, through.apply(r.scratch, r.vector[:]))
	}
	return found
}

// A memory is a long short-term memory layer, which reads the tokens in one direction.
type memory struct {
	weights matrix
	// input holds a token and then the last output.
	input, gates, cell []float32
}

func newMemory(weights matrix) memory {
	inputs := len(weights.values)/weights.columns - 1
	return memory{weights, make([]float32, inputs), make([]float32, weights.columns), make([]float32, weights.columns/4)}
}

func (m memory) next(token []float32) []float32 {
	n, output := len(m.cell), m.input[copy(m.input, token):]
	squash(m.weights.apply(m.gates, m.input))
	admit, retain, news, show := m.gates[:n], m.gates[n:2*n], m.gates[2*n:3*n], m.gates[3*n:]
	// The hyperbolic tangent of x is twice the logistic function of 2x, less one.
	for i := range m.cell {
		m.cell[i] = m.cell[i]*retain[i] + admit[i]*(2*news[i]-1)
		output[i] = -2 * m.cell[i]
	}
	squash(output)
	for i := range output {
		output[i] = show[i] * (2*output[i] - 1)
	}
	return output
}
