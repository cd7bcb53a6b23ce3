// Package roster lists the agents that earmark can read.
package roster

import (
	"earmark/internal/agent"
	"earmark/internal/agent/claude"
	"earmark/internal/agent/codex"
	"earmark/internal/agent/grok"
	"earmark/internal/agent/opencode"
	"earmark/internal/agent/pi"
)

// All returns every agent. A new one takes a folder and a line here.
func All() []agent.Agent {
	return []agent.Agent{
		claude.Agent(),
		codex.Agent(),
		pi.Agent(),
		opencode.Agent(),
		grok.Agent(),
	}
}

// Find returns the agent with the given name.
func Find(name string) (agent.Agent, bool) {
	for _, a := range All() {
		if a.Name == name {
			return a, true
		}
	}
	return agent.Agent{}, false
}

// Names returns the name of every agent.
func Names() []string {
	var names []string
	for _, a := range All() {
		names = append(names, a.Name)
	}
	return names
}
