// Package codex holds all that earmark knows of Codex.
package codex

import (
	"earmark/internal/agent"
	"earmark/internal/env"
)

// Agent describes Codex.
func Agent() agent.Agent {
	return agent.Agent{
		Name:   "codex",
		Engine: engine{},
	}
}

// Home returns Codex's home folder.
func Home(e env.Env) string { return e.Dir("CODEX_HOME", ".codex") }
