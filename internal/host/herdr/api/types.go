package api

// Snapshot is the whole of a herdr session, in herdr's own order.
type Snapshot struct {
	Version       string
	FocusedPaneID string
	Workspaces    []Workspace
	Tabs          []Tab
	Panes         []Pane
}

// Workspace is a group of tabs. Its label is a folder's name until someone renames it.
type Workspace struct {
	ID       string
	Label    string
	Tokens   map[string]string
	Worktree Worktree // zero unless herdr manages the checkout
}

// Worktree is the git checkout that a workspace belongs to.
type Worktree struct {
	CheckoutPath string
	RepoRoot     string
	Linked       bool
}

// Tab is a group of panes. Its label is its position in the workspace, from 1, until someone renames it.
type Tab struct {
	ID          string
	WorkspaceID string
	Label       string
}

// Pane is one terminal.
type Pane struct {
	ID                    string
	TerminalID            string // survives a move to another workspace, but not a restart
	WorkspaceID           string
	TabID                 string
	Focused               bool
	Status                string // idle, working, blocked, done or unknown
	Cwd                   string
	ForegroundCwd         string
	Label                 string
	Agent                 string // the kind, such as "claude"
	AgentName             string // known in a Snapshot only
	Title                 string
	DisplayAgent          string
	TerminalTitle         string
	TerminalTitleStripped string
	Tokens                map[string]string
	Session               AgentSession // zero until the agent's integration reports one
}

// AgentSession points at the conversation that a pane's agent reported.
type AgentSession struct {
	Agent string
	Kind  string // "id" or "path"
	Value string
}

// ProcessInfo is what runs in a pane.
type ProcessInfo struct {
	ShellPID   int
	Foreground []Process
}

// Process is a member of a pane's foreground process group.
type Process struct {
	PID  int
	Name string
	Argv []string
}

// Plugin is an installed herdr plugin.
type Plugin struct {
	ID      string
	Enabled bool
	Root    string
}

// PaneReport is all that one source shows on a pane.
type PaneReport struct {
	PaneID       string
	Source       string
	Agent        string            // if set, Title and DisplayAgent show only while this agent holds the pane
	Title        string            // empty clears the source's title
	DisplayAgent string            // likewise
	Tokens       map[string]string // a patch: an empty value removes the key
	Seq          uint64            // herdr ignores a report not above the source's last; zero always applies
}
