// Package setup tests setup and doctor with the real herdr, pi and agents.
package setup

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"earmark/e2e/model"
	"earmark/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

const (
	prompt   = "fix the OAuth login redirect loop"
	hookPath = ".local/share/earmark/bin/earmark"
)

// unpack lays earmark out as a release archive does, and returns its program.
func unpack(t *testing.T, w *rig.World) string {
	t.Helper()
	root := w.PluginRoot()
	if err := os.CopyFS(filepath.Join(root, "pi"), os.DirFS(filepath.Join(w.Checkout(), "pi"))); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(root, "bin", "earmark")
}

// agentFiles returns the text of each file, and "/" for each folder, that the agents keep.
func agentFiles(t *testing.T, w *rig.World) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, dir := range []string{".claude", ".codex", ".grok", ".pi", ".config/opencode", "dotfiles"} {
		_ = filepath.WalkDir(w.Path(dir), func(path string, d fs.DirEntry, err error) error {
			if err == nil && d.IsDir() {
				files[path] = "/"
			} else if err == nil {
				files[path] = d.Type().String() + w.Read(path)
			}
			return nil
		})
	}
	return files
}

// doctor returns each check's status by name, and the report as it came.
func doctor(w *rig.World, args ...string) (map[string]string, rig.Result) {
	result := w.Try(w.Command("earmark", append([]string{"doctor", "--json"}, args...)...))
	status := map[string]string{}
	for _, check := range gjson.Get(result.Stdout, "checks").Array() {
		status[check.Get("name").Str] = check.Get("status").Str
	}
	return status, result
}

func TestRemovePutsEveryByteBackWithNoServer(t *testing.T) {
	t.Parallel()
	w := rig.New(t)
	w.InstallHerdr()
	w.Install(rig.Claude, rig.Codex, rig.Pi, rig.Opencode, rig.Grok)
	program := unpack(t, w)
	const codexHooks = "{ \"hooks\":{\r\n\t\"Stop\" : [ {\"hooks\":[{\"type\":\"command\",\"command\":\"true\"}]}"
	w.Write("dotfiles/hooks.json", codexHooks+" ],\r\n\t\"PreToolUse\": []\r\n}}")
	if err := os.Symlink(w.Path("dotfiles/hooks.json"), w.Path(".codex/hooks.json")); err != nil {
		t.Fatal(err)
	}
	before := agentFiles(t, w)

	w.Run(program, "setup", "--yes")
	if got := w.Read("dotfiles/hooks.json"); !strings.HasPrefix(got, codexHooks) || !strings.Contains(got, "herdr-agent-state") {
		t.Errorf("Codex's hooks lost their form, or lack herdr's:\n%s", got)
	}
	status, report := doctor(w, "--engine", "local")
	if status["herdr plugin"] != "ok" || status["pi package"] != "ok" || status["opencode in herdr"] != "ok" {
		t.Errorf("doctor: %+v", report)
	}
	for name, got := range status {
		if unreviewed := name == "codex hook"; got == "fail" || (got == "warn") != unreviewed {
			t.Errorf("doctor says %s of %s:\n%s", got, name, report.Stdout)
		}
	}
	if packages := w.Run("pi", "list"); !strings.Contains(packages, filepath.Dir(filepath.Dir(program))) {
		t.Errorf("pi lists:\n%s", packages)
	}
	if again := w.Run("earmark", "setup", "--yes"); !strings.Contains(again, "nothing to change") {
		t.Errorf("a second run:\n%s", again)
	}

	w.Run("earmark", "setup", "--remove", "--yes")
	if diff := cmp.Diff(before, agentFiles(t, w)); diff != "" {
		t.Errorf("files (-before +after):\n%s", diff)
	}
	if plugins := w.Run("herdr", "plugin", "list", "--json"); strings.Contains(plugins, "earmark") {
		t.Errorf("herdr still has %s", plugins)
	}
	w.Run(program, "--version")
}

