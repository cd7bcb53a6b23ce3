// Package mux keeps the panes of a terminal multiplexer named. It holds all
// that herdr and tmux have in common: which session is in which pane, whose
// label is whose, and how short-lived processes share the work with no daemon.
//
// Every event leads to the same pass, which brings all panes up to date. What
// has to be waited for is left to one watcher, which ends when nothing is left.
package mux

import (
	"cmp"

	"earmark/internal/agent"
	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/ledger"
	"earmark/internal/naming"
	"earmark/internal/title"
)

// Host is one running multiplexer.
type Host struct {
	Server ledger.Server
	// Look returns the server as it is now.
	Look func() (View, error)
	// Env is this process's environment.
	Env env.Env
	// Inherited says that Env is the server's own, and so lies under every pane's.
	Inherited bool
	// Resumes says that the server starts its agents again after a restart.
	Resumes bool
	// SyncAfter arranges a pass for when a process ends. It is nil if the server tells of that itself.
	SyncAfter func(pid int) error
	// Settings says which host's files hold settings.
	Settings config.Host
}

// View is a server at one moment, and the way to write to it.
type View interface {
	Panes() []Pane
	Foreground(pane string) []Process
	Screen(pane string) string
	// Labels lists every label that is, or may become, ours.
	Labels(tenants []*Tenant) []Label
	// Finish runs after the labels have been written. It reports whether
	// another pass has something to add.
	Finish(tenants []*Tenant) (again bool, err error)
}

// Pane is one terminal.
type Pane struct {
	ID string
	// Terminal follows the pane when it moves, and is new after a restart.
	Terminal string
	// Agent is empty when the server sees none.
	Agent string
	// Busy says that a turn is running.
	Busy bool
	// Silent says that the server will not tell when a turn starts.
	Silent bool
	Dir    string
	// Title is the terminal title.
	Title string
	// Claimed is the session that the server believes the pane to hold.
	Claimed agent.Ref
	// WantsSlug, if set, reports whether a branch is waiting for the pane's name.
	WantsSlug func() bool
}

// Process is a pane's foreground process.
type Process struct {
	PID  int
	Name string
	Args []string
}

// Tenant is a pane that runs an agent, or ran one, during a pass.
type Tenant struct {
	Pane
	// Job is nil when no agent is running.
	Job   *naming.Job
	State naming.State
	// Name is what to show. It is empty when there is nothing to show.
	Name title.Name
	// Holds is the text of each label that speaks for this session, by surface.
	Holds map[string]string
	// Surfaces says, for `earmark why`, what became of each surface.
	Surfaces map[string]string

	seat ledger.Seat
	// session is the one that the pane holds now, if that is known.
	session ledger.Key
	// vacant says that the agent is known to have no session, or one with no name.
	vacant bool
}

// Named reports whether there is a name to show.
func (t *Tenant) Named() bool { return t.Name.Title != "" }

// Why gives the reason that there is none.
func (t *Tenant) Why() string {
	if steps := t.State.Steps; t.seat.Why == "" && len(steps) > 0 {
		return steps[len(steps)-1].Verdict
	}
	return cmp.Or(t.seat.Why, "it has had no prompt yet")
}
