// Package grok holds all that earmark knows of Grok.
package grok

import (
	"earmark/internal/agent"
	"earmark/internal/env"
)

// Agent describes Grok.
func Agent() agent.Agent {
	return agent.Agent{
		Name:          "grok",
		Engine:        engine{},
		Store:         store{},
		Identify:      identify,
		TerminalTitle: terminalTitle,
		Resume:        func(s agent.Session) []string { return []string{"grok", "--resume", s.Ref.ID} },
		Hook:          hook(),
	}
}

// Home returns Grok's home folder.
func Home(e env.Env) string { return e.Dir("GROK_HOME", ".grok") }
