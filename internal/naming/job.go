// Package naming is the ladder: the one job that names a session, for every host.
//
// A job keeps nothing in memory. Each call reads the session's record, takes it
// as far as it can go and saves it, so any process can carry on for any other.
package naming

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"time"

	"earmark/internal/agent"
	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/ledger"
)

// Job names one session.
type Job struct {
	// Agent has no Store when the session is known only by its terminal title.
	Agent agent.Agent
	Ref   agent.Ref
	Env   env.Env
	// EnvKnown says that Env and Args are those of the agent's own process.
	EnvKnown bool
	Args     []string
	// Dir is the agent's folder as the host sees it.
	Dir      string
	Settings config.Settings
	Ledger   ledger.Ledger
	// Typed is a prompt that the host saw, perhaps before the store has it.
	Typed string
	// Prompted says that the host saw a turn start.
	Prompted bool
	// Resting says that the host sees no turn, so the session is unlikely to grow soon.
	Resting bool
	// NeedSlug says that a branch is waiting for this name.
	NeedSlug bool
	// skipLocal spares the offline name, for a session that will likely take its own title at once.
	skipLocal bool
}

// Next is what a job needs in order to go on.
type Next int

// What a job can need.
const (
	Nothing Next = iota
	// AwaitPrompt: call Step again when the session changes.
	AwaitPrompt
	// AwaitNative: the agent has yet to store its title, or the prompt. Call Step
	// again when the session changes, and at State.Due.
	AwaitNative
	// AskModel: call Ask, where waiting is in nobody's way.
	AskModel
)

// State is a session's record and what comes next.
type State struct {
	ledger.Record
	Next Next
	// Stamp is the Job.Stamp that this state answers to.
	Stamp string
}

// Due is when the wait for the agent's own title ends.
func (s State) Due() time.Time { return s.Climb.Began.Add(nativePatience) }

// Key names the job's session in the ledger.
func (j Job) Key() ledger.Key { return ledger.Key{Agent: j.Agent.Name, ID: j.Ref.ID} }

// Locate finds the session in its store. With an error, it adds to Ref what it can.
func (j Job) Locate() (agent.Ref, error) {
	if j.Agent.Store == nil {
		return j.Ref, agent.ErrNoSession
	}
	ref, err := j.Agent.Store.Locate(j.Env, j.Ref)
	if err != nil {
		ref = agent.Ref{ID: cmp.Or(ref.ID, j.Ref.ID), Path: j.Ref.Path}
	}
	return ref, err
}

// Stamp changes when the session does. It is cheap enough to poll.
func (j Job) Stamp() string {
	ref, err := j.Locate()
	if err != nil {
		return ""
	}
	return j.Agent.Store.Stamp(j.Env, ref)
}

// Step climbs the rungs that need no model. When the store cannot be read, it
// returns the error together with the state that the session was left in.
func (j Job) Step() (State, error) {
	if !j.Settings.Enabled {
		// With automatic naming off, only a job that the user asked for goes on.
		if r, err := j.Ledger.Session(j.Agent.Name, j.Ref.ID); !r.Climb.Asked {
			return State{}, err
		}
	}
	return j.advance(func(*ledger.Record, time.Time) error { return nil })
}

// advance brings the record up to date with the store, applies change, and climbs.
func (j Job) advance(change func(r *ledger.Record, now time.Time) error) (State, error) {
	ref, readErr := j.Locate()
	if ref.ID == "" {
		return State{Next: AwaitPrompt}, unlessMissing(readErr)
	}

	var state State
	var noted []ledger.Step
	record, err := j.Ledger.Update(ledger.Key{Agent: j.Agent.Name, ID: ref.ID}, func(r *ledger.Record) error {
		now, before := time.Now().UTC(), *r
		noted = before.Steps
		r.Live = r.Live || j.Prompted || j.Typed != ""
		if readErr == nil {
			r.Ref = ref
			state.Stamp = j.Agent.Store.Stamp(j.Env, ref)
			readErr = j.observe(r, state.Stamp, now)
		}
		// A prompt from a store that we cannot find: the job is running inside the agent.
		elsewhere := r.Turn > 0 && errors.Is(readErr, agent.ErrNoSession)
		if readErr = unlessMissing(readErr); readErr != nil {
			r.Note(failure(now, "store", readErr))
		}
		j.ladder().offer(r, j.Typed, j.Agent.Hook != nil, now)
		if err := change(r, now); err != nil {
			return err
		}
		if !elsewhere {
			state.Next = j.ladder().climb(r, now)
		}
		if !j.Resting && onlyReadOn(before, *r) {
			*r = before
		}
		return nil
	})
	if err != nil {
		return State{Record: record}, err
	}
	state.Record = record
	if j.Settings.Debug {
		j.logSteps(ref.ID, record.Steps, noted)
	}
	return state, readErr
}

// logSteps writes the steps that were not noted before to the log.
func (j Job) logSteps(id string, steps, noted []ledger.Step) {
	for _, step := range steps {
		if !slices.Contains(noted, step) {
			j.Ledger.Log("%s %s: %s: %s", j.Agent.Name, id, step.Rung, step.Verdict)
		}
	}
}

// onlyReadOn reports that nothing is new but the place reached in the store.
// While that moves on, reading a minute's growth again is cheaper than a write at every turn.
func onlyReadOn(before, after ledger.Record) bool {
	if after.Seen.At.Sub(before.Seen.At) > time.Minute {
		return false
	}
	after.Seen.At, after.Seen.Stamp, after.Seen.Memo = before.Seen.At, before.Seen.Stamp, before.Seen.Memo
	return reflect.DeepEqual(before, after)
}

func unlessMissing(err error) error {
	if errors.Is(err, agent.ErrNoSession) {
		return nil
	}
	return err
}

func (j Job) ladder() ladder {
	return ladder{Settings: j.Settings, dir: j.Dir, needSlug: j.NeedSlug, skipLocal: j.skipLocal}
}
