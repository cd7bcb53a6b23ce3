package lexicon

import "strings"

// Respelled is the English word that an unknown one is a typing slip of, or "".
// It leaves short words and both ends alone, since that is where names differ from words.
func Respelled(word string) string {
	const shortestSwapped, shortest, longest = 4, 6, 16
	if len(word) < shortestSwapped || len(word) > longest || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" || hasVector(word) {
		return ""
	}
	var meant string
	var best float32
	try := func(head, middle, tail string) {
		if !hasVector(head + middle + tail) {
			return
		}
		if e := For("en").Lookup(head + middle + tail); e.Kind.Has(Known) && (meant == "" || e.Commonness > best) {
			meant, best = head+middle+tail, e.Commonness
		}
	}
	for i := 1; i+1 < len(word); i++ {
		try(word[:i], word[i+1:i+2]+word[i:i+1], word[i+2:])
	}
	if meant != "" || len(word) < shortest {
		return meant
	}
	for i := 1; i < len(word); i++ {
		try(word[:i], word[i-1:i], word[i:])
		for _, lost := range [...]string{"a", "e", "i", "o", "u", "n", "r", "c", "h"} {
			try(word[:i], lost, word[i:])
		}
		if i+1 < len(word) && (len(word) > shortest+1 || word[i] == word[i-1]) {
			try(word[:i], "", word[i+1:])
		}
	}
	return meant
}
