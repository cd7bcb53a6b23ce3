package naming

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"earmark/internal/engine"
	"earmark/internal/gate"
	"earmark/internal/ledger"
	"earmark/internal/title"
)

// Ask climbs the model rungs. Of all processes that call it for a session, one
// asks, and the others wait for its answer.
func (j Job) Ask(ctx context.Context) (State, error) {
	state, err := j.Step()
	if state.Next != AskModel {
		return state, err
	}
	release, err := j.awaitTurn(ctx, state.Key())
	if err != nil {
		return state, err
	}
	defer release()

	for {
		if state, err = j.Step(); state.Next != AskModel {
			return state, err
		}
		if state, err = j.askOnce(ctx, state.Record); err != nil {
			return state, err
		}
	}
}

func (j Job) awaitTurn(ctx context.Context, key ledger.Key) (release func(), err error) {
	for {
		if release, err = j.Ledger.LockCall(key); !errors.Is(err, ledger.ErrBusy) {
			return release, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (j Job) askOnce(ctx context.Context, before ledger.Record) (State, error) {
	// Counted first, so that a call which kills its process is not made for ever.
	if _, err := j.Ledger.Update(before.Key(), func(r *ledger.Record) error { r.Climb.Calls++; return nil }); err != nil {
		return State{Record: before}, err
	}
	result := j.call(ctx, before)
	if result.Engine == "" && ctx.Err() != nil {
		return State{Record: before, Next: AskModel}, ctx.Err()
	}
	return j.advance(func(r *ledger.Record, now time.Time) error {
		j.ladder().take(r, before, result, now)
		return nil
	})
}

// call asks the models that are next for a record.
func (j Job) call(ctx context.Context, r ledger.Record) engine.Result {
	models, _ := j.ladder().modelStage(&r)
	session, err := j.Agent.Store.Read(j.Env, r.Ref, r.Seen.Memo)
	if err != nil && models.auto {
		err = fmt.Errorf("no call, as the session's provider is unknown: %w", err)
		return engine.Result{Attempts: []engine.Attempt{{Engine: j.Agent.Name, Err: err}}}
	}
	return engine.Ask(ctx, engine.Request{
		Engines: models.engines, Auto: models.auto, Prompt: r.Prompt,
		Agent: j.Agent, Session: session, Env: j.Env, EnvKnown: j.EnvKnown, Args: j.Args,
		Settings: j.Settings, StateDir: j.Ledger.Dir, Probe: r.Climb.Asked,
	})
}

// take records the outcome of a call that was made for the record as it was before.
func (l ladder) take(r *ledger.Record, before ledger.Record, result engine.Result, now time.Time) {
	if result.Sent != "" {
		r.Sent = result.Sent
	}
	for _, attempt := range result.Attempts {
		step := ledger.Step{At: now, Verdict: "answered"}
		if attempt.Err != nil {
			step = failure(now, "", attempt.Err)
		}
		step.Rung, step.Took = strings.TrimSpace(attempt.Engine+" "+attempt.Model), attempt.Took
		r.Note(step)
	}
	r.Climb.Calls = 0
	if r.Undone || !r.Climb.Began.Equal(before.Climb.Began) || r.Final != before.Final {
		r.Note(ledger.Step{At: now, Rung: "model", Verdict: "dropped: the session was renamed meanwhile"})
		return
	}

	r.Climb.SlugTried = true
	if result.Engine == "" {
		r.Climb.Stage++
		return
	}
	name := FromAnswer(result.Answer, l.Names())
	if !r.Final {
		settle(r, name, result.Engine, "took the model's title", now)
	} else if !name.Rough {
		r.Name.Slug, r.Name.Rough = name.Slug, false
		r.Note(ledger.Step{At: now, Rung: result.Engine, Verdict: fmt.Sprintf("took the slug %q for the branch", name.Slug)})
	}
}

// FromAnswer makes the three forms of a name from a title that passed the gate.
func FromAnswer(answer gate.Answer, o title.Options) title.Name {
	name := title.FromTitle(answer.Title, o)
	if slug := title.Slug(answer.Slug); slug != "" {
		name.Slug, name.Rough = slug, false
	}
	return name
}
