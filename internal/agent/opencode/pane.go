package opencode

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

const (
	// untitled is the terminal title of the home screen, and of a session that has no title yet.
	untitled = "OpenCode"
	// homeScreen is the hint in the home screen's empty editor.
	homeScreen = "Ask anything"
)

// terminalTitle reads "OC | TITLE".
func terminalTitle(raw string) string {
	if text, ok := strings.CutPrefix(raw, "OC | "); ok {
		return strings.TrimSpace(text)
	}
	return ""
}

// identify checks the host's claim, which only 1.x makes, against the terminal
// title. Without one, the title and the screen tell among the stored sessions.
func (s *store) identify(e env.Env, p agent.Pane) (agent.Ref, error) {
	if p.Screen != nil {
		whole := p.Screen
		p.Screen = sync.OnceValue(func() string { return conversation(whole()) })
		if p.Title == untitled && strings.Contains(p.Screen(), homeScreen) {
			return agent.Ref{}, agent.ErrNoSession
		}
	}
	if p.Previous.ID != "" && p.Previous.Proof == s.proof(e, p, p.Previous) {
		return p.Previous, nil
	}
	ref, err := s.search(e, p)
	if err != nil {
		return agent.Ref{}, err
	}
	ref.Proof = s.proof(e, p, ref)
	return ref, nil
}

// proof changes when a pane may hold another session. Where the title cannot tell
// sessions apart, any write to the store may mean that.
func (s *store) proof(e env.Env, p agent.Pane, ref agent.Ref) string {
	evidence := p.Title + "\n" + p.Claimed.ID
	shown := terminalTitle(p.Title)
	if _, cut := stored.Uncut(shown); cut || shown == "" {
		evidence += s.Stamp(e, ref)
	}
	return stored.Hash(evidence)
}

func (s *store) search(e env.Env, p agent.Pane) (agent.Ref, error) {
	shown := terminalTitle(p.Title)
	var claimed record
	claim, err := s.Locate(e, p.Claimed)
	if err == nil {
		_ = s.withRecord(claim, func(r record) error { claimed = r; return nil })
	}
	switch {
	case claimed.id == "" || claimed.unattended:
	case shown != "" && stored.Fits(shown, claimed.title):
		return claim, nil
	case shown == "" && (p.Title != untitled || isPlaceholder(claimed.title) && claim.ID != p.Previous.ID):
		return claim, nil
	}

	candidates, err := s.candidates(e, p, shown)
	switch {
	case err != nil && p.Previous.ID != "":
		return agent.Ref{}, agent.ErrUnsettled
	case err != nil:
		return agent.Ref{}, err
	case shown != "":
		return stored.Choose(p, candidates)
	case len(candidates) == 0:
		return agent.Ref{}, agent.ErrNoSession
	}
	if visible := stored.OnScreen(p, candidates); len(visible) > 0 {
		return stored.Only(p, visible)
	}
	if slices.ContainsFunc(candidates, func(c stored.Candidate) bool { return c.Ref.ID == claim.ID }) && p.Previous.ID == "" {
		return claim, nil
	}
	return stored.Keep(p)
}

// candidates returns the attended sessions that the title could be showing; those of the pane's folder if there are any.
func (s *store) candidates(e env.Env, p agent.Pane, shown string) ([]stored.Candidate, error) {
	since := stored.ActiveSince(p)
	fits := func(r record) bool {
		// A title is stored a moment before it shows.
		return p.Title != untitled || isPlaceholder(r.title) || r.id == p.Previous.ID || r.id == p.Claimed.ID
	}
	if shown != "" {
		since, fits = time.Time{}, func(r record) bool { return stored.Fits(shown, r.title) }
	}

	var (
		here, elsewhere []stored.Candidate
		failure         error
	)
	seen := map[string]bool{}
	for _, path := range places(e) {
		failure = cmp.Or(failure, s.with(path, func(l layout) error {
			return l.each(since, func(r record) bool {
				if seen[r.id] || r.unattended || !fits(r) {
					return true
				}
				seen[r.id] = true
				ref := agent.Ref{ID: r.id, Path: path}
				c := stored.Candidate{Ref: ref, Created: r.created, LastPrompt: func() string { return s.lastPrompt(ref) }}
				if stored.SameDir(r.dir, p.Dir) {
					here = append(here, c)
				} else if !r.updated.Before(stored.ActiveSince(p)) { // `opencode FOLDER`
					elsewhere = append(elsewhere, c)
				}
				return len(seen) < stored.MaxCandidates
			})
		}))
		if len(here) > 0 {
			return here, nil
		}
	}
	if shown == "" {
		return nil, failure
	}
	return elsewhere, failure
}

func (s *store) lastPrompt(ref agent.Ref) (text string) {
	_ = s.withRecord(ref, func(r record) error {
		return r.turns(true, func(t turn) bool {
			text = t.text
			return text == ""
		})
	})
	return text
}

// conversation drops the sidebar that a wide screen has to the right of the messages.
func conversation(screen string) string {
	var kept strings.Builder
	for line := range strings.Lines(screen) {
		if _, message, framed := strings.Cut(line, "┃  "); framed {
			line, _, _ = strings.Cut(message, "   ")
		}
		kept.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	return kept.String()
}
