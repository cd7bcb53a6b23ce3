package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Stem cuts a word in lower case so that its forms agree: "migrating" and "migration" give "migrat".
// It needs no language, since a title and its prompt must be stemmed alike.
func Stem(word string) string {
	const shortest, longest = 3, 6
	first, size := utf8.DecodeRuneInString(word)
	if IsAsian(first) || strings.ContainsAny(word, "0123456789") {
		return word
	}
	word = Unaccented(word)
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
