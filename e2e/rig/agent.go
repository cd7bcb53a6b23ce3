package rig

// Agent is one of the pinned agents.
type Agent struct {
	// Name is what earmark and herdr call it, and its command.
	Name string
	// Tool is its name in the tools folder. Unlike Name it tells the two opencodes apart.
	Tool string

	args  []string // always passed to the TUI
	ready string   // on screen once the TUI takes input
	early string   // on screen while ready shows too soon
	quit  string   // the command that ends the TUI
}

// The agents. A world has one `opencode`, so it can hold only one of the two lines.
var (
	Claude    = Agent{Name: "claude", Tool: "claude", args: []string{"--permission-mode", "manual"}, ready: "❯", quit: "/exit"}
	Codex     = Agent{Name: "codex", Tool: "codex", ready: "Ask Codex to do anything", early: " loading\n", quit: "/quit"}
	Pi        = Agent{Name: "pi", Tool: "pi", ready: "(auto)", quit: "/quit"}
	Opencode  = Agent{Name: "opencode", Tool: "opencode", ready: "Build · ", quit: "/exit"}
	Opencode2 = Agent{Name: "opencode", Tool: "opencode2", ready: "Build · ", quit: "/exit"}
	Grok      = Agent{Name: "grok", Tool: "grok", ready: "❯", quit: "/quit"}
)

// Agents lists all six, for a table of tests.
func Agents() []Agent { return []Agent{Claude, Codex, Pi, Opencode, Opencode2, Grok} }

// Install puts the agents, and the Node.js that they need, on the world's PATH. Start does so by
// itself; call this for a headless run, or where earmark has to find an agent.
func (w *World) Install(agents ...Agent) {
	w.t.Helper()
	w.needSeal()
	w.Link("node", w.Tool("node"))
	for _, agent := range agents {
		w.Link(agent.Name, w.Tool(agent.Tool))
	}
}
