package herdrtest

import (
	"maps"
	"reflect"
	"slices"

	"earmark/internal/host/herdr/api"
)

// version is the release of herdr that the fake follows.
const version = "0.8.2"

// fields is a JSON object in a reply or an event.
type fields map[string]any

// withoutEmpty drops the members that herdr leaves out.
func (f fields) withoutEmpty() fields {
	maps.DeleteFunc(f, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
	return f
}

func each[T, U any](list []T, convert func(T) U) (converted []U) {
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

func (s *state) snapshot() api.Snapshot {
	snapshot := api.Snapshot{
		Version:    version,
		Workspaces: each(s.workspaces, (*workspace).view),
		Tabs:       each(s.tabs(), (*tab).view),
		Panes:      each(s.panes(), s.viewPane),
	}
	if s.focused != nil {
		snapshot.FocusedPaneID = s.focused.stored.ID
	}
	return snapshot
}

func snapshotFields(s api.Snapshot) fields {
	agents := slices.DeleteFunc(slices.Clone(s.Panes), func(p api.Pane) bool { return p.Agent == "" && p.AgentName == "" })
	return fields{
		"version": s.Version, "focused_pane_id": s.FocusedPaneID,
		"workspaces": each(s.Workspaces, workspaceFields), "tabs": each(s.Tabs, tabFields),
		"panes": each(s.Panes, paneFields), "agents": each(agents, agentFields),
	}.withoutEmpty()
}

func workspaceFields(w api.Workspace) fields {
	f := fields{"workspace_id": w.ID, "tokens": w.Tokens}.withoutEmpty()
	f["label"] = w.Label
	if tree := w.Worktree; tree != (api.Worktree{}) {
		f["worktree"] = fields{"checkout_path": tree.CheckoutPath, "repo_root": tree.RepoRoot, "is_linked_worktree": tree.Linked}
	}
	return f
}

func tabFields(t api.Tab) fields {
	return fields{"tab_id": t.ID, "workspace_id": t.WorkspaceID, "label": t.Label}
}

func paneFields(p api.Pane) fields {
	f := fields{
		"pane_id": p.ID, "terminal_id": p.TerminalID, "workspace_id": p.WorkspaceID, "tab_id": p.TabID,
		"agent_status": p.Status, "cwd": p.Cwd, "foreground_cwd": p.ForegroundCwd, "label": p.Label,
		"agent": p.Agent, "title": p.Title, "display_agent": p.DisplayAgent, "tokens": p.Tokens,
		"terminal_title": p.TerminalTitle, "terminal_title_stripped": p.TerminalTitleStripped,
	}.withoutEmpty()
	f["focused"] = p.Focused
	if session := p.Session; session != (api.AgentSession{}) {
		f["agent_session"] = fields{"source": "herdr:" + session.Agent, "agent": session.Agent, "kind": session.Kind, "value": session.Value}
	}
	return f
}

func agentFields(p api.Pane) fields {
	f := paneFields(p)
	delete(f, "label")
	if p.AgentName != "" {
		f["name"] = p.AgentName
	}
	return f
}

func processInfoFields(info api.ProcessInfo) fields {
	return fields{"shell_pid": info.ShellPID, "foreground_processes": each(info.Foreground, processFields)}.withoutEmpty()
}

func processFields(p api.Process) fields { return fields{"pid": p.PID, "name": p.Name, "argv": p.Argv} }

func pluginFields(p api.Plugin) fields {
	return fields{"plugin_id": p.ID, "enabled": p.Enabled, "plugin_root": p.Root}
}
