package mux

import (
	"context"
	"errors"
	"maps"
	"time"

	"earmark/internal/ledger"
	"earmark/internal/naming"
)

const (
	// wakePause is the longest that the watcher takes to notice new work.
	wakePause = 30 * time.Millisecond
	// passPause is the longest that it goes without a pass.
	passPause = 2 * time.Second
)

// watcher does a server's waiting, out of the way of the server and its agents.
type watcher struct {
	*runner
	// resign is set while this process is the server's watcher.
	resign func()
	left   work
	// asking holds the sessions with a model job under way, and as false those whose job failed.
	asking   map[ledger.Key]bool
	underWay int
	answers  chan answer
}

type answer struct {
	session ledger.Key
	err     error
}

// Watch makes a pass and, unless another process is watching, stays until no
// prompt, title or model is awaited.
func (h Host) Watch(ctx context.Context) error {
	w := watcher{runner: h.runner(), asking: map[ledger.Key]bool{}, answers: make(chan answer)}
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		// An engine's processes end with its job, so see each job out.
		for cancel(); w.underWay > 0; w.underWay-- {
			<-w.answers
		}
		if w.resign != nil {
			w.resign()
		}
	}()
	for ctx.Err() == nil {
		release, err := w.desk.Lock()
		if err != nil && w.resign == nil {
			return err
		}
		if err == nil {
			w.desk.Report()
			err = w.serve(release, nil, nil, func(left work) error { return w.take(ctx, left) })
		} else if !errors.Is(err, ledger.ErrBusy) {
			return err
		}
		if w.resign == nil {
			return err
		}
		if err != nil {
			w.log("%v", err)
		}
		w.sleep(ctx)
	}
	return nil
}

// take runs under the desk's lock, where the watch is taken up and laid down.
func (w *watcher) take(ctx context.Context, left work) error {
	var asks []naming.Job
	for _, job := range left.asks {
		if _, seen := w.asking[job.Key()]; !seen {
			asks = append(asks, job)
		}
	}
	if w.left = left; len(left.waits) == 0 && len(asks) == 0 && w.underWay == 0 {
		if w.resign != nil {
			w.resign()
			w.resign = nil
		}
		return nil
	}
	if w.resign == nil {
		var err error
		if w.resign, err = w.desk.LockWatch(); errors.Is(err, ledger.ErrBusy) {
			return w.desk.Wake()
		} else if err != nil {
			return err
		}
	}
	for _, job := range asks {
		if !w.asking[job.Key()] {
			w.asking[job.Key()] = true
			w.underWay++
			go w.ask(ctx, job)
		}
	}
	return nil
}

func (w *watcher) ask(ctx context.Context, job naming.Job) {
	_, err := job.Ask(ctx)
	w.answers <- answer{job.Key(), err}
}

// sleep returns when another pass may find something new.
func (w *watcher) sleep(ctx context.Context) {
	now := time.Now()
	due := now.Add(passPause)
	for _, wait := range w.left.waits {
		until := wait.until
		if next := now.Add(wait.pause(now)); wait.job == nil && next.Before(until) {
			until = next
		}
		if until.Before(due) {
			due = until
		}
	}
	for ; now.Before(due); now = time.Now() {
		pause := min(wakePause, due.Sub(now))
		for _, wait := range w.left.waits {
			pause = min(pause, wait.pause(now))
		}
		select {
		case <-ctx.Done():
			return
		case a := <-w.answers:
			w.finish(a)
			return
		case <-time.After(pause):
		}
		if w.desk.Woken() {
			// An event has come, so the jobs that failed may be tried again.
			maps.DeleteFunc(w.asking, func(_ ledger.Key, underWay bool) bool { return !underWay })
			return
		}
		if w.changed() {
			return
		}
	}
}

func (w *watcher) changed() bool {
	for _, wait := range w.left.waits {
		if wait.job != nil && wait.job.Stamp() != wait.stamp {
			return true
		}
	}
	return false
}

// finish leaves a job that failed to a later event, lest it be tried without end.
func (w *watcher) finish(a answer) {
	w.underWay--
	delete(w.asking, a.session)
	if a.err != nil {
		w.asking[a.session] = false
		w.log("%s session %s: %v", a.session.Agent, a.session.ID, a.err)
	}
}
