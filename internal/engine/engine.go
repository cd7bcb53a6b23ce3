// Package engine asks models for a name. It goes down a chain of engines until
// an answer passes the gate, and remembers which links are broken.
package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/config"
	"earmark/internal/engine/foundation"
	"earmark/internal/engine/httpapi"
	"earmark/internal/engine/run"
	"earmark/internal/env"
	"earmark/internal/gate"
)

// Request is one naming call.
type Request struct {
	// Engines are the model engines to try, in order.
	Engines []string
	// Auto stands instead of Engines: only the session's own agent, endpoint and login.
	Auto bool
	// Prompt is redacted and cut to an excerpt before it is sent.
	Prompt string
	// Agent runs the session. Its Engine serves for the engine of its name.
	Agent   agent.Agent
	Session agent.Session
	Env     env.Env
	// EnvKnown says that Env is the agent process's own. Auto makes no call without it.
	EnvKnown bool
	// Args is the command line of the agent's process, where known.
	Args     []string
	Settings config.Settings
	// StateDir holds health, locks and caches. Without it nothing is remembered.
	StateDir string
	// Probe tries even what has failed lately, as when the user asks for a name.
	Probe bool
}

// Result is the outcome of a Request.
type Result struct {
	Answer gate.Answer
	// Engine gave the answer. It is empty when none passed the gate.
	Engine string
	// Sent is the exact text that was sent, or "".
	Sent     string
	Attempts []Attempt
}

// Attempt is one try of a model, or the reason why an engine or a model was skipped.
type Attempt struct {
	Engine, Model string
	Took          time.Duration
	// Err is nil for the answer that was taken. It holds no secret, and
	// errors.Is tells its kind: agent.ErrLogin and the like, or tool.ErrMissing.
	Err error
}

// Ask returns the first answer that passes the gate.
func Ask(ctx context.Context, r Request) Result {
	names := r.Engines
	if r.Auto {
		names = []string{r.Agent.Name}
	}
	if r.StateDir == "" { // what an engine finds out must still last from its list of models to its call
		scratch := run.NewScratch(r.Env)
		defer scratch.Close()
		r.StateDir = scratch.Path("")
	}
	c := newChain(r)
	for _, name := range names {
		if err := r.barred(); err != nil {
			c.note(name, "", 0, err)
		} else if c.tryEngine(ctx, name) || ctx.Err() != nil {
			break
		}
	}
	return c.result
}

// barred says why the request may reach no model at all.
func (r Request) barred() error {
	switch {
	case r.Env.Get(agent.Guard) != "":
		return errors.New("this process is itself part of a naming call")
	case r.Settings.Offline(r.Session.Dir):
		return errors.New("the settings keep this prompt from every model")
	case r.Auto && r.Agent.Name == "":
		return errors.New("there is no session whose agent could be asked")
	case r.Auto && !r.EnvKnown:
		return errors.New("the agent's environment cannot be read, so its endpoint is unknown")
	}
	return nil
}

// engine returns the engine of a name.
func (r Request) engine(name string) (agent.Engine, error) {
	switch {
	case name == r.Agent.Name && r.Agent.Engine != nil:
		return r.Agent.Engine, nil
	case r.Auto:
		return nil, fmt.Errorf("%s cannot make a naming call", name)
	case name == "http":
		return httpapi.Engine{URL: r.Settings.HTTPURL, KeyVariable: r.Settings.HTTPKeyEnv}, nil
	case name == "foundation":
		return foundation.Engine{}, nil
	}
	if a, ok := roster.Find(name); ok && a.Engine != nil {
		return a.Engine, nil
	}
	return nil, fmt.Errorf("%q is not a model engine", name)
}

// setup returns what the engine of a name is told.
func (r Request) setup(name string) agent.Setup {
	s := agent.Setup{
		Env:      r.Settings.AgentEnv(r.Env).Without("HERDR_", "TMUX=", "TMUX_PANE=").With(agent.Guard + "=1"),
		Bin:      r.Settings.Bins[name],
		Chosen:   r.Settings.Models[name],
		Own:      r.Auto,
		CacheDir: r.cacheDir(),
	}
	if name == r.Agent.Name {
		s.Session, s.Args = r.Session, r.Args
	}
	return s
}

func (r Request) cacheDir() string { return filepath.Join(r.StateDir, "engines") }
