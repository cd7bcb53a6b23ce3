package cli

import (
	"github.com/spf13/cobra"

	"earmark/internal/agent/roster"
	"earmark/internal/config"
	"earmark/internal/control"
	"earmark/internal/naming"
)

// targetFlags pick what why, undo and retitle are about. With none it is this pane.
type targetFlags struct {
	sessionFlags
	pane string
}

func (f *targetFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.pane, "pane", "", "the `id` of another herdr or tmux pane")
	f.sessionFlags.addTo(cmd)
	cmd.MarkFlagsMutuallyExclusive("pane", "session")
}

func (f *targetFlags) find(a *app) (control.Target, error) {
	for _, owner := range roster.All() {
		if owner.Caller != nil && !f.given() && f.pane == "" {
			if f.session = owner.Caller(a.env); f.session != "" {
				f.agent = owner.Name
			}
		}
	}
	if !f.given() {
		return control.Pane(a.env, f.pane)
	}
	owner, session, err := f.read(a)
	if err != nil {
		return control.Target{}, err
	}
	// A bad setting already holds back what it may have been meant to, and must not stand in the way of an undo.
	settings, _ := config.Load(a.scope(session.Dir))
	return control.Session(naming.Job{Agent: owner, Ref: session.Ref, Env: settings.AgentEnv(a.env), Settings: settings}), nil
}
