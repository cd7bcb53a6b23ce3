// Package opencode holds all that earmark knows of opencode.
package opencode

import (
	"path/filepath"

	"earmark/internal/agent"
	"earmark/internal/env"
)

// Agent describes opencode.
func Agent() agent.Agent {
	sessions := &store{}
	return agent.Agent{
		Name:          "opencode",
		Store:         sessions,
		Identify:      sessions.identify,
		TerminalTitle: terminalTitle,
		Resume:        func(s agent.Session) []string { return []string{"opencode", "--session", s.Ref.ID} },
		HerdrEdits:    "../tui.jsonc",
		Engine:        engine{},
	}
}

// Home returns opencode's data folder.
func Home(e env.Env) string { return filepath.Join(e.DataHome(), "opencode") }
