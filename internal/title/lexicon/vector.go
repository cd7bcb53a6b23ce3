package lexicon

import (
	_ "embed"

	"earmark/internal/title/packed"
)

// vectors has an index of words, and then their vectors at four bits a number. ../train makes it.
//
//go:embed compiled/vectors.bin
var vectors string

// Vector is what the network knows of a word's meaning.
type Vector [16]float32

// Find sets v to the vector of a word in lower case, if it has one.
func (v *Vector) Find(word string) bool {
	index, values := packed.CutIndex(vectors)
	at, found := index.Find(word)
	if found {
		for i, b := range []byte(values[at*len(v)/2:][:len(v)/2]) {
			v[2*i], v[2*i+1] = float32(b&15)/7.5-1, float32(b>>4)/7.5-1
		}
	}
	return found
}

func hasVector(word string) bool {
	index, _ := packed.CutIndex(vectors)
	_, found := index.Find(word)
	return found
}
