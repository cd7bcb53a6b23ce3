package mux

import (
	"time"

	"earmark/internal/agent"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

// How long a pane with no name is watched, after each sign of life.
const (
	// promptWait covers the time from an event to the prompt on disk, and
	// the seconds after a launch in which herdr sees no turn start.
	promptWait = 5 * time.Second
	// titleWait is for a session that only its terminal title can name.
	titleWait  = 12 * time.Second
	resumeWait = 30 * time.Second
	// silentWait is for a pane whose prompts no event will announce. A name does
	// not end it, as the next session would go unnoticed.
	silentWait = 10 * time.Minute
)

// serverWait is how long a server that has stopped answering is tried again.
const serverWait = 3 * time.Second

// wait is one thing that the watcher looks out for.
type wait struct {
	// job is polled until its stamp differs. With none, only another pass can tell.
	job   *naming.Job
	stamp string
	// eager is since when a name has been due at any moment.
	eager time.Time
	until time.Time
	// idle says that nothing is due, and the watcher's regular passes will do.
	idle bool
}

// pause is the time between two looks. The first name is the one that must
// come at once, and a look at a file costs far less than a pass.
func (w wait) pause(now time.Time) time.Duration {
	age := now.Sub(w.eager)
	switch {
	case w.idle:
		return passPause
	case w.job != nil && age < time.Second:
		return 4 * time.Millisecond
	case w.job != nil:
		return 30 * time.Millisecond
	case age < 300*time.Millisecond:
		return 8 * time.Millisecond
	case age < 2*time.Second:
		return 40 * time.Millisecond
	}
	return 200 * time.Millisecond
}

// expect starts or lengthens the tenant's wait, by what the notes tell.
func (p *pass) expect(t *Tenant) {
	w := &t.seat.Wait
	lengthen := func(d time.Duration) { t.waitUntil(p.now.Add(d)) }
	// A hook in a shared daemon knows its session, but not its pane.
	_, astray := p.notes.find(Hooked, func(n Note) bool {
		return n.Hook.Shared && n.Hook.Prompt != "" && n.Session.Agent == t.Agent
	})
	switch {
	case p.notes.onPane(Started, t.ID) && !w.Resuming:
		w.Eager, w.Prompted = p.now, w.Prompted || !t.seat.Busy
		lengthen(promptWait)
		if t.seat.Ref == (agent.Ref{}) {
			lengthen(titleWait)
		}
	case astray:
		w.Eager = p.now
		lengthen(promptWait)
	case p.notes.onPane(Stirred, t.ID) || p.notes.onPane(Started, t.ID):
		lengthen(promptWait)
	}
	if t.unannounced() && len(p.notes) > 0 {
		lengthen(silentWait)
	}
}

func (t *Tenant) waitUntil(until time.Time) {
	if until.After(t.seat.Wait.Until) {
		t.seat.Wait.Until = until
	}
}

// unannounced reports that neither the server nor a hook tells of the tenant's prompts.
func (t *Tenant) unannounced() bool { return t.Silent && t.seat.Hooked.IsZero() }

// await leaves to the watcher whatever the tenant is still waiting for.
func (p *pass) await(t *Tenant) {
	w := &t.seat.Wait
	over := t.State.Name.Title != "" || t.State.Undone || t.State.Seen.Unattended || t.seat.Ended
	if t.unannounced() {
		t.waitUntil(t.State.Seen.At.Add(silentWait))
	}
	switch {
	case !p.now.Before(w.Until), t.Job != nil && !t.Job.Settings.Enabled, over && !t.unannounced() && !w.Resuming:
		*w = ledger.Wait{}
	case over:
		// The server names a resumed session before its agent, still loading, has opened it.
		*w = ledger.Wait{Until: w.Until, Resuming: w.Resuming}
	}
	switch {
	case t.State.Next == naming.AskModel:
		job := *t.Job
		job.Typed = ""
		p.left.asks = append(p.left.asks, job)
	case t.State.Next == naming.AwaitNative:
		p.left.waits = append(p.left.waits, wait{job: t.Job, stamp: t.State.Stamp, until: t.State.Due()})
	case w.Until.IsZero(), over && !t.unannounced():
	case over:
		p.left.waits = append(p.left.waits, wait{until: w.Until, idle: true})
	case t.State.Next == naming.AwaitPrompt:
		p.left.waits = append(p.left.waits, wait{job: t.Job, stamp: t.State.Stamp, eager: w.Eager, until: w.Until})
	default:
		p.left.waits = append(p.left.waits, wait{eager: w.Eager, until: w.Until})
	}
	if p.doubting(t) {
		p.left.waits = append(p.left.waits, wait{eager: t.seat.Doubted, until: t.seat.Doubted.Add(doubtPatience)})
	}
}

// retry is the work left when the server gives no view. One that answered
// before may only be busy, and no event need come for the names still awaited.
func (r *runner) retry() work {
	if r.lostAt.IsZero() {
		r.lostAt = time.Now()
	}
	if !r.answered || time.Since(r.lostAt) >= serverWait {
		return work{}
	}
	return work{waits: []wait{{until: r.lostAt.Add(serverWait)}}}
}
