package mux

import (
	"errors"
	"slices"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/config"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

const (
	// hookTrust is how long a hook's word stands while the agent's files catch up with it.
	hookTrust = 2 * time.Second
	// doubtPatience rides out the moment in which an agent's title and its files disagree, or its database is locked.
	doubtPatience = time.Second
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
