package pi

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"earmark/internal/agent"
	"earmark/internal/host/herdr"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

// job is one run of the ladder, and the passing on of its names.
type job struct {
	naming.Job
	extension *extension
	view      *view
	start     start
	// refreshes bring herdr up to date, beside the work on the name.
	refreshes sync.WaitGroup
}

func (j *job) run(ctx context.Context) {
	defer j.refreshes.Wait()
	began, automatic := time.Now(), j.Settings.Enabled
	j.Settings.Enabled = automatic || j.asked()

	state, err := j.climb(ctx)
	if ctx.Err() != nil {
		return
	}
	switch {
	case errors.Is(err, naming.ErrNoTask):
		j.extension.notice("warning", "Nothing to name yet: "+err.Error())
	case err != nil:
		j.Ledger.Log("pi: %v", err)
		j.extension.notice("warning", "earmark could not name this session: "+err.Error())
	case j.asked():
		j.extension.notice(outcome(state.Record))
	}
	if j.Settings.Debug {
		j.explain(state.Record, began)
	}
	j.extension.tell(message{Type: "done", Settled: !automatic || j.settled(state.Record)})
}

func (j *job) asked() bool { return j.start.Command != auto }

func (j *job) climb(ctx context.Context) (state naming.State, err error) {
	if !j.Settings.Enabled {
		return state, nil
	}
	if err := j.recall(); err != nil {
		return state, err
	}
	if j.asked() {
		state, err = j.Retitle(naming.Source{Conversation: j.start.Command == summarize})
	} else {
		state, err = j.Step()
	}
	if err != nil {
		return state, err
	}
	j.publish(ctx, state.Record)
	if state.Next == naming.AskModel {
		if state, err = j.Ask(ctx); err != nil {
			return state, err
		}
		j.publish(ctx, state.Record)
	}
	if j.asked() && j.view.manual {
		// The ladder must see the user's name go, to know it if it comes back.
		j.view.manual = false
		return j.Step()
	}
	return state, nil
}

// recall gives the ledger a name that only the session remembers, as after a move to another machine.
func (j *job) recall() error {
	if j.view.claim.Title == "" || !j.view.claim.Final {
		return nil
	}
	if record, err := j.Ledger.Session(j.Agent.Name, j.Ref.ID); err != nil || record.Name.Title != "" {
		return err
	}
	j.view.showClaim = true
	defer func() { j.view.showClaim = false }()
	_, err := j.Step()
	return err
}

// publish has the extension record and set a record's name, if that changes anything.
func (j *job) publish(ctx context.Context, r ledger.Record) {
	next := claim{Session: j.Ref.ID, Settled: j.settled(r)}
	name := r.Name.Title
	switch {
	case r.Undone || r.Climb.Held:
		return
	case j.view.manual && !j.asked():
		next.Claim, name = agent.Claim{Rung: ledger.Manual, Final: true}, ""
	case name != "":
		next.Claim = agent.Claim{Title: name, Label: r.Name.Label, Slug: r.Name.Slug, Rough: r.Name.Rough, Rung: r.Rung, Final: r.Final}
	case j.start.Web && j.view.name == "":
		next.Placeholder, name = webPlaceholder, webPlaceholder
	default:
		return
	}
	if next == j.view.claim && (name == "" || name == j.view.name && !j.view.manual) {
		return
	}
	j.extension.tell(message{Type: "claim", Claim: &next, Name: name})
	if j.view.claim = next; name != "" {
		j.view.name = name
	}
	if r.Final {
		// What follows reads the session's file. Before a model call there is no time to wait for it.
		_ = j.extension.ask(ctx, message{Type: "sync"}, nil) // fails only when the session has gone
	}
	j.refreshes.Go(func() { herdr.Refresh(j.Env) })
}

// settled reports that no later prompt can change a record's name.
func (j *job) settled(r ledger.Record) bool {
	return r.Undone || r.Final && (!j.Settings.Follow || r.Rung == ledger.Manual)
}

// outcome tells the user what came of their command.
func outcome(r ledger.Record) (level, text string) {
	text = fmt.Sprintf("Named this session %q", r.Name.Title)
	if r.Rung != ledger.Local {
		return "info", text
	}
	for _, step := range slices.Backward(r.Steps) {
		if !step.At.After(r.Climb.Began) {
			break
		}
		if step.Rung != ledger.Local && step.Rung != ledger.Native {
			return "warning", fmt.Sprintf("%s offline, as no model gave a name. %s: %s", text, step.Rung, step.Verdict)
		}
	}
	return "info", text + " offline, as your settings ask"
}

// explain writes the steps of this job to pi's standard error.
func (j *job) explain(r ledger.Record, since time.Time) {
	if !j.Settings.Enabled {
		j.extension.notice("debug", "earmark: automatic naming is off")
	}
	for _, step := range r.Steps {
		if !step.At.Before(since) {
			j.extension.notice("debug", fmt.Sprintf("earmark: %s: %s", step.Rung, step.Verdict))
		}
	}
}
