package mux

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"earmark/internal/ledger"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line can still change.
	_ = flag.Set("rapid.seed", "20270103")
	_ = flag.Set("rapid.checks", "2000")
	os.Exit(m.Run())
}

// world is one herdr tab with two panes, its user, and earmark.
type world struct {
	label    string
	position int
	// mine is the label that the user last chose, until they clear it or ask for a rename.
	mine string
	// taken is the user's label that a rename they asked for has replaced.
	taken  string
	events []string
	mark   ledger.Mark
	panes  [2]bid
	undone map[ledger.Key]bool
	news   news
	now    time.Time
	serial int
}

func (w *world) next(prefix string) string {
	w.serial++
	w.now = w.now.Add(time.Millisecond)
	return prefix + strconv.Itoa(w.serial)
}

func (w *world) rename(text string) {
	w.label, w.events = text, append(w.events, text)
}

func (w *world) userRenames() {
	w.mine, w.taken = w.next("mine"), ""
	w.rename(w.mine)
}

// pass is one pass of earmark's. meanwhile runs after the mark is saved, and returns false to kill the process.
func (w *world) pass(meanwhile func() bool) (wrote bool) {
	number := strconv.Itoa(w.position)
	l := Label{Current: w.label, Default: number, Free: w.label == number || w.label == "", Life: UntilNext}
	n := w.news
	n.renames, n.undone = w.events, w.undone[w.mark.Session]
	w.events, w.news = nil, news{}
	w.mark, wrote = settle(w.mark, l, w.panes[:], n, w.now)
	if wrote && meanwhile() {
		w.rename(w.mark.Wrote)
	}
	return wrote
}

func (w *world) calm(t *rapid.T) {
	for range 3 {
		w.pass(func() bool { return true })
	}
	if w.pass(func() bool { return true }) {
		t.Fatalf("still writing: %q", w.label)
	}
}

func (w *world) actions(t *rapid.T) map[string]func(*rapid.T) {
	pane := func() *bid { return &w.panes[rapid.IntRange(0, 1).Draw(t, "pane")] }
	return map[string]func(*rapid.T){
		"user renames": func(*rapid.T) { w.userRenames() },
		"user clears":  func(*rapid.T) { w.mine, w.taken = "", ""; w.rename("") },
		"tabs shift": func(t *rapid.T) {
			if w.calm(t); w.label == strconv.Itoa(w.position) && !w.mark.Held {
				w.label = strconv.Itoa(w.position + 1)
			}
			w.position++
		},
		"session starts": func(*rapid.T) {
			p := pane()
			*p = bid{pane: p.pane, present: true, session: ledger.Key{ID: w.next("s")}, seated: w.now}
		},
		"session is named": func(*rapid.T) {
			if p := pane(); p.present && !w.undone[p.session] {
				p.text = w.next("ours")
			}
		},
		"agent leaves": func(*rapid.T) {
			p := pane()
			w.next("")
			*p = bid{pane: p.pane, left: w.now}
		},
		"user undoes": func(t *rapid.T) {
			w.calm(t)
			p := pane()
			if !p.present {
				return
			}
			w.undone[p.session], p.text = true, ""
			if w.mark.Session == p.session && w.taken != "" {
				w.mine, w.taken = w.taken, ""
			}
			w.calm(t)
		},
		"user asks for a rename": func(t *rapid.T) {
			w.calm(t)
			if p := pane(); p.text != "" {
				if w.mine != "" {
					w.mine, w.taken = "", w.mine
				}
				p.forced = true
				w.pass(func() bool { return true })
				if p.forced = false; w.label != p.text {
					t.Fatalf("the tab is %q, not %q", w.label, p.text)
				}
			}
		},
		"pass":           func(*rapid.T) { w.pass(func() bool { return true }) },
		"pass is killed": func(t *rapid.T) { w.calm(t); w.pass(func() bool { return false }) },
		"pass is killed with a new name": func(t *rapid.T) {
			w.calm(t)
			if p := pane(); p.text != "" {
				p.text = w.next("ours")
				w.pass(func() bool { return false })
			}
		},
		"user renames inside a pass": func(t *rapid.T) {
			w.calm(t)
			if p := pane(); p.text != "" && w.label != "" {
				p.text = w.next("ours")
				w.pass(func() bool { w.userRenames(); return true })
				w.calm(t)
			}
		},
		"server restarts before it saved our write": func(t *rapid.T) {
			w.calm(t)
			if w.mark.Held && strings.HasPrefix(w.label, "ours") && strings.HasPrefix(w.mark.Prior, "ours") {
				w.label = w.mark.Prior
			}
			w.news.restarted = true
		},
		"": w.check,
	}
}

func (w *world) check(t *rapid.T) {
	// The user's label comes back by itself when the session that replaced it is succeeded.
	if w.taken != "" && w.label == w.taken {
		w.mine, w.taken = w.taken, ""
	}
	if w.mine != "" && w.label != w.mine {
		t.Fatalf("the user's %q became %q", w.mine, w.label)
	}

	// Left to itself, the tab ends up naming a session that is there, or one whose agent has left.
	end := *w
	end.calm(t)
	named := slices.ContainsFunc(end.panes[:], func(p bid) bool { return p.text == end.label })
	owner, owned := ownerOf(end.mark, end.panes[:])
	switch {
	case end.mine != "" || end.label == end.taken:
	case owned && owner.text != "" && end.label != owner.text:
		t.Fatalf("the tab is %q, and its owner %q", end.label, owner.text)
	case strings.HasPrefix(end.label, "ours") && !named && (!owned || owner.present):
		t.Fatalf("the tab has the stale name %q", end.label)
	case !owned && !named && end.panes[0].text+end.panes[1].text != "":
		t.Fatalf("the tab is %q, though it is free", end.label)
	}
}

func TestOwnershipInAnyOrder(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := &world{label: "1", position: 1, panes: [2]bid{{pane: "p1"}, {pane: "p2"}}, undone: map[ledger.Key]bool{}, now: time.Unix(1e9, 0)}
		t.Repeat(w.actions(t))
	})
}

func TestProcessRuns(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]bool{
		"codex resume": true, "node /usr/lib/bin/codex.js": true, "/opt/codex-x86_64-linux": true,
		"man codex": false, "vim codex.md": false, "codexy": false,
	} {
		if got := (Process{Args: strings.Fields(line)}).Runs("codex"); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
