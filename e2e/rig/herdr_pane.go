package rig

import (
	"strings"

	"earmark/internal/host/herdr/api"
)

// HerdrPane is a pane of a real herdr. It is a Terminal, whether or not it has the focus.
type HerdrPane struct {
	// ID is herdr's name for the pane, such as w1:p2.
	ID string

	h *Herdr
}

// First is the first pane of the first workspace: at the start, a shell in Project.
func (h *Herdr) First() *HerdrPane {
	h.w.t.Helper()
	return h.Pane(h.Snapshot().Panes[0].ID)
}

// Pane is the pane with this id.
func (h *Herdr) Pane(id string) *HerdrPane { return &HerdrPane{ID: id, h: h} }

// NewTab opens a tab in the focused workspace, and gives it the focus. So do the other openers.
func (h *Herdr) NewTab() *HerdrPane {
	h.w.t.Helper()
	return h.open("tab.create", Params{}, "root_pane")
}

// NewWorkspace opens a workspace in a folder, as World.Path takes it.
func (h *Herdr) NewWorkspace(dir string) *HerdrPane {
	h.w.t.Helper()
	return h.open("workspace.create", Params{"cwd": h.w.Path(dir)}, "root_pane")
}

// NewWorktree opens a workspace in a new worktree of Project. With no branch, herdr generates one.
func (h *Herdr) NewWorktree(branch string) *HerdrPane {
	h.w.t.Helper()
	params := Params{"cwd": h.w.Project}
	if branch != "" {
		params["branch"] = branch
	}
	return h.open("worktree.create", params, "root_pane")
}

// Split opens a pane to the right, in the same tab.
func (p *HerdrPane) Split() *HerdrPane {
	p.h.w.t.Helper()
	return p.h.open("pane.split", Params{"target_pane_id": p.ID, "direction": "right"}, "pane")
}

func (h *Herdr) open(method string, params Params, pane string) *HerdrPane {
	h.w.t.Helper()
	params["focus"] = true
	return h.Pane(h.Call(method, params).Get(pane + ".pane_id").Str)
}

// Focus goes to the pane, as the user does.
func (p *HerdrPane) Focus() {
	p.h.w.t.Helper()
	p.h.Call("pane.focus", Params{"pane_id": p.ID})
}

// Close closes the pane.
func (p *HerdrPane) Close() {
	p.h.w.t.Helper()
	p.h.Call("pane.close", Params{"pane_id": p.ID})
}

// Send implements Terminal.
func (p *HerdrPane) Send(text string) {
	p.h.w.t.Helper()
	p.h.Call("pane.send_text", Params{"pane_id": p.ID, "text": text})
}

// Screen implements Terminal. It is empty while herdr does not have the pane.
func (p *HerdrPane) Screen() string {
	screen, _ := p.h.API.ReadScreen(p.ID)
	return strings.TrimRight(screen, "\n")
}

// Dir implements Terminal.
func (p *HerdrPane) Dir() string { return p.Info().Cwd }

// Info is all that herdr knows of the pane: its agent, session, label, title and tokens.
func (p *HerdrPane) Info() api.Pane {
	p.h.w.t.Helper()
	pane, err := p.h.API.Pane(p.ID)
	p.h.w.check(err)
	return pane
}

// Task is the pane's $task token, which holds the session's title.
func (p *HerdrPane) Task() string { return p.Info().Tokens["task"] }

// TabLabel is the label of the pane's tab.
func (p *HerdrPane) TabLabel() string {
	p.h.w.t.Helper()
	tab, err := p.h.API.Tab(p.Info().TabID)
	p.h.w.check(err)
	return tab.Label
}

// Workspace is the pane's workspace.
func (p *HerdrPane) Workspace() api.Workspace {
	p.h.w.t.Helper()
	workspace, err := p.h.API.Workspace(p.Info().WorkspaceID)
	p.h.w.check(err)
	return workspace
}

// Branch is the git branch of the pane's folder.
func (p *HerdrPane) Branch() string {
	p.h.w.t.Helper()
	return p.h.w.Run("git", "-C", p.Dir(), "branch", "--show-current")
}
