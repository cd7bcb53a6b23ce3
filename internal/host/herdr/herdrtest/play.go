package herdrtest

import (
	"slices"
	"strings"

	"earmark/internal/host/herdr/api"
)

// on runs f, under the lock, on the thing that lookup finds.
// It does not use Fatal, which is not allowed in a Before or OnEvent function.
func on[T any](s *Server, lookup func(string) *T, id string, f func(*T)) {
	defer s.lock()()
	if found := lookup(id); found != nil {
		f(found)
	} else {
		s.t.Errorf("herdrtest: there is no %q", id)
	}
}

// Snapshot returns the session as it is now.
func (s *Server) Snapshot() api.Snapshot {
	defer s.lock()()
	return s.snapshot()
}

// Workspace returns a workspace as it is now.
func (s *Server) Workspace(id string) (view api.Workspace) {
	on(s, s.workspace, id, func(w *workspace) { view = w.view() })
	return view
}

// Tab returns a tab as it is now.
func (s *Server) Tab(id string) (view api.Tab) {
	on(s, s.tab, id, func(t *tab) { view = t.view() })
	return view
}

// Pane returns a pane as it is now, with its AgentName.
func (s *Server) Pane(id string) (view api.Pane) {
	on(s, s.pane, id, func(p *pane) { view = s.viewPane(p) })
	return view
}

// AddWorkspace opens a workspace in a folder, and returns the one pane of its one tab.
func (s *Server) AddWorkspace(cwd string) api.Pane {
	defer s.lock()()
	s.lastWorkspace++
	w := &workspace{number: s.lastWorkspace, openedIn: cwd}
	s.workspaces = append(s.workspaces, w)
	return s.addPane(w.addTab(), cwd)
}

// AddTab opens a last tab in a workspace, and returns its pane.
func (s *Server) AddTab(workspaceID string) (added api.Pane) {
	on(s, s.workspace, workspaceID, func(w *workspace) { added = s.addPane(w.addTab(), w.cwd()) })
	return added
}

// AddPane splits a tab, and returns the new pane.
func (s *Server) AddPane(tabID string) (added api.Pane) {
	on(s, s.tab, tabID, func(t *tab) { added = s.addPane(t, t.panes[0].stored.Cwd) })
	return added
}

// Focus takes the user to a pane.
func (s *Server) Focus(paneID string) { on(s, s.pane, paneID, func(p *pane) { s.focused = p }) }

// SetAgent ends the agent in a pane, if there is one, and starts another, idle; "" starts none.
// After a Restart it resumes the pane's own agent, with its session.
func (s *Server) SetAgent(paneID, agent string) {
	on(s, s.pane, paneID, func(p *pane) {
		if resumed := p.resuming && agent == p.stored.Agent; p.stored.Agent != "" && !resumed {
			p.releaseAgent()
		}
		p.resuming = false
		if agent != "" {
			p.stored.Agent, p.stored.Status, p.departed = agent, "idle", ""
		}
	})
}

// SetStatus sets the status of a pane's agent.
func (s *Server) SetStatus(paneID, status string) {
	on(s, s.pane, paneID, func(p *pane) { p.stored.Status = status })
}

// SetSession reports a session as an agent's integration does. A change of session drops the agent's name.
func (s *Server) SetSession(paneID string, session api.AgentSession) {
	on(s, s.pane, paneID, func(p *pane) {
		if old := p.stored.Session; old != session && old != (api.AgentSession{}) {
			p.stored.AgentName = ""
		}
		p.stored.Session = session
	})
}

// SetTerminalTitle sets the title that the program in a pane gave its terminal.
func (s *Server) SetTerminalTitle(paneID, title string) {
	on(s, s.pane, paneID, func(p *pane) { p.stored.TerminalTitle = title })
}

// SetScreen sets the text that a pane shows.
func (s *Server) SetScreen(paneID, text string) {
	on(s, s.pane, paneID, func(p *pane) { p.screen = text })
}

// SetProcesses sets what runs in a pane.
func (s *Server) SetProcesses(paneID string, info api.ProcessInfo) {
	on(s, s.pane, paneID, func(p *pane) { p.processes = info })
}

