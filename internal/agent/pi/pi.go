// Package pi holds all that earmark knows of pi.
package pi

import (
	"earmark/internal/agent"
	"earmark/internal/env"
)

// Agent describes pi.
func Agent() agent.Agent {
	return agent.Agent{
		Name:   "pi",
		Engine: engine{},
	}
}

// Home returns pi's agent folder.
func Home(e env.Env) string { return e.Dir("PI_CODING_AGENT_DIR", ".pi", "agent") }
