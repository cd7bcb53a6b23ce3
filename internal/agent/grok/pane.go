package grok

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

// identify goes by Grok's list of open sessions, since the host's claim goes
// stale after /new. Of a process's several sessions, it takes the one last opened or prompted.
func identify(e env.Env, p agent.Pane) (agent.Ref, error) {
	active, err := stored.ReadJSON(filepath.Join(Home(e), "active_sessions.json"))
	if err != nil && !errors.Is(err, agent.ErrNoSession) { // It is being rewritten.
		return stored.Keep(p)
	}
	var open []jsonl.Record
	for _, value := range active.Array() {
		entry := jsonl.Record{Result: value}
		if slices.Contains(p.PIDs, int(entry.Get("pid").Int())) && stored.CheckID(entry.Text("session_id")) == nil && !stored.Outlived(p, entry.Time("opened_at")) {
			open = append(open, entry)
		}
	}
	if len(open) == 0 {
		return stored.Claimed(p)
	}

	var (
		best   agent.Ref
		latest time.Time
	)
	for _, entry := range open {
		ref := agent.Ref{ID: entry.Text("session_id")}
		if ref.ID == p.Previous.ID {
			ref.Path = p.Previous.Path
		}
		ref, _ = store{}.Locate(e, ref)
		used := entry.Time("opened_at")
		if len(open) > 1 {
			if prompted := stored.Latest(filepath.Join(ref.Path, updatesFile), isInput, inputWord).Time(timePath); prompted.After(used) {
				used = prompted
			}
		}
		if !used.Before(latest) {
			best, latest = ref, used
		}
	}
	return best, nil
}

// terminalTitle reads "TITLE - grok". During a turn, a spinner and the activity come first.
func terminalTitle(raw string) string {
	text, ok := strings.CutSuffix(raw, " - grok")
	if !ok {
		return ""
	}
	if rest, busy := stored.CutSpinner(text); busy {
		_, text, _ = strings.Cut(strings.TrimPrefix(rest, "- "), " - ")
	}
	return strings.TrimSpace(text)
}
