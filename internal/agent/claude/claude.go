// Package claude holds all that earmark knows of Claude Code.
package claude

import (
	"earmark/internal/agent"
	"earmark/internal/env"
)

// Agent describes Claude Code.
func Agent() agent.Agent {
	return agent.Agent{
		Name:          "claude",
		Engine:        engine{},
		Store:         store{},
		Identify:      identify,
		TerminalTitle: terminalTitle,
		Resume:        func(s agent.Session) []string { return []string{"claude", "--resume", s.Ref.ID} },
		Hook:          hook(),
	}
}

// Home returns Claude Code's configuration folder.
func Home(e env.Env) string { return e.Dir("CLAUDE_CONFIG_DIR", ".claude") }
