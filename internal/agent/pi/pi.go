// Package pi holds all that earmark knows of pi.
package pi

import (
	"earmark/internal/agent"
	"earmark/internal/env"
)

// Agent describes pi.
func Agent() agent.Agent {
	return agent.Agent{
		Name:          "pi",
		Engine:        engine{},
		Store:         store{},
		Identify:      identify,
		TerminalTitle: terminalTitle,
		Resume:        func(s agent.Session) []string { return []string{"pi", "--session", s.Ref.Path} },
	}
}

// Home returns pi's agent folder.
func Home(e env.Env) string { return e.Expand(e.Dir("PI_CODING_AGENT_DIR", ".pi", "agent")) }
