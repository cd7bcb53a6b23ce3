// Package network runs the small neural network that picks a name's words from a prompt.
// ../train makes its weights, and describes it.
package network

import (
	_ "embed"
	"sync"

	"earmark/internal/title/packed"
)

//go:embed weights.bin
var weightsFile string

// weights holds the matrices in the order of the file, under the names that train.py gives them.
type weights struct {
	features, word                                          matrix
	onward, backward, mix, sentence, gist, heads            matrix
	choiceWord, choice, chosen                              matrix
	start, kind, width, room, place, step, recurrent, query matrix
}

// The file opens with the rows and columns of each matrix, and their values follow.
var loaded = sync.OnceValue(func() *weights {
	w := &weights{}
	all := []*matrix{
		&w.features, &w.word, &w.onward, &w.backward, &w.mix, &w.sentence, &w.gist, &w.heads, &w.choiceWord, &w.choice, &w.chosen,
		&w.start, &w.kind, &w.width, &w.room, &w.place, &w.step, &w.recurrent, &w.query,
	}
	shapes, values := packed.Numbers[uint32](weightsFile), packed.Numbers[float32](weightsFile)[2*len(all):]
	for i, m := range all {
		size := shapes[2*i] * shapes[2*i+1]
		*m, values = matrix{values[:size], int(shapes[2*i+1])}, values[size:]
	}
	return w
})
