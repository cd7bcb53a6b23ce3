package api

// Ping returns the server's version.
func (c Client) Ping() (string, error) {
	result, err := c.call("ping", nil, repeatable, "result.version")
	return result.Str, err
}

// Snapshot returns every workspace, tab and pane.
func (c Client) Snapshot() (Snapshot, error) {
	result, err := c.call("session.snapshot", nil, repeatable, "result.snapshot")
	return decodeSnapshot(result), err
}

// Pane returns one pane, without its AgentName. The id that a moved pane had before still finds it.
func (c Client) Pane(id string) (Pane, error) {
	result, err := c.call("pane.get", object{}.text("pane_id", id), repeatable, "result.pane")
	return decodePane(result), err
}

// Tab returns one tab.
func (c Client) Tab(id string) (Tab, error) {
	result, err := c.call("tab.get", object{}.text("tab_id", id), repeatable, "result.tab")
	return decodeTab(result), err
}

// Workspace returns one workspace.
func (c Client) Workspace(id string) (Workspace, error) {
	result, err := c.call("workspace.get", object{}.text("workspace_id", id), repeatable, "result.workspace")
	return decodeWorkspace(result), err
}

// ProcessInfo returns the processes in the foreground of a pane.
func (c Client) ProcessInfo(paneID string) (ProcessInfo, error) {
	result, err := c.call("pane.process_info", object{}.text("pane_id", paneID), repeatable, "result.process_info")
	return decodeProcessInfo(result), err
}

// ReadScreen returns the text that a pane shows now, without styles.
func (c Client) ReadScreen(paneID string) (string, error) {
	result, err := c.call("pane.read", object{}.text("pane_id", paneID).text("source", "visible"), repeatable, "result.read.text")
	return result.Str, err
}

// Plugins returns the installed plugins.
func (c Client) Plugins() ([]Plugin, error) {
	result, err := c.call("plugin.list", nil, repeatable, "result.plugins")
	return decodeList(result, decodePlugin), err
}
