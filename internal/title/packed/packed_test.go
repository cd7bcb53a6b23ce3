package packed

import (
	"slices"
	"strconv"
	"testing"
)

func TestFindAgreesWithAPlainSearch(t *testing.T) {
	t.Parallel()
	for _, size := range []int{1, 2, 7, 5000} {
		var index Index
		for n := range size {
			index = append(index, Hash(strconv.Itoa(n)))
		}
		slices.Sort(index)
		for n := range 2*size + 50 {
			word := strconv.Itoa(n)
			want, listed := slices.BinarySearch(index, Hash(word))
			if at, found := index.Find(word); found != listed || found && at != want {
				t.Fatalf("%q among %d gives %d, %v; want %d, %v", word, size, at, found, want, listed)
			}
		}
	}
}
