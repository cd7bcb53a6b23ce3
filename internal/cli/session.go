package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/config"
)

// sessionFlags pick a stored session.
type sessionFlags struct{ agent, session string }

func (f *sessionFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.agent, "agent", "", "the `agent` that stored the session: "+strings.Join(roster.Names(), ", "))
	cmd.Flags().StringVar(&f.session, "session", "", "the session's `id` or path")
	completeAgents(cmd)
}

func completeAgents(cmd *cobra.Command) {
	_ = cmd.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(roster.Names(), cobra.ShellCompDirectiveNoFileComp))
}

func (f *sessionFlags) given() bool { return f.agent != "" || f.session != "" }

// read finds the session in its agent's store.
func (f *sessionFlags) read(a *app) (owner agent.Agent, session agent.Session, err error) {
	if f.agent == "" || f.session == "" {
		return owner, session, usagef("give both --agent and --session: `earmark list --json` shows each session's agent and id")
	}
	if owner, err = findAgent(f.agent); err != nil {
		return owner, session, err
	}
	ref := agent.Ref{ID: f.session}
	if _, statErr := os.Stat(f.session); statErr == nil || strings.ContainsAny(f.session, `/\`) {
		ref.ID = ""
		if ref.Path, err = filepath.Abs(f.session); err != nil {
			return owner, session, err
		}
	}
	settings, _ := config.Load(a.scope(""))
	e := settings.AgentEnv(a.env)
	if ref, err = owner.Store.Locate(e, ref); err == nil {
		session, err = owner.Store.Read(e, ref, "")
	}
	if errors.Is(err, agent.ErrNoSession) {
		err = fmt.Errorf("%s has stored no session %q: `earmark list` shows those it has", owner.Name, f.session)
	}
	session.Ref = ref
	return owner, session, err
}

func findAgent(name string) (agent.Agent, error) {
	found, ok := roster.Find(strings.ToLower(name))
	if !ok {
		return found, usagef("%q is not one of the agents: %s", name, strings.Join(roster.Names(), ", "))
	}
	return found, nil
}
