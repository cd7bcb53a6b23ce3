package mux

import (
	"errors"
	"slices"
	"time"

	"earmark/internal/agent"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

const (
	// hookTrust is how long a hook's word stands while the agent's files catch up with it.
	hookTrust = 2 * time.Second
	// doubtPatience rides out the moment in which an agent's title and its files disagree, or its database is locked.
	doubtPatience = time.Second
)

// step finds the tenant's session and climbs its ladder.
func (p *pass) step(t *Tenant) {
	unknown := p.identify(t)
	var err error
	switch {
	case t.seat.Ref != agent.Ref{}:
		t.seat.Borrowed = ""
		t.State, err = p.climb(t)
	case !p.doubting(t):
		t.State, err = p.borrow(t)
	}
	if t.session == (ledger.Key{}) && t.State.Ref.ID != "" {
		t.session = t.State.Key()
	}
	if t.session != (ledger.Key{}) && t.session != t.seat.Session {
		t.seat.Session, t.seat.Seated = t.session, p.now
	}
	t.vacant = t.session == ledger.Key{} && errors.Is(unknown, agent.ErrNoSession) && !t.seat.Wait.Resuming
	if err == nil && t.State.Next == naming.AwaitPrompt && t.State.Stamp != "" && t.State.Name.Title == "" {
		t.vacant = true // its session was read, and has no name, whatever it had before
	}
	t.seat.Busy = t.Busy && !t.State.Live

	why := ""
	switch {
	case err != nil:
		why = err.Error()
	case t.State.Name.Title != "":
	case !t.Job.Settings.Enabled:
		why = "automatic naming is off"
	case errors.Is(unknown, agent.ErrNoSession), unknown == nil && t.State.Next == naming.AwaitPrompt && t.State.Stamp == "":
		why = "the agent has stored no prompt yet"
	case unknown != nil:
		why = unknown.Error()
	case t.State.Next == naming.AwaitPrompt:
		why = "its session holds no whole prompt with a task in it yet"
	}
	if why != "" && why != t.seat.Why {
		p.log("pane %s (%s): %s", t.ID, t.Agent, why)
	}
	t.seat.Why = why
}

// identify leaves the pane's session in its seat, and returns why there is none.
func (p *pass) identify(t *Tenant) error {
	s := &t.seat
	if t.Job.Agent.Identify == nil {
		return errors.New("earmark cannot read this agent's sessions, and its terminal title names no task")
	}
	if s.Ref != (agent.Ref{}) && p.now.Sub(s.Hooked) < hookTrust {
		return nil
	}
	claimed := t.Claimed
	if claimed == (agent.Ref{}) && !s.Hooked.IsZero() {
		claimed = s.Ref
	}
	ref, err := t.Job.Agent.Identify(t.Job.Env, agent.Pane{
		Claimed: claimed, Previous: s.Ref, PIDs: s.Process.Foreground, Since: s.Process.Started,
		Dir: t.Dir, Title: t.Title, Screen: func() string { return p.view.Screen(t.ID) },
	})
	switch {
	case err == nil:
		s.Ref, s.Doubted = ref, time.Time{}
	case errors.Is(err, agent.ErrNoSession):
		s.Ref, s.Doubted = agent.Ref{}, time.Time{}
	case s.Doubted.IsZero() && s.Borrowed == "":
		s.Doubted = p.now
	case !p.doubting(t):
		s.Ref = agent.Ref{}
	}
	return err
}

func (p *pass) doubting(t *Tenant) bool { return p.now.Sub(t.seat.Doubted) < doubtPatience }

func (p *pass) climb(t *Tenant) (naming.State, error) {
	job := t.Job
	job.Ref = t.seat.Ref
	if job.Ref, _ = job.Locate(); job.Ref.ID != "" {
		t.session = ledger.Key{Agent: t.Agent, ID: job.Ref.ID}
	}

	t.seat.Ended = t.seat.Ended && t.session == t.seat.Session
	for _, note := range p.notes {
		if note.Kind == Hooked && note.Session == t.session && (note.Hook.Ended || note.Hook.Prompt != "") {
			t.seat.Ended, job.Typed = note.Hook.Ended, note.Hook.Prompt
		}
	}
	if t.seat.Ended {
		return naming.State{}, nil
	}
	job.Prompted = t.seat.Wait.Prompted || p.notes.onPane(Wanted, "")
	job.Resting = !t.Busy && !slices.ContainsFunc(p.notes, func(n Note) bool { return n.Pane == t.ID })
	job.NeedSlug = job.Settings.RenameBranch && t.WantsSlug != nil && t.WantsSlug()
	return job.Step()
}
