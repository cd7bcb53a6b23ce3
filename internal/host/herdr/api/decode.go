package api

import "github.com/tidwall/gjson"

// Each decoder walks its object's members once, where a Get per field would rescan it for each.

func decodeSnapshot(object gjson.Result) (s Snapshot) {
	var agents gjson.Result
	for key, value := range object.ForEach {
		switch key.Str {
		case "version":
			s.Version = value.Str
		case "focused_pane_id":
			s.FocusedPaneID = value.Str
		case "workspaces":
			s.Workspaces = decodeList(value, decodeWorkspace)
		case "tabs":
			s.Tabs = decodeList(value, decodeTab)
		case "panes":
			s.Panes = decodeList(value, decodePane)
		case "agents":
			agents = value
		}
	}
	nameAgents(s.Panes, agents)
	return s
}

func nameAgents(panes []Pane, agents gjson.Result) {
	for _, agent := range agents.ForEach {
		name := agent.Get("name").Str
		if name == "" {
			continue
		}
		id := agent.Get("pane_id").Str
		for i := range panes {
			if panes[i].ID == id {
				panes[i].AgentName = name
			}
		}
	}
}

func decodeWorkspace(object gjson.Result) (w Workspace) {
	for key, value := range object.ForEach {
		switch key.Str {
		case "workspace_id":
			w.ID = value.Str
		case "label":
			w.Label = value.Str
		case "tokens":
			w.Tokens = decodeTokens(value)
		case "worktree":
			w.Worktree = Worktree{
				CheckoutPath: value.Get("checkout_path").Str,
				RepoRoot:     value.Get("repo_root").Str,
				Linked:       value.Get("is_linked_worktree").Bool(),
			}
		}
	}
	return w
}

func decodeTab(object gjson.Result) (t Tab) {
	for key, value := range object.ForEach {
		switch key.Str {
		case "tab_id":
			t.ID = value.Str
		case "workspace_id":
			t.WorkspaceID = value.Str
		case "label":
			t.Label = value.Str
		}
	}
	return t
}

func decodePane(object gjson.Result) (p Pane) {
	for key, value := range object.ForEach {
		switch key.Str {
		case "pane_id":
			p.ID = value.Str
		case "terminal_id":
			p.TerminalID = value.Str
		case "workspace_id":
			p.WorkspaceID = value.Str
		case "tab_id":
			p.TabID = value.Str
		case "focused":
			p.Focused = value.Bool()
		case "agent_status":
			p.Status = value.Str
		case "cwd":
			p.Cwd = value.Str
		case "foreground_cwd":
			p.ForegroundCwd = value.Str
		case "label":
			p.Label = value.Str
		case "agent":
			p.Agent = value.Str
		case "title":
			p.Title = value.Str
		case "display_agent":
			p.DisplayAgent = value.Str
		case "terminal_title":
			p.TerminalTitle = value.Str
		case "terminal_title_stripped":
			p.TerminalTitleStripped = value.Str
		case "tokens":
			p.Tokens = decodeTokens(value)
		case "agent_session":
			p.Session = AgentSession{Agent: value.Get("agent").Str, Kind: value.Get("kind").Str, Value: value.Get("value").Str}
		}
	}
	return p
}

func decodeProcessInfo(object gjson.Result) ProcessInfo {
	return ProcessInfo{
		ShellPID:   int(object.Get("shell_pid").Int()),
		Foreground: decodeList(object.Get("foreground_processes"), decodeProcess),
	}
}

func decodeProcess(object gjson.Result) Process {
	return Process{
		PID:  int(object.Get("pid").Int()),
		Name: object.Get("name").Str,
		Argv: decodeList(object.Get("argv"), gjson.Result.String),
	}
}

func decodePlugin(object gjson.Result) Plugin {
	return Plugin{ID: object.Get("plugin_id").Str, Enabled: object.Get("enabled").Bool(), Root: object.Get("plugin_root").Str}
}

func decodeList[T any](array gjson.Result, decode func(gjson.Result) T) (list []T) {
	if !array.IsArray() {
		return nil
	}
	for _, value := range array.ForEach {
		list = append(list, decode(value))
	}
	return list
}

func decodeTokens(object gjson.Result) map[string]string {
	if !object.IsObject() {
		return nil
	}
	tokens := map[string]string{}
	for key, value := range object.ForEach {
		tokens[key.Str] = value.Str
	}
	return tokens
}
