package stored

import (
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/disk"
)

const (
	// clockSlack allows for the coarse start times that systems keep of processes.
	clockSlack = 2 * time.Second
	// recentLimit is how far from the end of a transcript its last prompt is looked for.
	recentLimit = 4 << 20
	// MaxCandidates bounds the sessions that are weighed for one pane.
	MaxCandidates = 128
)

// Outlived reports that something dates from before the pane's agent started.
func Outlived(p agent.Pane, at time.Time) bool {
	return !at.IsZero() && at.Before(p.Since.Add(-clockSlack))
}

// Claimed returns the session that the host reports, for when nothing better is known.
func Claimed(p agent.Pane) (agent.Ref, error) {
	switch {
	case p.Claimed.ID == "" && p.Claimed.Path == "":
		return agent.Ref{}, agent.ErrNoSession
	case p.Claimed.Path == "" && p.Claimed.ID == p.Previous.ID:
		return p.Previous, nil
	}
	return p.Claimed, nil
}

// Keep returns the last answer, for when the evidence neither confirms nor refutes it.
func Keep(p agent.Pane) (agent.Ref, error) {
	if p.Previous.ID == "" {
		return agent.Ref{}, agent.ErrUnsettled
	}
	return p.Previous, nil
}

// CutSpinner takes a spinner of braille dots off the front of a terminal title.
func CutSpinner(title string) (rest string, found bool) {
	rest = strings.TrimLeftFunc(title, func(r rune) bool { return unicode.Is(unicode.Braille, r) })
	return strings.TrimSpace(rest), len(rest) < len(title)
}

// SameDir reports whether two paths name one folder. An unknown one matches any.
func SameDir(a, b string) bool {
	return a == "" || b == "" || filepath.Clean(a) == filepath.Clean(b) || disk.Same(a, b)
}

// ActiveSince returns the time before which a session cannot have been used by the pane's agent.
func ActiveSince(p agent.Pane) time.Time {
	if p.Since.IsZero() {
		return time.Now().Add(-24 * time.Hour)
	}
	return p.Since.Add(-clockSlack)
}

// Latest returns the last record near the end of a transcript that holds one of
// the words and passes the test, or an empty one.
func Latest(path string, test func(jsonl.Record) bool, words ...string) jsonl.Record {
	f, err := jsonl.Open(path)
	if err != nil {
		return jsonl.Record{}
	}
	defer f.Close()
	for r := range f.Backward(f.Size()-recentLimit, f.Size(), words...) {
		if test(r) {
			return r
		}
	}
	return jsonl.Record{}
}
