// Package plugin runs the real binary as herdr would, against the fake herdr,
// where a test decides which events come, and what happens between two calls.
package plugin

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"earmark/e2e/rig"
	"earmark/internal/agent/claude/claudetest"
	"earmark/internal/host/herdr/api"
	"earmark/internal/host/herdr/herdrtest"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

const (
	oauth      = "the OAuth login redirects to a 404, can you fix it?"
	oauthTitle = "Fix OAuth login redirect"
	importer   = "speed up the CSV importer"
)

type world struct {
	*rig.World
	t        *testing.T
	herdr    *herdrtest.Server
	first    api.Pane
	sessions int
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	w := &world{World: rig.New(t), t: t, herdr: herdrtest.New(t)}
	w.InstallEarmark()
	w.first = w.herdr.AddWorkspace(w.Project)
	w.Setenv("HERDR_ENV", "1")
	w.Setenv("HERDR_SOCKET_PATH", w.herdr.Socket)
	w.Setenv("TMPDIR", w.Dir)
	return w
}

// start puts a new Claude Code session in a pane.
func (w *world) start(pane api.Pane) claudetest.Session {
	w.sessions++
	s := claudetest.New(w.Home, w.herdr.Pane(pane.ID).Cwd, fmt.Sprintf("00000000-0000-4000-8000-%012d", w.sessions))
	w.resume(pane, s)
	return s
}

func (w *world) resume(pane api.Pane, s claudetest.Session) {
	if w.herdr.Pane(pane.ID).Agent == "" {
		w.herdr.SetAgent(pane.ID, "claude")
	}
	w.herdr.SetSession(pane.ID, api.AgentSession{Agent: "claude", Kind: "id", Value: s.ID})
}

// named starts a session that has its final name.
func (w *world) named(pane api.Pane, prompt, title string) claudetest.Session {
	s := w.start(pane)
	s.Prompt(prompt)
	s.Title(title)
	w.working(pane)
	return s
}

func (w *world) hook(event string, data map[string]string) *exec.Cmd {
	payload, _ := json.Marshal(map[string]any{"data": data})
	cmd := w.Command("earmark", "herdr-event")
	cmd.Env = append(cmd.Env, "HERDR_PLUGIN_ID=earmark", "HERDR_PLUGIN_EVENT="+event, "HERDR_PLUGIN_EVENT_JSON="+string(payload))
	return cmd
}

func (w *world) workingHook(pane api.Pane) *exec.Cmd {
	return w.hook("pane.agent_status_changed", map[string]string{"pane_id": pane.ID, "agent_status": "working"})
}

// fire runs a hook, which must exit 0 and print nothing, whatever happens.
func (w *world) fire(cmd *exec.Cmd) {
	w.t.Helper()
	if result := w.Try(cmd); result != (rig.Result{}) {
		w.t.Fatalf("the hook ended with %+v", result)
	}
}

func (w *world) working(pane api.Pane) { w.t.Helper(); w.fire(w.workingHook(pane)) }

// settle fires a change of focus, and waits until the watcher, if there is one, has ended.
func (w *world) settle() {
	w.t.Helper()
	w.fire(w.hook("pane.focused", nil))
	w.Eventually("the watcher to end", func() bool { return len(w.watchers()) == 0 })
}

func (w *world) watchers() []rig.Process {
	return slices.DeleteFunc(w.Processes(), func(p rig.Process) bool { return !slices.Contains(p.Args, "herdr-watch") })
}

func (w *world) tab(pane api.Pane) string { return w.herdr.Tab(w.herdr.Pane(pane.ID).TabID).Label }

func (w *world) task(pane api.Pane) string { return w.herdr.Pane(pane.ID).Tokens["task"] }

func (w *world) log() string {
	data, _ := os.ReadFile(w.Path(".local/state/earmark/log"))
	return string(data)
}

func (w *world) equal(what, got, want string) {
	w.t.Helper()
	if got != want {
		w.t.Fatalf("%s is %q, want %q\n%s", what, got, want, w.log())
	}
}

func (w *world) has(what, got, want string) {
	w.t.Helper()
	if !strings.Contains(got, want) {
		w.t.Fatalf("%s is %q, want %q in it\n%s", what, got, want, w.log())
	}
}

// worktree opens a workspace in a new linked worktree.
func (w *world) worktree(branch string) api.Pane {
	dir := w.Path(strings.ReplaceAll(branch, "/", "-"))
	w.Run("git", "worktree", "add", "-q", "-b", branch, dir)
	pane := w.herdr.AddWorkspace(dir)
	w.herdr.SetWorktree(pane.WorkspaceID, api.Worktree{CheckoutPath: dir, RepoRoot: w.Project, Linked: true})
	return pane
}

func (w *world) branch(pane api.Pane) string {
	return w.Run("git", "-C", pane.Cwd, "branch", "--show-current")
}

func (w *world) workspace(pane api.Pane) string { return w.herdr.Workspace(pane.WorkspaceID).Label }
