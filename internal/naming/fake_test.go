package naming

import (
	"context"
	"fmt"
	"iter"
	"sync"
	"testing"
	"time"

	"earmark/internal/agent"
	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/ledger"
)

// fake is an agent with one session: its store and its engine.
type fake struct {
	mu      sync.Mutex
	session agent.Session
	prompts []agent.Prompt
	broken  error
	// reply answers a model call, which calls then records.
	reply func() (string, error)
	calls []string
}

func (f *fake) say(text string, titled bool) {
	f.prompts = append(f.prompts, agent.Prompt{Text: text, At: time.Now(), Titled: titled})
}

func (f *fake) answer(text string) { f.reply = func() (string, error) { return text, nil } }

func (*fake) Locate(_ env.Env, ref agent.Ref) (agent.Ref, error) { return ref, nil }

func (f *fake) Stamp(env.Env, agent.Ref) string {
	return ledger.Digest(fmt.Sprint(f.session, f.prompts))
}

func (f *fake) Read(env.Env, agent.Ref, string) (agent.Session, error) { return f.session, f.broken }

func (*fake) List(env.Env) iter.Seq2[agent.Entry, error] { return nil }

func (f *fake) Prompts(env.Env, agent.Ref) iter.Seq2[agent.Prompt, error] {
	return func(yield func(agent.Prompt, error) bool) {
		for _, p := range f.prompts {
			if !yield(p, nil) {
				return
			}
		}
	}
}

func (*fake) Models(context.Context, agent.Setup) ([]agent.Model, error) {
	return []agent.Model{{ID: "small"}}, nil
}

func (f *fake) Ask(_ context.Context, c agent.Call) (string, error) {
	f.mu.Lock()
	f.calls = append(f.calls, c.Prompt)
	f.mu.Unlock()
	return f.reply()
}

func newJob(t *testing.T) (Job, *fake) {
	t.Helper()
	f := &fake{session: agent.Session{Dir: "/src/shop"}}
	settings := config.Defaults()
	settings.Retries = 1
	return Job{
		Agent: agent.Agent{Name: "claude", Store: f, Engine: f, Hook: &agent.Hook{}}, Ref: agent.Ref{ID: "s1"},
		EnvKnown: true, Settings: settings, Ledger: ledger.Ledger{Dir: t.TempDir()},
	}, f
}

func step(t *testing.T, j Job) State {
	t.Helper()
	state, err := j.Step()
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func ask(t *testing.T, j Job) State {
	t.Helper()
	state, err := j.Ask(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return state
}

// expect checks a state's rung and what comes next, and its title unless that is given as "".
func expect(t *testing.T, s State, rung, title string, next Next) {
	t.Helper()
	if s.Rung != rung || s.Next != next || title != "" && s.Name.Title != title || (s.Name.Title == "") != (rung == "") {
		t.Fatalf("got %q on rung %q with next %d, want %q on %q with %d\n%+v", s.Name.Title, s.Rung, s.Next, title, rung, next, s.Steps)
	}
}

// outwait moves the start of the climb into the past.
func outwait(t *testing.T, j Job) {
	t.Helper()
	_, err := j.Ledger.Update(j.Key(), func(r *ledger.Record) error {
		r.Climb.Began = r.Climb.Began.Add(-nativePatience)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