func TestSetupInARunningHerdr(t *testing.T) {
	t.Parallel()
	w := rig.New(t)
	w.Install(rig.Claude, rig.Pi)
	program := unpack(t, w)
	h := w.Herdr()
	pane := h.First()
	w.Shell(pane, program+" setup --yes >~/said")

	// The suggested settings are the indented block at the end.
	_, advice, _ := strings.Cut(w.Read("said"), "config.toml:\n")
	advice, _, _ = strings.Cut(advice, "\nStart an agent")
	w.Write(".config/herdr/config.toml", w.Read(".config/herdr/config.toml")+advice)
	if reload := h.Call("server.reload_config", rig.Params{}); !strings.Contains(advice, "earmark.why") ||
		reload.Get("status").Str != "applied" || len(reload.Get("diagnostics").Array()) > 0 {
		t.Errorf("herdr says %s of:\n%s", reload.Raw, advice)
	}

	for _, agent := range []rig.Agent{rig.Claude, rig.Pi} {
		session := w.Start(pane, agent)
		session.Ask(prompt)
		w.Eventually("the sidebar to name "+agent.Name, func() bool { return strings.Contains(pane.Task(), "OAuth") })
		session.Quit()
		pane = h.NewTab()
	}
	if saved, _ := filepath.Glob(w.Path(".pi/agent/sessions/*/*.jsonl")); len(saved) != 1 || !strings.Contains(w.Read(saved[0]), `"session_info"`) {
		t.Errorf("pi's extension did not name the session in %q", saved)
	}

	w.Run("earmark", "setup", "--remove", "--yes")
	if plugins := h.Call("plugin.list", rig.Params{}); strings.Contains(plugins.Raw, "earmark") {
		t.Errorf("herdr still has %s", plugins.Raw)
	}
}

func TestHooksNameTmuxAndAreSilentWithoutTheProgram(t *testing.T) {
	t.Parallel()
	for _, agent := range []rig.Agent{rig.Claude, rig.Codex, rig.Grok} {
		t.Run(agent.Name, func(t *testing.T) {
			t.Parallel()
			w := rig.New(t)
			w.Install(agent)
			w.Run(w.Binary(), "setup", "--yes")
			pane := w.Tmux()
			session := w.Start(pane, agent)
			session.Ask(prompt)
			w.Eventually("the window's name", func() bool { return strings.Contains(strings.ToLower(pane.Format("#{window_name}")), "redirect") })

			status, report := doctor(w)
			if status[agent.Name+" hook"] != "ok" || status[agent.Name+" sessions"] != "ok" || status["engine "+agent.Name] != "ok" {
				t.Errorf("doctor: %+v", report)
			}
			for _, request := range w.Model.Requests(model.Naming) {
				if strings.Contains(request.Body, "OAuth") {
					t.Errorf("the user's prompt was sent: %s", request.Body)
				}
			}

			if err := os.Remove(w.Path(hookPath)); err != nil {
				t.Fatal(err)
			}
			session.Ask("now add a test for it")
			session.Ask("and run it")
			// One of the tips that Codex shows at random is about hooks.
			screen := regexp.MustCompile(`tip: .*`).ReplaceAllString(strings.ToLower(pane.Screen()), "")
			if strings.Contains(screen, "hook") || strings.Contains(screen, "not found") {
				t.Errorf("the agent speaks of the hook:\n%s", pane.Screen())
			}
		})
	}
}

func TestDoctorBeforeAnySession(t *testing.T) {
	t.Parallel()
	w := rig.New(t)
	w.Install(rig.Claude, rig.Codex, rig.Pi)
	w.Run(w.Binary(), "setup", "--yes")
	if status, report := doctor(w); status["engine claude"] != "ok" || status["engine codex"] != "ok" || status["engine pi"] != "skip" {
		t.Errorf("doctor: %+v", report)
	}
}
