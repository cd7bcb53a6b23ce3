package herdr

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"earmark/internal/git"
	"earmark/internal/host/herdr/api"
	"earmark/internal/host/mux"
	"earmark/internal/title"
)

// The surfaces, as `earmark why` calls them. The first five are also targets.
const (
	tabLabel       = "tab"
	sidebar        = "sidebar"
	paneLabel      = "pane"
	agentName      = "agent"
	workspaceLabel = "workspace"
	paneTask       = "pane $task"
	paneTitle      = "pane title"
	workspaceTask  = "workspace $task"
	branch         = "branch"
)

// maxAgentName is herdr's limit.
const maxAgentName = 32

// Labels lists metadata before renames: herdr stalls some calls for 100 ms,
// and only metadata is safe to send again meanwhile.
func (v *view) Labels(tenants []*mux.Tenant) []mux.Label {
	inTab, inWorkspace := map[string][]*mux.Tenant{}, map[string][]*mux.Tenant{}
	var first, rest []mux.Label
	names := v.agentNames()
	for _, t := range tenants {
		pane := v.panes[t.ID]
		inTab[pane.TabID] = append(inTab[pane.TabID], t)
		inWorkspace[pane.WorkspaceID] = append(inWorkspace[pane.WorkspaceID], t)
		first = append(first, v.paneTask(t))
		rest = append(rest, v.paneLabel(t), v.agentName(t, names))
	}
	positions := map[string]int{}
	for _, tab := range v.Tabs {
		positions[tab.WorkspaceID]++
		first = append(first, v.tabLabel(tab, positions[tab.WorkspaceID], inTab[tab.ID]))
	}
	for i := range v.Workspaces {
		workspace := &v.Workspaces[i]
		rest = append(rest, v.workspaceLabel(workspace, inWorkspace[workspace.ID]), v.workspaceTask(workspace, inWorkspace[workspace.ID]))
	}
	return append(first, rest...)
}

func targets(t *mux.Tenant, surface string) bool {
	return slices.Contains(t.Job.Settings.Targets, surface)
}

func blank(label string) bool { return strings.TrimSpace(label) == "" }

// guarded compares just before it writes, which is as near as herdr comes to a conditional rename.
func guarded(seen string, read func() (string, error), write func(text string) error) func(string, bool) error {
	return func(text string, _ bool) error {
		current, err := read()
		if err != nil {
			return err
		}
		if current != seen {
			return mux.ErrChanged
		}
		return write(text)
	}
}

func (v *view) tabLabel(tab api.Tab, position int, tenants []*mux.Tenant) mux.Label {
	number := strconv.Itoa(position)
	return mux.Label{
		Surface: tabLabel, ID: tab.ID, Current: tab.Label, Default: number, Free: tab.Label == number || blank(tab.Label),
		Life: mux.UntilNext, Tenants: tenants,
		Text: func(t *mux.Tenant) string {
			switch {
			case !targets(t, tabLabel):
				return ""
			case targets(t, workspaceLabel):
				return v.folderName(cmp.Or(t.State.Seen.Dir, t.Dir))
			}
			return t.Name.Label
		},
		Write: guarded(tab.Label,
			func() (string, error) { now, err := v.client.Tab(tab.ID); return now.Label, err },
			func(text string) error { return v.client.RenameTab(tab.ID, text) }),
	}
}

func (v *view) paneLabel(t *mux.Tenant) mux.Label {
	pane := v.panes[t.ID]
	return mux.Label{
		Surface: paneLabel, ID: t.ID, Current: pane.Label, Free: pane.Label == "", Tenants: []*mux.Tenant{t},
		Text: func(t *mux.Tenant) string {
			if !targets(t, paneLabel) {
				return ""
			}
			return t.Name.Title
		},
		Write: guarded(pane.Label,
			func() (string, error) { now, err := v.client.Pane(t.ID); return now.Label, err },
			func(text string) error { pane.Label = text; return v.client.RenamePane(t.ID, text) }),
	}
}

// agentNames maps the agent names in use to their panes.
func (v *view) agentNames() map[string]string {
	names := map[string]string{}
	for _, pane := range v.Snapshot.Panes {
		names[pane.AgentName] = pane.ID
	}
	return names
}

