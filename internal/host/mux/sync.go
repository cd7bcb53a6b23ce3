package mux

import (
	"errors"
	"fmt"
	"time"

	"earmark/internal/ledger"
	"earmark/internal/process"
	"earmark/internal/redact"
)

const (
	// maxRepeats bounds the passes that follow from one another with no new event.
	maxRepeats = 3
	// maxNotePrompt bounds, in characters, a prompt that waits on disk for the next pass.
	maxNotePrompt = 16000
)

// runner is a host at work in this process.
type runner struct {
	Host
	ledger ledger.Ledger
	desk   ledger.Desk
	logged map[string]bool
	report Report
	// answered says that the server has answered this process, and lostAt since when it has not.
	answered bool
	lostAt   time.Time
}

// Report is what the passes of one call came to.
type Report struct {
	Tenants []*Tenant
	// Returned lists the surfaces that were given back.
	Returned []string
}

func (h Host) runner() *runner {
	l := ledger.Open(h.Env)
	return &runner{Host: h, ledger: l, desk: l.Desk(h.Server), logged: map[string]bool{}}
}

// log gives each reason once, however many passes meet it.
func (r *runner) log(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !r.logged[text] {
		r.logged[text] = true
		r.ledger.Log("%s: %s", r.Server.Kind, text)
	}
}

// Sync brings every pane up to date, without ever waiting for another process:
// if one is at it already, or about to be, the note is left for it.
func (h Host) Sync(note Note) error {
	r := h.runner()
	release, err := r.tryLock()
	if !errors.Is(err, ledger.ErrBusy) {
		return r.serve(release, err, notes{note}, r.handOver)
	}
	if err := r.post(note); err != nil {
		return err
	}
	// The holder looks for notes after it lets go, which may have been just before ours.
	release, err = r.tryLock()
	return r.serve(release, err, nil, r.handOver)
}

// SyncNow is Sync for a command, which reports on the outcome and so waits its turn.
func (h Host) SyncNow(note Note) (Report, error) {
	r := h.runner()
	release, err := r.desk.Lock()
	if err == nil {
		err = r.serve(release, nil, notes{note}, r.handOver)
	}
	return r.report, err
}

// SyncLater leaves even the first pass to the background, for a caller that holds up an agent.
func (h Host) SyncLater(note Note) error {
	r := h.runner()
	if err := r.post(note); err != nil {
		return err
	}
	_, err := r.startWatcher()
	return err
}

// Seats returns what is known of each pane, by its id.
func (h Host) Seats() (map[string]ledger.Seat, error) {
	board, err := h.runner().desk.Board()
	return board.Seats, err
}

// tryLock gives way to a watcher that is starting. The echoes of a first name
// come just then, and would each hold it up with a pass and start another.
func (r *runner) tryLock() (release func(), err error) {
	if pid, ok := r.desk.Summoned(); ok {
		if _, err := process.Stat(pid); err == nil {
			return nil, ledger.ErrBusy
		}
	}
	return r.desk.TryLock()
}

func (r *runner) post(note Note) error {
	note.Hook.Prompt = redact.Excerpt(note.Hook.Prompt, maxNotePrompt)
	return ledger.Post(r.desk, note.subject(), note)
}

// serve takes the outcome of an attempt at the lock, and runs passes for as long
// as notes come and nobody else takes over. then gets the work left, under the lock.
func (r *runner) serve(release func(), lockErr error, ns notes, then func(work) error) error {
	var err error
	for lockErr == nil {
		waiting, stuck := ledger.Collect[Note](r.desk)
		err = errors.Join(stuck, r.turn(append(waiting, ns...), release, then))
		if stuck != nil || !r.desk.HasNotes() {
			return err
		}
		ns = nil
		release, lockErr = r.tryLock()
	}
	if errors.Is(lockErr, ledger.ErrBusy) {
		return err
	}
	return lockErr
}

func (r *runner) turn(ns notes, release func(), then func(work) error) error {
	defer release()
	left, again, err := r.pass(ns)
	for i := 0; again && i < maxRepeats; i++ {
		left, again, err = r.pass(nil)
	}
	return errors.Join(err, then(left))
}

// handOver sees to it that a watcher knows of the work left.
func (r *runner) handOver(left work) error {
	release, err := r.desk.LockWatch()
	switch {
	case errors.Is(err, ledger.ErrBusy):
		return r.desk.Wake()
	case err != nil:
		return err
	}
	if release(); left.empty() {
		return nil
	}
	pid, err := r.startWatcher()
	if err != nil {
		return err
	}
	return r.desk.Summon(pid)
}

func (r *runner) startWatcher() (pid int, err error) {
	return process.Detach(r.Env, r.Server.Kind+"-watch", r.Server.Socket)
}
