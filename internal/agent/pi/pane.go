package pi

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

// identify trusts the host, which pi's integration tells of every change of
// session. Without it, the screen tells among the folder's recent sessions.
func identify(e env.Env, p agent.Pane) (agent.Ref, error) {
	if p.Claimed.Path != "" || p.Claimed.ID != "" {
		claimed, _ := stored.Claimed(p)
		ref, err := store{}.Locate(e, claimed)
		if errors.Is(err, agent.ErrNoSession) && ref.ID != "" {
			return ref, nil
		}
		return ref, err
	}
	candidates := activeSessions(e, p)
	if len(candidates) == 0 {
		return agent.Ref{}, agent.ErrNoSession
	}
	if p.Screen != nil {
		p.Screen = sync.OnceValue(p.Screen)
	}
	if shown := stored.OnScreen(p, candidates); len(shown) > 0 {
		return stored.Only(p, shown)
	}
	if p.Screen != nil && strings.Contains(p.Screen(), "New session started") {
		return agent.Ref{}, agent.ErrNoSession
	}
	return stored.Keep(p)
}

// activeSessions returns the sessions of the pane's folder that were written to since its pi started.
func activeSessions(e env.Env, p agent.Pane) []stored.Candidate {
	dir, depth := sessions(e)
	if depth > 1 {
		dashes := strings.NewReplacer("/", "-", `\`, "-", ":", "-")
		dir = filepath.Join(dir, "--"+dashes.Replace(strings.TrimLeft(p.Dir, `/\`))+"--")
	}
	var candidates []stored.Candidate
	for entry, err := range stored.Transcripts(dir, 1, idOf) {
		if err != nil || entry.Updated.Before(stored.ActiveSince(p)) || len(candidates) == stored.MaxCandidates {
			continue
		}
		f, h, err := open(entry.Ref.Path)
		if err != nil {
			continue
		}
		f.Close()
		if stored.SameDir(h.Text("cwd"), p.Dir) {
			last := func() string { return typed(stored.Latest(entry.Ref.Path, isPrompt, `"user"`)) }
			candidates = append(candidates, stored.Candidate{Ref: entry.Ref, Created: h.Time("timestamp"), LastPrompt: last})
		}
	}
	return candidates
}

// terminalTitle reads "π - NAME - FOLDER".
func terminalTitle(raw string) string {
	rest, ok := strings.CutPrefix(raw, "π - ")
	if i := strings.LastIndex(rest, " - "); ok && i > 0 {
		return rest[:i]
	}
	return ""
}
