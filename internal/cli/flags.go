package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/config"
)

// settingFlag passes a flag's text to package config, which checks it.
type settingFlag struct {
	values     map[string]string
	name, kind string
}

func (f settingFlag) Type() string { return f.kind }

func (f settingFlag) String() string { return f.values[f.name] }

func (f settingFlag) Set(value string) error {
	if earlier, repeated := f.values[f.name]; repeated && f.kind == "list" {
		value = earlier + "," + value
	}
	f.values[f.name] = value
	return nil
}

// addSettingFlags gives cmd a flag for every setting, after its own flags.
func (a *app) addSettingFlags(cmd *cobra.Command) {
	// They are most of the tree's cost, and matter only to a command line that names cmd.
	if !slices.Contains(a.args, cmd.Name()) {
		return
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	for s, usage := range config.Usages() {
		flag := flags.VarPF(settingFlag{a.flags, s.Name, usage.Kind}, s.Name, "", s.Doc)
		flag.DefValue = usage.Default
		if usage.Kind == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
}

// scope is where a command's settings come from. An empty dir is the working folder.
func (a *app) scope(dir string) config.Scope {
	if dir == "" {
		dir, _ = os.Getwd()
	}
	return config.Scope{Env: a.env, Dir: dir, Flags: a.flags}
}

// settings loads the settings of a scope. Where a hook would go on without a bad one, a command stops.
func (a *app) settings(scope config.Scope) (config.Settings, error) {
	settings, problems := config.Load(scope)
	return settings, a.reportProblems(problems)
}

// reportProblems prints bad settings, and returns the error with which the command should end.
func (a *app) reportProblems(problems []config.Problem) (err error) {
	for _, p := range problems {
		a.warn(p)
		if p.Source == config.FlagSource {
			err = usageError{errReported}
		} else if err == nil {
			err = errReported
		}
	}
	return err
}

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