// SetCwd changes a pane's folder. An automatic workspace label follows the workspace's first pane.
func (s *Server) SetCwd(paneID, cwd string) {
	on(s, s.pane, paneID, func(p *pane) { p.stored.Cwd, p.stored.ForegroundCwd = cwd, cwd })
}

// SetForegroundCwd puts the pane's foreground process in another folder than its shell.
func (s *Server) SetForegroundCwd(paneID, cwd string) {
	on(s, s.pane, paneID, func(p *pane) { p.stored.ForegroundCwd = cwd })
}

// SetWorktree makes a workspace a member of a worktree group.
func (s *Server) SetWorktree(workspaceID string, worktree api.Worktree) {
	on(s, s.workspace, workspaceID, func(w *workspace) { w.worktree = worktree })
}

// RenameWorkspace renames as the user does.
func (s *Server) RenameWorkspace(id, label string) {
	on(s, s.workspace, id, func(w *workspace) { w.label = &label })
}

// RenameTab renames as the user does.
func (s *Server) RenameTab(id, label string) { on(s, s.tab, id, func(t *tab) { t.label = &label }) }

// RenamePane renames as the user does.
func (s *Server) RenamePane(id, label string) {
	on(s, s.pane, id, func(p *pane) { p.stored.Label = strings.TrimSpace(label) })
}

// RenameAgent renames as the user does.
func (s *Server) RenameAgent(paneID, name string) {
	on(s, s.pane, paneID, func(p *pane) { p.stored.AgentName = name })
}

// CloseWorkspace closes a workspace.
func (s *Server) CloseWorkspace(id string) {
	on(s, s.workspace, id, func(w *workspace) {
		w.tabs = nil
		s.prune()
	})
}

// CloseTab closes a tab, and the workspace with its last.
func (s *Server) CloseTab(id string) {
	on(s, s.tab, id, func(t *tab) {
		t.panes = nil
		s.prune()
	})
}

// ClosePane closes a pane, and the tab with its last.
func (s *Server) ClosePane(id string) {
	on(s, s.pane, id, func(p *pane) {
		p.tab.panes = without(p.tab.panes, p)
		s.prune()
	})
}

// MoveTab drags a tab to a position in its workspace, counted from 0.
func (s *Server) MoveTab(id string, position int) {
	on(s, s.tab, id, func(t *tab) { t.workspace.tabs = slices.Insert(without(t.workspace.tabs, t), position, t) })
}

// MovePane moves a pane into another tab and returns it. In another workspace it has a new id.
func (s *Server) MovePane(id, tabID string) (moved api.Pane) {
	on(s, s.pane, id, func(p *pane) {
		to := s.tab(tabID)
		if to == nil {
			s.t.Errorf("herdrtest: there is no %q", tabID)
			return
		}
		if to.workspace != p.tab.workspace {
			p.formerIDs = append(p.formerIDs, p.stored.ID)
			p.stored.ID = to.workspace.newPaneID()
		}
		p.tab.panes = without(p.tab.panes, p)
		p.tab, to.panes = to, append(to.panes, p)
		s.prune()
		moved = s.viewPane(p)
	})
	return moved
}

// Restart keeps what herdr saves: ids, labels, sessions and worktrees. Metadata and agent names are lost,
// terminal ids are new, and the ids of the last workspaces, if closed, will be used again.
// A pane with a session shows its agent as idle at once, though nothing runs there until SetAgent.
func (s *Server) Restart() {
	defer s.lock()()
	s.lastWorkspace = 0
	for _, w := range s.workspaces {
		w.metadata = metadata{}
		s.lastWorkspace = max(s.lastWorkspace, w.number)
	}
	for _, p := range s.panes() {
		old := p.stored
		*p = pane{tab: p.tab, stored: api.Pane{
			ID: old.ID, TerminalID: s.newTerminalID(), Status: "unknown",
			Cwd: old.Cwd, ForegroundCwd: old.Cwd, Label: old.Label, Session: old.Session,
		}}
		if old.Session.Agent != "" {
			p.resuming, p.stored.Agent, p.stored.Status = true, old.Session.Agent, "idle"
		}
	}
}
