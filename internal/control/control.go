// Package control carries out what users ask about a name: why, undo and
// retitle. The command line and herdr's actions both come here.
package control

import (
	"earmark/internal/agent"
	"earmark/internal/env"
	"earmark/internal/host"
	"earmark/internal/host/mux"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

// Target is a session, or a pane and the session that it holds or last held.
type Target struct {
	env    env.Env
	ledger ledger.Ledger
	key    ledger.Key
	// job reads the session when no pane runs it.
	job naming.Job
	// place is the pane, if the target was chosen by one.
	place *host.Place
	seat  ledger.Seat
}

// Session returns the target that job would name.
func Session(job naming.Job) Target {
	job.Ledger = ledger.Open(job.Env)
	return Target{env: job.Env, ledger: job.Ledger, key: job.Key(), job: job}
}

func (t Target) record() (ledger.Record, error) { return t.ledger.Session(t.key.Agent, t.key.ID) }

// server returns where the session is, or was last, on show. One that never was may be in the caller's.
func (t Target) server() (mux.Host, bool) {
	if t.place != nil {
		return t.place.Host, true
	}
	r, _ := t.record()
	if here := host.Here(t.env); r.Server == (ledger.Server{}) && len(here) > 0 {
		return here[0].Host, true
	}
	return host.At(t.env, r.Server)
}

// catchUp brings the target's server up to date, so that a command acts on the
// session that is in the pane now, in the environment of the agent that runs it.
func (t *Target) catchUp() error {
	server, ok := t.server()
	if !ok {
		return nil
	}
	report, err := server.SyncNow(mux.Note{})
	if t.place == nil {
		// The server that once showed a session may be long gone.
		if tenant := t.tenant(report); tenant != nil {
			t.job = *tenant.Job
		}
		return nil
	}
	if err != nil {
		return err
	}
	seats, err := server.Seats()
	if err != nil {
		return err
	}
	t.seat = seats[t.place.Pane]
	if t.key = t.seat.Session; t.key == (ledger.Key{}) {
		return t.nameless()
	}
	if tenant := t.tenant(report); tenant != nil {
		t.job = *tenant.Job
	}
	return nil
}

// tenant finds the pane that runs the session.
func (t Target) tenant(report mux.Report) *mux.Tenant {
	for _, tenant := range report.Tenants {
		if tenant.Job != nil && tenant.Job.Key() == t.key {
			return tenant
		}
	}
	return nil
}

// holds reports whether the pane's agent is known to run a session.
func holds(seat ledger.Seat) bool { return seat.Ref != agent.Ref{} || seat.Borrowed != "" }
