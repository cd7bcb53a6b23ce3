package rig

import (
	"bufio"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/host/herdr/api"
)

// Herdr is a real herdr server, with a client attached in a tmux pane of 130 columns.
//
//	w.Integrate(rig.Claude, rig.Pi)          // herdr learns these agents' session ids
//	h := w.Herdr()
//	h.LinkPlugin(w.PluginRoot())
//	pane := h.First()                        // or h.NewTab(), pane.Split(), h.NewWorktree(""), ...
//	w.Start(pane, rig.Claude).Ask("fix the OAuth redirect")
//	w.EventuallyEqual("the tab", "OAuth redirect", pane.TabLabel)
//	t.Log(h.Screen())
type Herdr struct {
	// API is a client of the server, for renaming as a user would and for what the rig does not read.
	API api.Client
	// Client is the tmux pane in which the user sees herdr, and types.
	Client *TmuxPane

	w     *World
	start string // the shell line that starts it
}

// Params are the parameters of a call to herdr.
type Params map[string]any

const herdrConfig = ".config/herdr/config.toml"

// InstallHerdr puts herdr on the world's PATH, or skips the test, and gives it a config that asks
// nothing and checks for no update, unless the test wrote one. The other herdr methods do so themselves.
func (w *World) InstallHerdr() {
	w.t.Helper()
	w.needSeal()
	w.Need("herdr")
	if w.Read(herdrConfig) == "" {
		w.Write(herdrConfig, "onboarding = false\n\n[update]\nversion_check = false\nmanifest_check = false\n")
	}
}

// Integrate installs herdr's integration for each agent, without which herdr knows no session's id.
func (w *World) Integrate(agents ...Agent) {
	w.t.Helper()
	w.InstallHerdr()
	if _, err := os.Stat("/usr/bin/python3"); err != nil {
		w.t.Skipf("herdr's integrations need /usr/bin/python3")
	}
	for _, agent := range agents {
		w.Run("herdr", "integration", "install", agent.Name)
	}
}

// Herdr starts herdr in Project as from a plain terminal: neither it nor its panes see tmux.
func (w *World) Herdr() *Herdr {
	w.t.Helper()
	return w.startHerdr("env -u TMUX -u TMUX_PANE -u TERM_PROGRAM -u TERM_PROGRAM_VERSION herdr")
}

// HerdrInTmux starts herdr as a user inside tmux does, with TMUX in its environment and its panes'.
func (w *World) HerdrInTmux() *Herdr {
	w.t.Helper()
	return w.startHerdr("herdr")
}

func (w *World) startHerdr(line string) *Herdr {
	w.t.Helper()
	w.InstallHerdr()
	h := &Herdr{w: w, start: line, Client: w.Tmux(), API: api.Client{Socket: w.Path(".config/herdr/herdr.sock"), Timeout: patience}}
	w.t.Cleanup(func() {
		if w.t.Failed() {
			h.report()
		}
	})
	h.Start()
	return h
}

// Start starts herdr again after Stop, and waits until it shows a pane.
func (h *Herdr) Start() {
	h.w.t.Helper()
	h.w.AwaitShell(h.Client)
	h.Client.Send(h.start + Enter)
	h.w.Eventually("herdr to start", func() bool {
		snapshot, err := h.API.Snapshot()
		return err == nil && len(snapshot.Panes) > 0
	})
	h.w.AwaitText(h.Client, "spaces")
}

// Stop stops the server, which saves its layout and ends its panes.
func (h *Herdr) Stop() {
	h.w.t.Helper()
	h.w.Run("herdr", "server", "stop")
	h.w.AwaitShell(h.Client)
	h.w.Eventually("herdr to stop", func() bool {
		_, err := h.API.Ping()
		return err != nil
	})
}

// Restart is Stop and Start. Panes keep their ids; use World.Attach to wait for a resumed agent.
func (h *Herdr) Restart() {
	h.w.t.Helper()
	h.Stop()
	h.Start()
}

// Screen is what the user sees: the sidebar, the tab bar and the focused tab.
func (h *Herdr) Screen() string { return h.Client.Screen() }

// Snapshot is every workspace, tab and pane.
func (h *Herdr) Snapshot() api.Snapshot {
	h.w.t.Helper()
	snapshot, err := h.API.Snapshot()
	h.w.check(err)
	return snapshot
}

// Call makes any request of herdr's API, and returns its result.
func (h *Herdr) Call(method string, params Params) gjson.Result {
	h.w.t.Helper()
	result, err := h.call(method, params)
	if err != nil {
		h.w.t.Fatalf("herdr %s: %v", method, err)
	}
	return result
}

func (h *Herdr) call(method string, params Params) (gjson.Result, error) {
	if params == nil {
		params = Params{}
	}
	request, err := json.Marshal(Params{"id": "rig", "method": method, "params": params})
	if err != nil {
		return gjson.Result{}, err
	}
	conn, err := net.Dial("unix", h.API.Socket)
	if err != nil {
		return gjson.Result{}, err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(patience))
	if _, err := conn.Write(append(request, '\n')); err != nil {
		return gjson.Result{}, err
	}
	reply, err := bufio.NewReader(conn).ReadString('\n')
	result := gjson.Get(reply, "result")
	if err == nil && !result.Exists() {
		err = errors.New(reply)
	}
	return result, err
}

// PluginRoot makes a folder that herdr can link: the checkout's manifest, and Binary as bin/earmark.
func (w *World) PluginRoot() string {
	w.t.Helper()
	root := filepath.Join(w.Dir, "plugin")
	if w.Read(root+"/herdr-plugin.toml") == "" {
		manifest, err := os.ReadFile(filepath.Join(w.Checkout(), "herdr-plugin.toml"))
		w.check(err)
		w.Write(root+"/herdr-plugin.toml", string(manifest))
		w.check(os.Mkdir(root+"/bin", 0o700))
		w.check(os.Link(w.Binary(), root+"/bin/earmark"))
	}
	return root
}

// LinkPlugin links the plugin in a folder, as `herdr plugin link` does for a user.
func (h *Herdr) LinkPlugin(root string) {
	h.w.t.Helper()
	h.w.Run("herdr", "plugin", "link", root)
}

// PluginLog lists the last 200 commands that herdr ran for plugins, with their status and output.
func (h *Herdr) PluginLog() []gjson.Result {
	h.w.t.Helper()
	return h.Call("plugin.log.list", Params{"limit": 200}).Get("logs").Array()
}

// report logs what the client's screen does not show.
func (h *Herdr) report() {
	snapshot, _ := h.API.Snapshot() // empty if herdr has stopped
	h.w.t.Logf("herdr's workspaces: %+v\ntabs: %+v", snapshot.Workspaces, snapshot.Tabs)
	for _, pane := range snapshot.Panes {
		screen, _ := h.API.ReadScreen(pane.ID)
		h.w.t.Logf("%+v\n%s", pane, screen)
	}
	log, _ := h.call("plugin.log.list", nil)
	h.w.t.Logf("plugin commands that did not succeed: %s", log.Get(`logs.#(status!="succeeded")#`))
}
