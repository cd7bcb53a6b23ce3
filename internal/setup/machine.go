// Package setup installs earmark into herdr, pi and the agents, and takes it out
// again. It surveys the machine, plans steps, and notes each change that it makes.
package setup

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/tool"
)

// Machine is what is installed here, and how much of it has earmark.
type Machine struct {
	Env     env.Env
	Program Program
	// Herdr and Pi are nil where the program is not installed.
	Herdr *Herdr
	Pi    *Pi
	Tmux  bool
	// Agents are those whose program is installed.
	Agents []Agent
}

// Agent is an installed agent.
type Agent struct {
	agent.Agent
	// Hooks is nil for an agent that has no prompt hook.
	Hooks *Hooks
}

// Survey looks the machine over, changing nothing. exe is the running program.
func Survey(ctx context.Context, e env.Env, settings config.Settings, exe string) Machine {
	e = settings.AgentEnv(e)
	m := Machine{Env: e, Herdr: surveyHerdr(ctx, e), Tmux: onPath(e, "tmux") != ""}
	m.Program = surveyProgram(e, exe, m.Herdr)
	for _, a := range roster.All() {
		if _, err := tool.Find(e, cmp.Or(settings.Bins[a.Name], a.Name)); err != nil {
			continue
		}
		m.Agents = append(m.Agents, Agent{a, surveyHooks(e, a)})
		if a.Name == "pi" {
			m.Pi = surveyPi(e)
		}
	}
	return m
}

// String lists what was found.
func (m Machine) String() string {
	var found []string
	if m.Herdr != nil {
		found = append(found, strings.TrimSpace("herdr "+m.Herdr.Version))
	}
	if m.Tmux {
		found = append(found, "tmux")
	}
	for _, a := range m.Agents {
		found = append(found, a.Name)
	}
	return cmp.Or(strings.Join(found, ", "), "nothing to install into")
}

// onPath returns the program that the user's shell would run for a name, or "".
func onPath(e env.Env, name string) string {
	if found, err := tool.Find(e, name); err == nil && searched(e, filepath.Dir(found.Path)) {
		return found.Path
	}
	return ""
}

// searched reports whether PATH has the folder.
func searched(e env.Env, dir string) bool {
	return slices.ContainsFunc(filepath.SplitList(e.Get("PATH")), func(entry string) bool { return filepath.Clean(entry) == dir })
}