func (v *view) agentName(t *mux.Tenant, names map[string]string) mux.Label {
	pane := v.panes[t.ID]
	// In 0.7.4 an agent's name also takes the place of its pane's label.
	hidesLabel := v.Version == "0.7.4" && pane.Label != "" && pane.Label != pane.AgentName
	return mux.Label{
		Surface: agentName, ID: t.ID, Current: pane.AgentName, Free: pane.AgentName == "" && !hidesLabel, Tenants: []*mux.Tenant{t},
		Text: func(t *mux.Tenant) string {
			if !targets(t, agentName) {
				return ""
			}
			return claimName(names, t.ID, t.Name.Slug, pane.AgentName)
		},
		Write: guarded(pane.AgentName,
			func() (string, error) { return v.freshAgentName(t.ID) },
			func(text string) error { pane.AgentName = text; return v.client.RenameAgent(t.ID, text) }),
	}
}

func (v *view) freshAgentName(pane string) (string, error) {
	now, err := v.client.Snapshot()
	if i := slices.IndexFunc(now.Panes, func(p api.Pane) bool { return p.ID == pane }); i >= 0 {
		return now.Panes[i].AgentName, nil
	}
	return "", cmp.Or(err, mux.ErrChanged)
}

// claimName makes of a slug an agent name that no other pane has. Scripts
// address agents by name, so one that has its number keeps it.
func claimName(names map[string]string, pane, slug, current string) string {
	if slug == "" || slug[0] < 'a' {
		slug = "task-" + slug
	}
	free := ""
	for n := 1; n <= len(names)+1; n++ {
		suffix := ""
		if n > 1 {
			suffix = "-" + strconv.Itoa(n)
		}
		name := strings.TrimRight(slug[:min(len(slug), maxAgentName-len(suffix))], "-") + suffix
		if name == current {
			return name
		}
		if free == "" && names[name] == "" {
			free = name
		}
	}
	names[free] = pane
	return free
}

func (v *view) workspaceLabel(workspace *api.Workspace, tenants []*mux.Tenant) mux.Label {
	text := func(t *mux.Tenant) string {
		if targets(t, workspaceLabel) {
			return t.Name.Title
		}
		if b := t.State.Branch; b.Done && workspace.Worktree.Linked && filepath.Base(b.Dir) == filepath.Base(workspace.Worktree.CheckoutPath) {
			return b.Slug
		}
		return ""
	}
	defaults := v.workspaceDefaults(workspace)
	return mux.Label{
		Surface: workspaceLabel, ID: workspace.ID, Current: workspace.Label, Default: defaults[0],
		Free: blank(workspace.Label) || slices.Contains(defaults, workspace.Label),
		Life: mux.ForGood, Text: text, Tenants: wanting(tenants, text),
		Sheltered: !slices.ContainsFunc(tenants, func(t *mux.Tenant) bool { return t.Named() && targets(t, workspaceLabel) }),
		Write: guarded(workspace.Label,
			func() (string, error) { now, err := v.client.Workspace(workspace.ID); return now.Label, err },
			func(text string) error { workspace.Label = text; return v.client.RenameWorkspace(workspace.ID, text) }),
	}
}

// wanting leaves out the named tenants that have nothing for a label, so that they cannot own it.
func wanting(tenants []*mux.Tenant, text func(*mux.Tenant) string) []*mux.Tenant {
	return slices.DeleteFunc(slices.Clone(tenants), func(t *mux.Tenant) bool { return t.Named() && text(t) == "" })
}

// workspaceDefaults lists the labels that herdr may have made up for a
// workspace, the likeliest first: its first tab's checkout, or its folder.
func (v *view) workspaceDefaults(workspace *api.Workspace) []string {
	var labels []string
	if path := workspace.Worktree.CheckoutPath; path != "" {
		labels = append(labels, filepath.Base(path))
	}
	first := slices.IndexFunc(v.Tabs, func(tab api.Tab) bool { return tab.WorkspaceID == workspace.ID })
	for _, pane := range v.Snapshot.Panes {
		if first >= 0 && pane.TabID == v.Tabs[first].ID && pane.Cwd != "" {
			labels = append(labels, v.folderName(cmp.Or(git.Root(pane.Cwd), pane.Cwd)), v.folderName(pane.Cwd))
		}
	}
	return append(labels, "")
}

func (v *view) folderName(dir string) string {
	if dir == v.env.Home() {
		return "~"
	}
	return title.Printable(filepath.Base(dir))
}
