package codex

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
)

// maxIdleDays is how long a TUI can sit before its first prompt and still be found by it.
const maxIdleDays = 30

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

// goalLine returns the line with which Codex shows a new goal.
func (t thread) goalLine() string {
	isGoal := func(r jsonl.Record) bool { return r.Text("payload.goal.objective") != "" }
	goal := stored.Latest(t.ref.Path, isGoal, `"thread_goal_updated"`)
	if !goal.Exists() {
		return ""
	}
	return "Goal active Objective: " + goal.Text("payload.goal.objective")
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
