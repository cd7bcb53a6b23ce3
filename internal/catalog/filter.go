package catalog

import (
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/disk"

	"golang.org/x/text/unicode/norm"
)

// filter is a Query made ready to test many sessions.
type filter struct {
	words []string
	// under holds the folder as given and with its links followed: agents store either.
	under []string
}

func newFilter(q Query) filter {
	f := filter{words: strings.Fields(fold(strings.Join(q.Words, " ")))}
	if q.Under != "" {
		f.under = []string{q.Under}
		if target, err := filepath.EvalSymlinks(q.Under); err == nil {
			f.under = append(f.under, target)
		}
	}
	return f
}

func (f filter) passes(s Session) bool {
	if len(f.under) > 0 && !slices.ContainsFunc(f.under, func(dir string) bool { return disk.Within(dir, s.Dir) }) {
		return false
	}
	if len(f.words) == 0 {
		return true
	}
	text, id := fold(s.Name+"\n"+s.Agent+"\n"+s.Dir), strings.ToLower(s.ID)
	for _, word := range f.words {
		// A letter or two would start the ids of many sessions by chance.
		if !strings.Contains(text, word) && (len(word) < 8 || !strings.HasPrefix(id, word)) {
			return false
		}
	}
	return true
}

func fold(text string) string { return strings.ToLower(norm.NFC.String(text)) }
