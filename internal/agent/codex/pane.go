package codex

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

const (
	// maxIdleDays is how long a TUI can sit before its first prompt and still be found by it.
	maxIdleDays = 30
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
	shown string
}

// thread is an attended session, as far as a search needs it.
type thread struct {
	ref   agent.Ref
	head  meta
	names []naming
}

func (q inquiry) thread(ref agent.Ref) (thread, bool) {
	ref, err := q.store.Locate(q.e, ref)
	if err != nil {
		return thread{}, false
	}
	head, err := readMeta(ref.Path)
	names, _ := q.store.names(q.e, ref.ID)
	return thread{ref, head, names}, err == nil && !head.isSubagent() && !head.isHeadless()
}

func (t thread) firstPrompt() input {
	f, head, err := open(t.ref.Path)
	if err != nil {
		return input{}
	}
	defer f.Close()
	return firstPrompt(f, head)
}

// labelled reports whether the session would show in a terminal title.
func (t thread) labelled() bool { return len(t.names) > 0 || t.firstPrompt().text != "" }

func (t thread) lastPrompt() string {
	isInput := func(r jsonl.Record) bool { return message(r) != "" }
	return message(stored.Latest(t.ref.Path, isInput, messageWords()...))
}

func candidates(threads []thread) []stored.Candidate {
	all := make([]stored.Candidate, len(threads))
	for i, t := range threads {
		all[i] = stored.Candidate{Ref: t.ref, Created: created(t.ref.ID), LastPrompt: t.lastPrompt}
	}
	return all
}

// byTitle finds the session whose name or first prompt the title shows.
func (q inquiry) byTitle() (agent.Ref, error) {
	var fitting []thread
	add := func(threads ...thread) {
		for _, t := range threads {
			if !slices.ContainsFunc(fitting, func(other thread) bool { return other.ref.ID == t.ref.ID }) {
				fitting = append(fitting, t)
			}
		}
	}
	// The title can lag behind the disk, so whatever the session once showed will do.
	if previous, ok := q.thread(q.Previous); ok {
		if slices.ContainsFunc(previous.names, func(n naming) bool { return stored.Fits(q.shown, n.name) }) {
			add(previous)
			add(q.namesakesAfter(previous)...)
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

// namesakesAfter returns the sessions of the same name that were used after t, such as its forks.
func (q inquiry) namesakesAfter(t thread) []thread {
	used := stored.Modified(t.ref.Path)
	return slices.DeleteFunc(q.named(t.names[0].at), func(other thread) bool { return stored.Modified(other.ref.Path).Before(used) })
}

// named returns the sessions, named since a time, whose name the title shows; those of the pane's folder if there are any.
func (q inquiry) named(since time.Time) []thread {
	// A word of the name finds its lines, as JSON leaves such a word unchanged.
	start, _ := stored.Uncut(q.shown)
	words := strings.FieldsFunc(start, func(r rune) bool { return r <= ' ' || r == '"' || r == '\\' })
	var ids []string
	_ = searchIndex(indexPath(q.e), since, func(n naming) {
		if stored.Fits(q.shown, n.name) && (since.IsZero() || n.id != q.Previous.ID) && !slices.Contains(ids, n.id) {
			ids = append(ids[max(0, len(ids)+1-stored.MaxCandidates):], n.id)
		}
	}, words[:min(1, len(words))]...)

	var here, elsewhere []thread
	for _, id := range ids {
		switch t, ok := q.thread(agent.Ref{ID: id}); {
		case !ok || !stored.Fits(q.shown, current(t.names)):
		case stored.SameDir(t.head.Text("payload.cwd"), q.Dir):
			here = append(here, t)
		default:
			elsewhere = append(elsewhere, t)
		}
	}
	if len(here) == 0 && since.IsZero() { // Started with --cd, or resumed from another folder.
		return slices.DeleteFunc(elsewhere, func(t thread) bool { return stored.Modified(t.ref.Path).Before(stored.ActiveSince(q.Pane)) })
	}
	return here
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
	if _, working := stored.CutSpinner(q.Title); working {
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

// goalLine returns the line with which Codex shows a new goal.
func (t thread) goalLine() string {
	isGoal := func(r jsonl.Record) bool { return r.Text("payload.goal.objective") != "" }
	goal := stored.Latest(t.ref.Path, isGoal, `"thread_goal_updated"`)
	if !goal.Exists() {
		return ""
	}
	return "Goal active Objective: " + goal.Text("payload.goal.objective")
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

// recent returns the sessions that were begun and written to while the pane's
// TUI ran, latest first; those of the pane's folder, or of the one that the title names.
func (q inquiry) recent() []thread {
	since, now := stored.ActiveSince(q.Pane), time.Now()
	var entries []agent.Entry
	for back := -1; back <= min(maxIdleDays, int(now.Sub(since).Hours()/24)+2); back++ {
		for entry, err := range stored.Transcripts(dayFolder(q.e, now.AddDate(0, 0, -back)), 1, idOf) {
			if err == nil && !entry.Updated.Before(since) {
				entries = append(entries, entry)
			}
		}
	}
	slices.SortFunc(entries, func(a, b agent.Entry) int { return b.Updated.Compare(a.Updated) })

	var threads []thread
	for _, entry := range entries[:min(len(entries), stored.MaxCandidates)] {
		t, ok := q.thread(entry.Ref)
		if dir := t.head.Text("payload.cwd"); ok && (stored.SameDir(dir, q.Dir) || q.namesOtherFolder(dir)) {
			threads = append(threads, t)
		}
	}
	return threads
}

// namesOtherFolder reports that the title ends in dir's name and that this is not the pane's own, as after --cd.
func (q inquiry) namesOtherFolder(dir string) bool {
	name := filepath.Base(dir)
	return strings.HasSuffix(q.Title, " | "+name) && !slices.Contains(strings.Split(filepath.ToSlash(q.Dir), "/"), name)
}
