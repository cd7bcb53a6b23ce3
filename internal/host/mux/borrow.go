package mux

import (
	"strings"

	"earmark/internal/agent"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

// borrow falls back on the terminal title. An agent that we do not know may
// show its status there too, so its last fit title stays.
func (p *pass) borrow(t *Tenant) (naming.State, error) {
	shown, last := strings.TrimSpace(t.Title), t.seat.Borrowed
	if t.Job.Agent.TerminalTitle != nil {
		shown, last = t.Job.Agent.TerminalTitle(t.Title), ""
	}
	t.seat.Borrowed, t.Job.Agent.Store = "", nil
	ids := []string{"title-" + ledger.Digest(p.Server.Socket, t.ID, shown), last}
	if last != "" && p.userChose(t.Agent, last) {
		ids = ids[1:]
	}
	for _, id := range ids {
		if id == "" {
			break
		}
		t.Job.Ref = agent.Ref{ID: id}
		if state, err := t.Job.Borrow(shown); err != nil || state.Name.Title != "" {
			t.seat.Borrowed = id
			return state, err
		}
	}
	return naming.State{}, nil
}

// userChose reports whether the user has named a session, or undone its name. No later title replaces that.
func (p *pass) userChose(agentName, id string) bool {
	r, _ := p.ledger.Session(agentName, id) // Borrow meets the same error
	return r.Undone || r.Rung == ledger.Manual
}
