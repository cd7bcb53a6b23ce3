// Package hooks tests the prompt hooks that `earmark setup` installs, and why, undo and retitle, in
// real tmux and herdr: with the real agents, and with a puppet where a test needs many sessions.
package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/config"
	"earmark/internal/title"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

// calm is how long something is watched in order to say that it stays.
const calm = time.Second

// task is a prompt, and the title that a model gives it.
type task struct{ prompt, title string }

var (
	oauth    = task{"the OAuth login keeps redirecting in a loop, please fix it", "Repair OAuth redirect"}
	invoices = task{"add a button that exports the invoices as CSV", "Invoice CSV export"}
	flaky    = task{"find out why the checkout test is flaky on CI", "Stabilize checkout test"}
)

func (k task) offline() title.Name {
	name, _ := title.Offline(k.prompt, config.Defaults().Names())
	return name
}

func (k task) final() title.Name { return title.FromTitle(k.title, config.Defaults().Names()) }

type scene struct {
	*rig.World
	t *testing.T
	// serial numbers the puppets' sessions and commands.
	serial int
}

func newScene(t *testing.T) *scene {
	t.Helper()
	t.Parallel()
	s := &scene{World: rig.New(t), t: t}
	s.Need("tmux")
	s.Model.Script(model.Title, func(r model.Request) model.Reply { return model.Reply{Text: titleOf(r)} })
	return s
}

func titleOf(r model.Request) string {
	for _, k := range []task{oauth, invoices, flaky} {
		if strings.Contains(r.Prompt, k.prompt) {
			return k.title
		}
	}
	return ""
}

// setUp installs the hooks, and the plugin if the world has herdr.
func (s *scene) setUp() {
	s.t.Helper()
	s.Run(filepath.Join(s.PluginRoot(), "bin", "earmark"), "setup", "--yes")
}

// holdTitles keeps the agents' own titles back until release is called.
func (s *scene) holdTitles() (release func()) {
	held := make(chan struct{})
	s.Model.Script(model.Title, func(r model.Request) model.Reply { return model.Reply{Text: titleOf(r), Until: held} })
	return func() { close(held) }
}

func format(pane *rig.TmuxPane, text string) func() string {
	return func() string { return pane.Format(text) }
}

// window returns the name that a pane's window was given, or "" while tmux names it.
func window(pane *rig.TmuxPane) func() string {
	return format(pane, "#{?automatic-rename,,#{window_name}}")
}

func taskOf(pane *rig.TmuxPane) func() string { return format(pane, "#{@task}") }

// shows waits until a pane and its window bear a name, or with an empty one, until they bear none.
func (s *scene) shows(pane *rig.TmuxPane, name title.Name) {
	s.t.Helper()
	s.EventuallyEqual("@task", name.Title, taskOf(pane))
	s.EventuallyEqual("the window", name.Label, window(pane))
}

func (s *scene) stays(what, want string, get func() string) {
	s.t.Helper()
	s.EventuallyEqual(what, want, get)
	s.Consistently(what+" is "+want, calm, func() bool { return get() == want })
}

// settle waits until nothing of earmark's runs.
func (s *scene) settle() {
	s.t.Helper()
	s.Eventually("earmark to end", func() bool {
		return !slices.ContainsFunc(s.Processes(), func(p rig.Process) bool { return filepath.Base(p.Args[0]) == "earmark" })
	})
}

func (s *scene) equal(what, got, want string) {
	s.t.Helper()
	if got != want {
		s.t.Fatalf("%s is %q, want %q", what, got, want)
	}
}

// has fails unless the text holds each part. Any run of blanks counts as one.
func (s *scene) has(text string, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			s.t.Fatalf("no %q in:\n%s", part, text)
		}
	}
}

func (s *scene) wantCalls(n int) {
	s.t.Helper()
	if got := len(s.Model.Requests(model.Naming)); got != n {
		s.t.Fatalf("earmark made %d model calls, want %d", got, n)
	}
}

func (s *scene) log() string { return s.Read(".local/state/earmark/log") }
