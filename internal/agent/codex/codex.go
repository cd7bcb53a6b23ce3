// Package codex holds all that earmark knows of Codex.
package codex

import (
	"earmark/internal/agent"
	"earmark/internal/env"
)

// Agent describes Codex.
func Agent() agent.Agent {
	sessions := &store{}
	return agent.Agent{
		Name:          "codex",
		Store:         sessions,
		Identify:      sessions.identify,
		TerminalTitle: terminalTitle,
		Resume:        func(s agent.Session) []string { return []string{"codex", "resume", s.Ref.ID} },
		Caller:        caller,
		HerdrEdits:    "config.toml",
		Hook:          hook(),
		Engine:        engine{},
	}
}

// Home returns Codex's home folder.
func Home(e env.Env) string { return e.Dir("CODEX_HOME", ".codex") }
