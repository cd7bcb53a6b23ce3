package herdrtest

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/host/herdr/api"
)

func refuse(code, message string) *api.Error { return &api.Error{Code: code, Message: message} }

func isRead(method string) bool {
	return strings.HasSuffix(method, ".get") ||
		slices.Contains([]string{"ping", "session.snapshot", "pane.process_info", "pane.read", "plugin.list"}, method)
}

func (s *Server) handle(call Call) (fields, *api.Error) {
	if !isRead(call.Method) {
		s.writes = append(s.writes, call)
	}
	switch call.Method {
	case "ping":
		return fields{"type": "pong", "version": version}, nil
	case "session.snapshot":
		return fields{"type": "session_snapshot", "snapshot": snapshotFields(s.snapshot())}, nil
	case "workspace.get", "workspace.rename", "workspace.report_metadata":
		return s.handleWorkspace(call)
	case "tab.get", "tab.rename":
		return s.handleTab(call)
	case "pane.get", "pane.rename", "pane.process_info", "pane.read", "pane.report_metadata":
		return s.handlePane(call)
	case "agent.rename":
		return s.renameAgent(call.Params.Get("target").Str, call.Params.Get("name"))
	case "notification.show":
		return fields{"type": "notification_show", "shown": false, "reason": "disabled"}, nil
	case "plugin.list":
		return fields{"type": "plugin_list", "plugins": each(s.plugins, pluginFields)}, nil
	case "plugin.pane.open":
		id := call.Params.Get("plugin_id").Str
		if !slices.ContainsFunc(s.plugins, func(p api.Plugin) bool { return p.ID == id }) {
			return nil, refuse("plugin_not_found", id)
		}
		return fields{"type": "ok"}, nil
	}
	return nil, refuse("invalid_request", "unknown method "+call.Method)
}

func (s *Server) handleWorkspace(call Call) (fields, *api.Error) {
	id := call.Params.Get("workspace_id").Str
	w := s.workspace(id)
	if w == nil {
		return nil, refuse("workspace_not_found", id)
	}
	switch call.Method {
	case "workspace.report_metadata":
		if len(call.Params.Get("tokens").Map()) == 0 {
			return nil, refuse("invalid_metadata_token", "no token to set or clear")
		}
		_, refusal := w.accept(call.Params)
		return fields{"type": "ok"}, refusal
	case "workspace.rename":
		w.label = new(call.Params.Get("label").Str)
		s.fire("workspace.renamed", fields{"workspace_id": id, "label": *w.label})
	}
	return fields{"type": "workspace_info", "workspace": workspaceFields(w.view())}, nil
}

func (s *Server) handleTab(call Call) (fields, *api.Error) {
	id := call.Params.Get("tab_id").Str
	t := s.tab(id)
	if t == nil {
		return nil, refuse("tab_not_found", id)
	}
	if call.Method == "tab.rename" {
		t.label = new(call.Params.Get("label").Str)
		s.fire("tab.renamed", fields{"tab_id": id, "workspace_id": t.workspace.id(), "label": *t.label})
	}
	return fields{"type": "tab_info", "tab": tabFields(t.view())}, nil
}

func (s *Server) handlePane(call Call) (fields, *api.Error) {
	id := call.Params.Get("pane_id").Str
	p := s.pane(id)
	// A pane whose agent is yet to be resumed has no terminal to look into.
	if p == nil || p.resuming && (call.Method == "pane.process_info" || call.Method == "pane.read") {
		return nil, refuse("pane_not_found", id)
	}
	switch call.Method {
	case "pane.process_info":
		return fields{"type": "pane_process_info", "process_info": processInfoFields(p.processes)}, nil
	case "pane.read":
		return fields{"type": "pane_read", "read": fields{"text": p.screen}}, nil
	case "pane.report_metadata":
		return fields{"type": "ok"}, s.reportPane(p, call.Params)
	case "pane.rename":
		p.stored.Label = strings.TrimSpace(call.Params.Get("label").Str)
	}
	return fields{"type": "pane_info", "pane": paneFields(s.viewPane(p))}, nil
}

func (s *Server) reportPane(p *pane, params gjson.Result) *api.Error {
	was := s.viewPane(p)
	refusal := p.report(params)
	if now := s.viewPane(p); now.Title != was.Title || now.DisplayAgent != was.DisplayAgent {
		s.fire("pane.agent_status_changed", fields{
			"pane_id": now.ID, "workspace_id": now.WorkspaceID, "agent_status": now.Status,
			"agent": now.Agent, "title": now.Title, "display_agent": now.DisplayAgent,
		}.withoutEmpty())
	}
	return refusal
}

func (s *Server) renameAgent(target string, name gjson.Result) (fields, *api.Error) {
	p := s.pane(target)
	if p == nil || p.stored.Agent == "" {
		return nil, refuse("agent_not_found", target)
	}
	if name.Type == gjson.String {
		if !spelledWith(name.Str, lowerWord, maxKey) || name.Str[0] < 'a' {
			return nil, refuse("invalid_agent_name", name.Str)
		}
		if slices.ContainsFunc(s.panes(), func(other *pane) bool { return other != p && other.stored.AgentName == name.Str }) {
			return nil, refuse("agent_name_taken", name.Str)
		}
	}
	p.stored.AgentName = name.Str
	return fields{"type": "agent_info", "agent": agentFields(s.viewPane(p))}, nil
}

func (s *Server) fire(name string, data fields) {
	data["type"] = strings.ReplaceAll(name, ".", "_")
	s.fired = append(s.fired, Event{Name: name, JSON: s.encode(fields{"event": data["type"], "data": data})})
}
