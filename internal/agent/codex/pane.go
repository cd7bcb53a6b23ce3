package codex

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

const (
	// shownID is how much of its id a session shows when tui.terminal_title asks for it.
	shownID = 29
	// settling is how long another session with the same first prompt may take to reach the disk.
	settling = 5 * time.Second
)

// terminalTitle reads "[spinner ]NAME | FOLDER". Until there is a name, the first prompt stands in.
func terminalTitle(raw string) string {
	text, _ := stored.CutSpinner(raw)
	if _, rest, waiting := strings.Cut(text, "] Action Required | "); waiting && text[0] == '[' {
		text = rest
	}
	return strings.TrimSpace(text[:max(0, strings.LastIndex(text, " | "))])
}

// identify goes by the pane's terminal title and screen. The host's claim comes
// from a hook, which the shared daemon runs with another pane's environment.
func (s *store) identify(e env.Env, p agent.Pane) (agent.Ref, error) {
	q := inquiry{store: s, e: e, Pane: p, shown: terminalTitle(p.Title)}
	_, q.working = stored.CutSpinner(p.Title)
	switch {
	case p.Title == "" || customTitle(e):
		return q.byScreen()
	case q.shown == "":
		return q.untitled()
	}
	return q.byTitle()
}

// customTitle reports that the user chose what the terminal title shows.
func customTitle(e env.Env) bool {
	config, _ := os.ReadFile(filepath.Join(Home(e), "config.toml"))
	for line := range bytes.Lines(config) {
		if setting, _, _ := bytes.Cut(line, []byte("#")); bytes.Contains(setting, []byte("terminal_title")) {
			return true
		}
	}
	return false
}

// inquiry is one search for a pane's session.
type inquiry struct {
	agent.Pane
	store *store
	e     env.Env
	// shown is the session's part of the terminal title.
	shown   string
	working bool
}

// byTitle finds the session whose name or first prompt the title shows.
func (q inquiry) byTitle() (agent.Ref, error) {
	var fitting []thread
	add := func(threads ...thread) {
		for _, t := range threads {
			if !q.idle(t) && !slices.ContainsFunc(fitting, func(other thread) bool { return other.ref.ID == t.ref.ID }) {
				fitting = append(fitting, t)
			}
		}
	}
	// The title can lag behind the disk, so whatever the session once showed will do.
	if previous, ok := q.thread(q.Previous); ok && !q.idle(previous) {
		if slices.ContainsFunc(previous.names, func(n naming) bool { return stored.Fits(q.shown, n.name) }) {
			later := q.namesakesAfter(previous)
			// A turn can show before its prompt is stored, and only that prompt tells a new fork from its parent.
			if q.working && slices.ContainsFunc(later, func(t thread) bool { return t.firstPrompt().text == "" }) {
				return agent.Ref{}, agent.ErrUnsettled
			}
			add(previous)
			add(later...)
			return stored.Choose(q.Pane, candidates(fitting))
		}
		if first := previous.firstPrompt(); stored.Fits(q.shown, first.text) {
			if len(previous.names) == 0 && time.Since(first.at) > settling {
				return previous.ref, nil
			}
			add(previous)
		}
	}

	add(q.named(time.Time{})...)
	for _, t := range q.recent() {
		if len(t.names) > 0 {
			continue
		}
		// A session that began before this TUI and was prompted since is another pane's.
		if first := t.firstPrompt(); stored.Fits(q.shown, first.text) && (!stored.Outlived(q.Pane, created(t.ref.ID)) || first.at.Before(q.Since)) {
			add(t)
		}
	}
	if claimed, ok := q.trustedClaim(); ok && (stored.Fits(q.shown, current(claimed.names)) || stored.Fits(q.shown, claimed.firstPrompt().text)) {
		add(claimed)
		if ref, err := stored.Choose(q.Pane, candidates(fitting)); err == nil {
			return ref, nil
		}
		return claimed.ref, nil
	}
	if len(fitting) == 0 {
		return agent.Ref{}, agent.ErrUnsettled
	}
	return stored.Choose(q.Pane, candidates(fitting))
}

// idle reports that the pane is in a turn while the session has not been written to since the TUI
// started. That is an old session whose name happens to be the new prompt.
func (q inquiry) idle(t thread) bool {
	return q.working && stored.Modified(t.ref.Path).Before(stored.ActiveSince(q.Pane))
}

// untitled serves a title that is only the folder: a new TUI, /clear, or a session with nothing but a goal.
func (q inquiry) untitled() (agent.Ref, error) {
	var possible []thread
	for _, ref := range []agent.Ref{q.Previous, q.Claimed} {
		if ref.ID == "" {
			continue
		}
		if t, ok := q.thread(ref); ok && ref == q.Previous && !t.labelled() {
			return t.ref, nil
		} else if ok && q.trusts(t) {
			possible = append(possible, t)
		}
	}
	if shown := stored.OnScreen(q.Pane, candidates(possible)); len(shown) > 0 {
		return stored.Only(q.Pane, shown)
	}
	if q.working {
		var goals []stored.Candidate
		for _, t := range q.recent() {
			if !t.labelled() && !stored.Outlived(q.Pane, created(t.ref.ID)) {
				goals = append(goals, stored.Candidate{Ref: t.ref, Created: created(t.ref.ID), LastPrompt: t.goalLine})
			}
		}
		if shown := stored.OnScreen(q.Pane, goals); len(shown) > 0 {
			return stored.Only(q.Pane, shown)
		}
	}
	return agent.Ref{}, agent.ErrNoSession
}

// byScreen serves a title that tells nothing, or is laid out as the user chose.
func (q inquiry) byScreen() (agent.Ref, error) {
	claimed, trusted := q.trustedClaim()
	if trusted {
		return claimed.ref, nil
	}
	threads := q.recent()
	lacksID := func(t thread) bool { return !strings.Contains(q.Title, t.ref.ID[:shownID]) }
	if byID := slices.DeleteFunc(slices.Clone(threads), lacksID); len(byID) > 0 {
		return stored.Choose(q.Pane, candidates(byID))
	}
	if shown := stored.OnScreen(q.Pane, candidates(threads)); len(shown) > 0 {
		return stored.Only(q.Pane, shown)
	}
	if len(threads) == 0 && q.Previous.ID == "" {
		return agent.Ref{}, agent.ErrNoSession
	}
	return stored.Keep(q.Pane)
}

func (q inquiry) trustedClaim() (thread, bool) {
	t, ok := q.thread(q.Claimed)
	return t, ok && q.trusts(t)
}

// trusts reports that a claim on the session cannot have come from the shared daemon.
func (q inquiry) trusts(t thread) bool {
	return t.ref.ID == q.Previous.ID || t.head.inOwnProcess() || !daemonRuns(q.e)
}
