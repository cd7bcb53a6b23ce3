package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"earmark/internal/agent"
	"earmark/internal/gate"
	"earmark/internal/redact"
)

// chain is one Request on its way through the engines.
type chain struct {
	Request
	system, task string
	result       Result
}

func newChain(r Request) *chain {
	return &chain{Request: r, system: systemText(r.Settings), task: taskText(r.Prompt, r.Settings)}
}

// tryEngine goes through an engine's models, and reports whether one gave the answer.
func (c *chain) tryEngine(ctx context.Context, name string) bool {
	engine, err := c.engine(name)
	if err != nil {
		c.note(name, "", 0, err)
		return false
	}
	setup := c.setup(name)
	models, err := engine.Models(ctx, setup)
	if err != nil {
		c.note(name, "", 0, err)
		return false
	}
	for _, model := range models {
		if model.Fallback && !errors.Is(err, agent.ErrModel) {
			continue
		}
		call := agent.Call{Setup: setup, Model: model.ID, System: c.system, Prompt: c.task}
		if err = c.tryModel(ctx, name, engine, call); err == nil || ctx.Err() != nil {
			return err == nil
		}
	}
	return false
}

func (c *chain) tryModel(ctx context.Context, name string, engine agent.Engine, call agent.Call) (err error) {
	for left := max(1, c.Settings.Retries); left > 0 && ctx.Err() == nil; left-- {
		start := time.Now()
		err = c.attempt(ctx, engine, call)
		c.note(name, call.Model, time.Since(start), err)
		option, refused := errors.AsType[*agent.OptionError](err)
		switch {
		case err == nil:
			c.result.Engine = name
			return nil
		case refused && !slices.Contains(call.Omit, option.Option):
			call.Omit = append(call.Omit, option.Option)
			left++
		case errors.Is(err, agent.ErrTimeout), errors.Is(err, agent.ErrLogin), errors.Is(err, agent.ErrModel), errors.Is(err, agent.ErrProgram):
			return err
		}
	}
	return errors.Join(err, ctx.Err())
}

func (c *chain) attempt(ctx context.Context, engine agent.Engine, call agent.Call) error {
	ctx, cancel := context.WithTimeout(ctx, c.Settings.Timeout)
	defer cancel()
	c.result.Sent = call.System + "\n\n" + call.Prompt
	reply, err := engine.Ask(ctx, call)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("%w (%s)", agent.ErrTimeout, c.Settings.Timeout)
	} else if err != nil {
		return err
	}
	answer, err := gate.Judge(reply, gate.Context{Prompt: c.Prompt, Style: c.Settings.Style, Instructed: c.Settings.Instructions != ""})
	if err == nil {
		c.result.Answer = answer
	}
	return err
}

func (c *chain) note(engine, model string, took time.Duration, err error) {
	if err != nil {
		err = errors.New(redact.Excerpt(err.Error(), 300))
	}
	c.result.Attempts = append(c.result.Attempts, Attempt{engine, model, took, err})
}
