package herdr

import (
	"cmp"
	"errors"

	"earmark/internal/agent"
	"earmark/internal/env"
	"earmark/internal/host/herdr/api"
	"earmark/internal/host/mux"
)

const working = "working"

// view is one snapshot, kept up to date with our own writes.
type view struct {
	api.Snapshot
	client     api.Client
	env        env.Env
	panes      map[string]*api.Pane
	workspaces map[string]*api.Workspace
	// foregrounds spares a hook's pass a second call for its pane.
	foregrounds map[string][]mux.Process
}

func look(client api.Client, e env.Env) (mux.View, error) {
	snapshot, err := client.Snapshot()
	if err != nil {
		return nil, err
	}
	v := &view{
		Snapshot: snapshot, client: client, env: e,
		panes: map[string]*api.Pane{}, workspaces: map[string]*api.Workspace{}, foregrounds: map[string][]mux.Process{},
	}
	for i, pane := range snapshot.Panes {
		v.panes[pane.ID] = &snapshot.Panes[i]
	}
	for i, workspace := range snapshot.Workspaces {
		v.workspaces[workspace.ID] = &snapshot.Workspaces[i]
	}
	for _, pane := range snapshot.Panes {
		if v.workspaces[pane.WorkspaceID] == nil {
			return nil, errors.New("herdr's snapshot has a pane in no workspace")
		}
	}
	return v, nil
}

func (v *view) Panes() []mux.Pane {
	panes := make([]mux.Pane, len(v.Snapshot.Panes))
	for i, p := range v.Snapshot.Panes {
		panes[i] = mux.Pane{
			ID: p.ID, Terminal: p.TerminalID, Agent: p.Agent, Claimed: claim(p),
			Dir: cmp.Or(p.ForegroundCwd, p.Cwd), Title: cmp.Or(p.TerminalTitle, p.TerminalTitleStripped),
			Busy: p.Status == working || p.Status == "blocked",
			// Claude Code draws no spinner in its title when it believes itself in tmux.
			Silent:    p.Agent == "claude" && v.env.Get("TMUX") != "",
			WantsSlug: func() bool { return v.branchRule(&p, "") == "" },
		}
	}
	return panes
}

func claim(p api.Pane) agent.Ref {
	switch {
	case p.Session.Agent != p.Agent:
		return agent.Ref{}
	case p.Session.Kind == "path":
		return agent.Ref{Path: p.Session.Value}
	}
	return agent.Ref{ID: p.Session.Value}
}

func (v *view) Foreground(pane string) []mux.Process {
	if known, ok := v.foregrounds[pane]; ok {
		return known
	}
	info, _ := v.client.ProcessInfo(pane)
	processes := make([]mux.Process, len(info.Foreground))
	for i, p := range info.Foreground {
		processes[i] = mux.Process{PID: p.PID, Name: p.Name, Args: p.Argv}
	}
	v.foregrounds[pane] = processes
	return processes
}

func (v *view) Screen(pane string) string {
	text, _ := v.client.ReadScreen(pane)
	return text
}

func (v *view) Finish(tenants []*mux.Tenant) (again bool, err error) {
	var errs []error
	for _, t := range tenants {
		if t.Named() {
			errs = append(errs, v.report(t))
		}
	}
	for _, t := range tenants {
		if t.Named() {
			renamed, err := v.nameBranch(t)
			again, errs = again || renamed, append(errs, err)
		}
	}
	return again, errors.Join(errs...)
}
