package phrase

import (
	"strings"
	"unicode/utf8"

	lex "earmark/internal/title/lexicon"
)

// Stem cuts a word in lower case so that its forms agree: "migrating" and "migration" give "migrat".
// It needs no language, since a title and its prompt must be stemmed alike.
func Stem(word string) string {
	const shortest, longest = 3, 6
	first, size := utf8.DecodeRuneInString(word)
	if lex.IsAsian(first) || strings.ContainsAny(word, "0123456789") {
		return word
	}
	word = lex.Unaccented(word)
	if size > 1 {
		// Russian and its kin inflect with one or two letters, mostly vowels.
		letters := []rune(word)
		return strings.TrimRight(string(letters[:min(len(letters), longest-1)]), "аеийоуыьюя")
	}
	for _, ending := range [...]string{"'s", "ings", "ing", "ions", "ion", "ies", "ied", "ers", "er", "ed", "es", "ly", "s", "e", "y"} {
		if stem, found := strings.CutSuffix(word, ending); found && len(stem) >= shortest {
			word = stem
			break
		}
	}
	if n := len(word); n > shortest && word[n-1] == word[n-2] {
		word = word[:n-1]
	}
	return strings.ToValidUTF8(word[:min(len(word), longest)], "")
}
