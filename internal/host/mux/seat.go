package mux

import (
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/config"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

// seat works out who is in a pane, and takes that session's job one step on.
func (p *pass) seat(pane Pane, seat ledger.Seat) *Tenant {
	t := &Tenant{Pane: pane, seat: seat, Holds: map[string]string{}, Surfaces: map[string]string{}}
	if seat.Terminal != pane.Terminal {
		if !p.Resumes {
			// The pane has only its id in common with the one that is remembered.
			t.seat = ledger.Seat{}
		}
		t.leave(p.now)
		if t.seat.Terminal = pane.Terminal; p.Resumes && seat.Agent != "" {
			t.seat.Wait = ledger.Wait{Until: p.now.Add(resumeWait), Resuming: true}
		}
	}
	hook, hooked := p.hookOf(pane)
	switch {
	case t.Agent != "":
	case hooked:
		t.Agent = hook.Session.Agent
	case !t.seat.Hooked.IsZero() && running(t.seat.Process):
		t.Agent = t.seat.Agent
	}
	if t.seat.Agent != "" && t.seat.Agent != t.Agent {
		t.leave(p.now)
	}
	if t.seat.Agent = t.Agent; t.Agent == "" {
		t.seat.Why = "no agent is running in this pane"
		p.await(t)
		return t
	}

	t.Job = p.job(t)
	if hooked {
		t.seat.Ref, t.seat.Hooked, t.seat.Doubted = hook.Hook.Ref, p.now, time.Time{}
	}
	p.expect(t)
	p.step(t)
	p.await(t)
	return t
}

// leave forgets all that was tied to the agent's process.
func (t *Tenant) leave(now time.Time) {
	s := t.seat
	t.seat = ledger.Seat{Terminal: s.Terminal, Session: s.Session, Seated: s.Seated, Left: now, Name: s.Name, Shown: s.Shown}
	if s.Wait.Resuming {
		t.seat.Wait = s.Wait
	}
	if s.Agent == "" {
		t.seat.Left = s.Left
	}
}

// hookOf returns the prompt hook that ran in a pane. A pane's variables are
// inherited by daemons, editors and nested servers, so they alone prove nothing.
func (p *pass) hookOf(pane Pane) (Note, bool) {
	note, ok := p.notes.find(Hooked, func(n Note) bool { return n.Pane == pane.ID && !n.Hook.Shared && !n.Hook.Ended })
	if !ok || pane.Agent != "" && pane.Agent != note.Session.Agent {
		return Note{}, false
	}
	return note, MayHold(p.view, pane.ID, note.Terminal)
}

// job sets up naming in the environment of the pane's own agent, whose home,
// endpoint and settings can differ from the server's.
func (p *pass) job(t *Tenant) *naming.Job {
	job := &naming.Job{Agent: agent.Agent{Name: t.Agent}, Env: p.Env, Dir: t.Dir, Ledger: p.ledger}
	if known, ok := roster.Find(t.Agent); ok {
		job.Agent = known
	}
	scope := config.Scope{Env: p.Env, Host: p.Settings, Dir: t.Dir}
	if command, ok := p.command(t); ok {
		job.Env, job.Args, job.EnvKnown, scope.Env = command.Env, command.Args, true, command.Env
		if p.Inherited {
			scope.Env = p.Env.With(command.Env...)
		}
	}
	var problems []config.Problem
	job.Settings, problems = config.Load(scope)
	for _, problem := range problems {
		p.log("%v", problem)
	}
	job.Env = job.Settings.AgentEnv(job.Env)
	return job
}
