//go:build unix

package herdrtest_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"earmark/internal/host/herdr/api"
	"earmark/internal/host/herdr/herdrtest"
)

// world is a herdr, fake or real, and the things that a user can do in it.
type world interface {
	Client() api.Client
	AddWorkspace(cwd string) api.Pane
	AddTab(workspaceID string) api.Pane
	AddPane(tabID string) api.Pane
	Focus(paneID string)
	SetAgent(paneID, agent string)
	SetSession(paneID string, session api.AgentSession)
	SetTerminalTitle(paneID, title string)
	SetCwd(paneID, cwd string)
	CloseWorkspace(id string)
	CloseTab(id string)
	ClosePane(id string)
	MoveTab(id string, position int)
	MovePane(id, tabID string) api.Pane
	Restart()
	// installPlugin installs "probe" in root, and returns a view of the events its hooks have had.
	installPlugin(root string) func() []string
}

// contract runs a test against both herdrs, each with one workspace open in a folder called shop.
func contract(t *testing.T, test func(t *testing.T, w world, c api.Client, first api.Pane)) {
	t.Helper()
	run := func(t *testing.T, w world) {
		t.Helper()
		test(t, w, w.Client(), w.AddWorkspace(folder(t, "shop")))
	}
	t.Run("fake", func(t *testing.T) {
		t.Parallel()
		run(t, fakeWorld{herdrtest.New(t)})
	})
	t.Run("real", func(t *testing.T) {
		t.Parallel()
		// After a restart herdr runs claude, which must not be the one that the machine has.
		bin := t.TempDir()
		ok(t, os.WriteFile(filepath.Join(bin, "claude"), []byte("#!/bin/sh\ncat\n"), 0o700))
		run(t, realWorld{herdrtest.StartReal(t, "PATH="+bin+":/usr/bin:/bin"), t})
	})
}

type fakeWorld struct{ *herdrtest.Server }

func (w fakeWorld) installPlugin(root string) func() []string {
	w.AddPlugin(api.Plugin{ID: "probe", Enabled: true, Root: root})
	var mu sync.Mutex
	var events []string
	w.OnEvent(func(e herdrtest.Event) {
		mu.Lock()
		defer mu.Unlock()
		events = append(events, e.Name+" "+e.JSON)
	})
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return events
	}
}

type realWorld struct {
	*herdrtest.Real
	t *testing.T
}

type params = map[string]any

func (w realWorld) pane(id string) api.Pane { return must(w.Client().Pane(id)) }

func (w realWorld) AddWorkspace(cwd string) api.Pane {
	return w.pane(w.Call("workspace.create", params{"cwd": cwd}).Get("root_pane.pane_id").Str)
}

func (w realWorld) AddTab(workspaceID string) api.Pane {
	return w.pane(w.Call("tab.create", params{"workspace_id": workspaceID}).Get("root_pane.pane_id").Str)
}

func (w realWorld) AddPane(tabID string) api.Pane {
	target := w.Call("pane.list", nil).Get(`panes.#(tab_id=="` + tabID + `").pane_id`).Str
	return w.pane(w.Call("pane.split", params{"target_pane_id": target, "direction": "right"}).Get("pane.pane_id").Str)
}

func (w realWorld) Focus(paneID string)      { w.Call("pane.focus", params{"pane_id": paneID}) }
func (w realWorld) CloseWorkspace(id string) { w.Call("workspace.close", params{"workspace_id": id}) }
func (w realWorld) CloseTab(id string)       { w.Call("tab.close", params{"tab_id": id}) }
func (w realWorld) ClosePane(id string)      { w.Call("pane.close", params{"pane_id": id}) }

func (w realWorld) MoveTab(id string, position int) {
	w.Call("tab.move", params{"tab_id": id, "insert_index": position})
}

func (w realWorld) MovePane(id, tabID string) api.Pane {
	w.Call("pane.move", params{"pane_id": id, "destination": params{"type": "tab", "tab_id": tabID, "split": "right"}})
	return w.pane(id)
}

// typeUntil types in a pane and waits for herdr to see what comes of it.
func (w realWorld) typeUntil(paneID, text string, seen func(api.Pane) bool) {
	w.Call("pane.send_text", params{"pane_id": paneID, "text": text})
	eventually(w.t, "the effect of "+text, func() bool { return seen(w.pane(paneID)) })
}

// SetAgent runs cat, which herdr takes for the agent that HERDR_AGENT names.
func (w realWorld) SetAgent(paneID, agent string) {
	if w.pane(paneID).Agent != "" {
		w.typeUntil(paneID, "\x04", func(p api.Pane) bool { return p.Agent == "" })
	}
	if agent != "" {
		w.typeUntil(paneID, "HERDR_AGENT="+agent+" cat\n", func(p api.Pane) bool { return p.Agent == agent })
	}
}

func (w realWorld) SetSession(paneID string, session api.AgentSession) {
	w.Call("pane.report_agent_session", params{
		"pane_id": paneID, "source": "herdr:" + session.Agent, "agent": session.Agent,
		"agent_session_" + session.Kind: session.Value, "session_start_source": "clear",
	})
}

func (w realWorld) SetTerminalTitle(paneID, title string) {
	w.typeUntil(paneID, `printf '\033]0;`+title+`\007'`+"\n", func(p api.Pane) bool { return p.TerminalTitle == title })
}

func (w realWorld) SetCwd(paneID, cwd string) {
	w.typeUntil(paneID, "cd '"+cwd+"'\n", func(p api.Pane) bool { return p.Cwd == cwd })
}

const probeManifest = `id = "probe"
name = "probe"
version = "1.0.0"
min_herdr_version = "0.7.4"

[[panes]]
id = "popup"
title = "probe"
placement = "popup"
command = ["sh", "-c", "echo \"$GREETING\" >greeting"]
`

func (w realWorld) installPlugin(root string) func() []string {
	var hooks strings.Builder
	for _, event := range []string{"tab.renamed", "workspace.renamed", "pane.agent_status_changed"} {
		hooks.WriteString("[[events]]\non = '" + event + "'\n")
		hooks.WriteString(`command = ['sh', '-c', 'printf "%s %s\n" "$HERDR_PLUGIN_EVENT" "$HERDR_PLUGIN_EVENT_JSON" >>events']` + "\n")
	}
	ok(w.t, os.WriteFile(filepath.Join(root, "herdr-plugin.toml"), []byte(probeManifest+hooks.String()), 0o600))
	w.Call("plugin.link", params{"path": root})
	return func() []string {
		text, _ := os.ReadFile(filepath.Join(root, "events"))
		return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	}
}

// folder makes a folder whose path is the one that herdr will report, with no symbolic link in it.
func folder(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), name)
	ok(t, os.MkdirAll(dir, 0o700))
	return dir
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
