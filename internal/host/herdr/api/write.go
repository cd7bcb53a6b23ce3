package api

import "strings"

// RenameTab sets a tab's label for good: herdr cannot make it automatic again.
func (c Client) RenameTab(id, label string) error {
	return c.write("tab.rename", object{}.text("tab_id", id).text("label", label), once)
}

// RenameWorkspace sets a workspace's label for good: herdr cannot make it automatic again.
func (c Client) RenameWorkspace(id, label string) error {
	return c.write("workspace.rename", object{}.text("workspace_id", id).text("label", label), once)
}

// RenamePane sets a pane's label; an empty one clears it.
func (c Client) RenamePane(id, label string) error {
	return c.write("pane.rename", object{}.text("pane_id", id).optional("label", label), once)
}

// RenameAgent sets the name of a pane's agent; an empty one clears it.
func (c Client) RenameAgent(paneID, name string) error {
	return c.write("agent.rename", object{}.text("target", paneID).optional("name", name), once)
}

// ReportPane replaces what the report's source shows on a pane, and patches the pane's tokens.
func (c Client) ReportPane(r PaneReport) error {
	params := object{}.text("pane_id", r.PaneID)
	title, displayAgent := strings.TrimSpace(r.Title), strings.TrimSpace(r.DisplayAgent)
	if title == "" && displayAgent == "" {
		// No agent here: herdr drops a whole report, tokens too, that names an agent which has just left.
		params = params.flag("clear_title").flag("clear_display_agent")
	} else {
		// With no clear flag, the report replaces the source's other fields and its guard.
		params = params.optional("agent", r.Agent).optional("title", title).optional("display_agent", displayAgent)
	}
	return c.report("pane.report_metadata", params, r.Source, r.Tokens, r.Seq)
}

// ReportWorkspace patches a workspace's tokens. Tokens and seq are as in a PaneReport.
func (c Client) ReportWorkspace(id, source string, tokens map[string]string, seq uint64) error {
	return c.report("workspace.report_metadata", object{}.text("workspace_id", id), source, tokens, seq)
}

func (c Client) report(method string, params object, source string, tokens map[string]string, seq uint64) error {
	params = params.text("source", source).texts("tokens", tokens)
	if seq == 0 {
		// Without a number, a late copy would undo a newer report.
		return c.write(method, params, once)
	}
	return c.write(method, params.number("seq", seq), repeatable)
}

// Notify asks herdr to show a notification, which it does only if the user has turned them on.
func (c Client) Notify(title, body string) error {
	return c.write("notification.show", object{}.text("title", title).optional("body", body), once)
}

// OpenPopup runs one of the panes in a plugin's manifest, with env added to its environment.
func (c Client) OpenPopup(pluginID, entrypoint string, env map[string]string) error {
	params := object{}.text("plugin_id", pluginID).text("entrypoint", entrypoint).text("placement", "popup").texts("env", env)
	return c.write("plugin.pane.open", params, once)
}

func (c Client) write(method string, params object, how delivery) error {
	_, err := c.call(method, params, how, "result")
	return err
}
