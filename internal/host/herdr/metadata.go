package herdr

import (
	"slices"
	"strings"
	"time"

	"earmark/internal/host/herdr/api"
	"earmark/internal/host/mux"
	"earmark/internal/title"
)

const (
	taskToken = "task"
	// maxMetadata is the number of code points that herdr keeps of a value.
	maxMetadata = 80
	// sidebarRoom is the columns that the workspace and the tab share in an
	// agent's first row, with herdr's default sidebar.
	sidebarRoom = 19
)

// task is the title as herdr will give it back.
func task(t *mux.Tenant) string {
	text := t.Name.Title
	for width := title.Width(text); len([]rune(text)) > maxMetadata; {
		width = min(width-1, 2*maxMetadata)
		text = title.Fit(text, width)
	}
	return strings.TrimSpace(text)
}

// seq orders our reports, so that a copy which herdr reads late is ignored.
func seq() uint64 { return uint64(time.Now().UnixMicro()) }

func (v *view) paneTask(t *mux.Tenant) mux.Label {
	return mux.Label{
		Surface: paneTask, ID: t.ID, Current: v.panes[t.ID].Tokens[taskToken], Free: true,
		Tenants: []*mux.Tenant{t}, Text: task,
		Write: func(string, bool) error { return v.report(t) },
	}
}

func (v *view) workspaceTask(workspace *api.Workspace, tenants []*mux.Tenant) mux.Label {
	return mux.Label{
		Surface: workspaceTask, ID: workspace.ID, Current: workspace.Tokens[taskToken], Free: true,
		Tenants: slices.DeleteFunc(slices.Clone(tenants), func(t *mux.Tenant) bool { return !t.Named() }), Text: task,
		Write: func(text string, _ bool) error {
			return v.client.ReportWorkspace(workspace.ID, PluginID, map[string]string{taskToken: text}, seq())
		},
	}
}

// report sends a pane's metadata, unless herdr shows it already. All three
// fields go out together with one text, so a field that differs from the token is not ours.
func (v *view) report(t *mux.Tenant) error {
	pane, text := v.panes[t.ID], task(t)
	old := pane.Tokens[taskToken]
	changed := old != text
	field := func(surface string, current *string, rule func(*mux.Tenant) string) (want string) {
		ours := *current == "" || *current == old
		switch {
		case text == "":
		case !ours:
			t.Surfaces[surface] = mux.NotOurs
		default:
			if t.Surfaces[surface] = rule(t); t.Surfaces[surface] == mux.Written {
				want = text
			}
		}
		if ours && *current != want {
			*current, changed = want, true
		}
		return want
	}
	report := api.PaneReport{
		PaneID: t.ID, Source: PluginID, Agent: t.Agent, Tokens: map[string]string{taskToken: text},
		Title: field(paneTitle, &pane.Title, v.titleRule), DisplayAgent: field(sidebar, &pane.DisplayAgent, v.sidebarRule),
	}
	if !changed {
		return nil
	}
	pane.Tokens, report.Seq = report.Tokens, seq()
	return v.client.ReportPane(report)
}

func (v *view) titleRule(t *mux.Tenant) string {
	if v.panes[t.ID].Label != "" && t.Holds[paneLabel] == "" {
		return "skipped: it would hide the pane's label"
	}
	return mux.Written
}

// sidebarRule gives up the row with the agent's kind only when the row above cannot show the name.
func (v *view) sidebarRule(t *mux.Tenant) string {
	pane := v.panes[t.ID]
	// herdr deals the columns out in turn, so the tab gets half at the least.
	room := max(sidebarRoom-title.Width(v.workspaces[pane.WorkspaceID].Label), sidebarRoom/2)
	switch {
	case !targets(t, sidebar):
		return mux.NotATarget
	case pane.AgentName != "" || t.Holds[agentName] != "":
		return "skipped: it would hide the agent's name"
	case t.Holds[tabLabel] == t.Name.Label && title.Width(t.Name.Label) <= room:
		return "skipped: the row above shows the tab's label"
	}
	return mux.Written
}
