package rig

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earmark/e2e/model"
)

// T is what the rig needs of a test. A benchmark program can bring its own.
type T interface {
	Helper()
	Cleanup(func())
	Failed() bool
	Logf(format string, args ...any)
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// World is one user's machine: nothing of the real home, environment or network is in it.
// Use it from the test's own goroutine.
type World struct {
	// Dir holds everything else.
	Dir string
	// Home is $HOME.
	Home string
	// Project is ~/shop, a git repository with one commit on main. Commands and terminals start there.
	Project string
	// Model is the server that every agent is configured to use.
	Model *model.Server

	t       T
	env     map[string]string
	screens []Terminal
}

// New makes a world, which lasts until the test ends. Its PATH is ~/.local/bin, a folder of its own,
// and the system's; earmark and the agents are on it only once installed or started.
func New(t T) *World {
	t.Helper()
	scratch := os.Getenv(scratchVar)
	if scratch == "" {
		t.Fatalf("TestMain must call rig.Run")
	}
	w := &World{t: t, Model: model.Start()}
	t.Cleanup(w.Model.Close)
	dir, err := os.MkdirTemp(scratch, "")
	w.check(err)
	w.Dir, err = filepath.EvalSymlinks(dir)
	w.check(err)
	w.Home = filepath.Join(w.Dir, "home")
	w.Project = filepath.Join(w.Home, "shop")
	t.Cleanup(w.end)

	w.env = map[string]string{
		"HOME":   w.Home,
		"PATH":   w.Path(".local/bin") + ":" + w.Dir + "/bin:/usr/bin:/bin",
		"TMPDIR": w.Dir + "/tmp",
		"USER":   "user",
		"SHELL":  "/bin/bash",
		"TERM":   "xterm-256color",
		"LANG":   "C.UTF-8",
	}
	w.env["TMUX_TMPDIR"] = w.Dir // tmux's default socket is otherwise the machine's
	for _, dir := range []string{w.Project, w.Dir + "/bin", w.env["TMPDIR"]} {
		w.check(os.MkdirAll(dir, 0o700))
	}
	// A login shell's system profile replaces PATH.
	w.Write(".bashrc", "PS1='"+shellPrompt+" '\n")
	w.Write(".bash_profile", "PATH="+quote(w.env["PATH"])+"\n. ~/.bashrc\n")
	w.Write(".gitconfig", "[user]\nname = User\nemail = user@example.com\n[init]\ndefaultBranch = main\n")
	w.Write("shop/README.md", "# shop\n")
	w.Run("sh", "-c", "git init -q && git add . && git commit -qm Start")
	w.configureAgents()
	return w
}

// Setenv sets a variable for all that starts later. tmux and herdr pass on what they started with.
func (w *World) Setenv(name, value string) { w.env[name] = value }

// Unsetenv removes a variable, as Setenv sets one.
func (w *World) Unsetenv(name string) { delete(w.env, name) }

// Environ is the whole environment, as NAME=value.
func (w *World) Environ() []string {
	var environ []string
	for _, name := range slices.Sorted(maps.Keys(w.env)) {
		environ = append(environ, name+"="+w.env[name])
	}
	return environ
}

// Path resolves a path against Home. An absolute one is returned as it is.
func (w *World) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(w.Home, path)
}

// Write makes a file and its folders, at a path as Path takes it. A script (#!) is made executable.
func (w *World) Write(path, text string) {
	w.t.Helper()
	mode := os.FileMode(0o600)
	if strings.HasPrefix(text, "#!") {
		mode = 0o700
	}
	w.check(os.MkdirAll(filepath.Dir(w.Path(path)), 0o700))
	w.check(os.WriteFile(w.Path(path), []byte(text), mode))
}

// Read returns a file's text, or "" if there is no such file.
func (w *World) Read(path string) string {
	w.t.Helper()
	data, err := os.ReadFile(w.Path(path))
	if !os.IsNotExist(err) {
		w.check(err)
	}
	return string(data)
}

func (w *World) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

func (w *World) end() {
	defer func() {
		w.endProcesses()
		if os.Getenv("EARMARK_KEEP") == "" {
			_ = os.RemoveAll(w.Dir) // Run removes what is left
		}
	}()
	if w.t.Failed() {
		w.report()
	}
	if len(w.screens) > 0 {
		w.Try(w.tmuxCommand("kill-server"))
	}
}

// report logs what someone would want to see of a failed test.
func (w *World) report() {
	var asked strings.Builder
	for _, r := range w.Model.Requests() {
		fmt.Fprintf(&asked, "\n%s %-6s %s %.80q", r.Received.Format(time.StampMilli), r.Kind, r.Path, r.Prompt)
	}
	w.t.Logf("the model was asked:%s", cmp.Or(asked.String(), " nothing"))
	logs, _ := filepath.Glob(w.Path(".local/state/earmark/*log"))
	for _, log := range logs {
		w.t.Logf("%s:\n%s", log, w.Read(log))
	}
	for i, terminal := range w.screens {
		w.t.Logf("screen %d:\n%s", i+1, terminal.Screen())
	}
}
