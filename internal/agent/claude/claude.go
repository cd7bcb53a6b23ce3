// Package claude holds all that earmark knows of Claude Code.
package claude

import (
	"earmark/internal/agent"
	"earmark/internal/env"
)

// Agent describes Claude Code.
func Agent() agent.Agent {
	return agent.Agent{
		Name:   "claude",
		Engine: engine{},
	}
}

// Home returns Claude Code's configuration folder.
func Home(e env.Env) string { return e.Dir("CLAUDE_CONFIG_DIR", ".claude") }
