// Package packed reads embedded tables where they lie in the binary, so that no start pays for loading them.
// They are little-endian, as every supported processor is.
package packed

import (
	"hash/fnv"
	"unsafe"
)

// Numbers views data as numbers, which must not be changed.
func Numbers[T uint32 | uint64 | float32](data string) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(data))), len(data)/int(unsafe.Sizeof(T(0))))
}

// Index finds words by their hashes, which are in order. About one absent word in 100,000 passes for another.
type Index []uint32

// CutIndex reads the count and the hashes that open a table, and gives what follows them.
func CutIndex(table string) (index Index, rest string) {
	numbers := Numbers[uint32](table)
	return numbers[1:][:numbers[0]], table[4+4*numbers[0]:]
}

// Hash is 32-bit FNV-1a.
func Hash(word string) uint32 {
	hash := fnv.New32a()
	hash.Write(unsafe.Slice(unsafe.StringData(word), len(word)))
	return hash.Sum32()
}

// Find gives a word's place in the table, which must not be empty.
// Hashes are spread evenly, so two guesses land within a few places of it, and touch fewer pages than halving would.
func (index Index) Find(word string) (at int, found bool) {
	hash, last := Hash(word), len(index)-1
	for range 2 {
		at = min(max(at+int((int64(hash)-int64(index[at]))*int64(last)>>32), 0), last)
	}
	for at < last && index[at] < hash {
		at++
	}
	for at > 0 && index[at] > hash {
		at--
	}
	return at, index[at] == hash
}
