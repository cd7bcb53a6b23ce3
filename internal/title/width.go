package title

import (
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
)

// Width is the number of terminal columns that s takes.
func Width(s string) int {
	return displaywidth.String(s)
}

// Fit cuts s to at most the given columns, never inside a grapheme.
func Fit(s string, columns int) string {
	end := 0
	for g := displaywidth.StringGraphemes(s); g.Next(); end += len(g.Value()) {
		if columns -= g.Width(); columns < 0 {
			return strings.TrimRight(s[:end], " ")
		}
	}
	return s
}

// Printable drops control and bidi characters and invalid bytes, and folds white space.
func Printable(s string) string {
	return strings.Join(strings.Fields(strings.Map(visible, s)), " ")
}

// visible maps a character that must not reach a terminal to -1. White space stays.
func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return r
	case r < 0xa0:
		if unicode.IsControl(r) {
			return -1
		}
	case unicode.Is(unicode.Bidi_Control, r), r == unicode.ReplacementChar, r == '\ufeff', r == '\u200b', r == '\u2060':
		return -1
	}
	return r
}
