package title

import (
	"strings"

	"github.com/clipperhouse/displaywidth"

	"earmark/internal/title/prose"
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
	return strings.Join(strings.Fields(strings.Map(prose.Visible, s)), " ")
}
