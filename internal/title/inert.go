package title

import (
	"strings"
	"unicode"
)

// Inert keeps text from a file or a program from driving the terminal. Unlike
// Printable it keeps lines and tabs, and shows where it has taken something out.
func Inert(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
