package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/engine/cache"
	"earmark/internal/gate"
	"earmark/internal/redact"
	"earmark/internal/title"
)

var errElsewhere = errors.New("not asked: auto keeps to the session's provider; list the engine in `engine` to use another")

// chain is one Request on its way through the engines.
type chain struct {
	Request
	system, task string
	result       Result
}

func newChain(r Request) *chain {
	return &chain{Request: r, system: systemText(r.Settings, r.Prompt), task: taskText(r.Settings, r.Prompt)}
}

// tryEngine goes through an engine's models, and reports whether one gave the answer.
func (c *chain) tryEngine(ctx context.Context, name string) bool {
	engine, err := c.engine(name)
	if err != nil {
		c.note(name, "", 0, err)
		return false
	}
	// Health is read with the slot held, so that a queue learns from those ahead of it.
	release, err := takeSlot(ctx, c.cacheDir(), slotPatience*c.Settings.Timeout)
	if err != nil {
		c.note(name, "", 0, err)
		return false
	}
	defer release()

	call := agent.Call{Setup: c.setup(name), System: c.system, Prompt: c.task}
	if escaper, ok := engine.(agent.Escaper); ok {
		call.Prompt = escaper.Escape(call.Prompt)
	}
	start := time.Now()
	models, err := within(ctx, c.Settings.Timeout, func(ctx context.Context) ([]agent.Model, error) {
		return engine.Models(ctx, call.Setup)
	})
	if err == nil && len(models) == 0 {
		err = errors.New("it has no model to ask")
	}
	if err != nil {
		c.note(name, "", time.Since(start), err)
		return false
	}
	broken := map[string]bool{}
	for _, model := range models {
		if c.Auto && model.Elsewhere {
			c.note(name, model.ID, 0, errElsewhere)
			continue
		}
		if broken[model.Route] || model.Fallback && !errors.Is(err, agent.ErrModel) {
			continue
		}
		call.Model = model.ID
		err = c.tryModel(ctx, name, engine, call, newHealth(cache.Dir(c.cacheDir()), name, model))
		if err == nil || ctx.Err() != nil {
			return err == nil
		}
		broken[model.Route] = errors.Is(err, agent.ErrProgram)
	}
	return false
}

// tryModel asks one model until it answers well, fails for good, or has had its attempts.
func (c *chain) tryModel(ctx context.Context, name string, engine agent.Engine, call agent.Call, h health) error {
	if err := h.failure(); err != nil && !c.Probe {
		c.note(name, call.Model, 0, err)
		return err
	}
	call.Omit = h.omitted()
	for left := c.Settings.Retries; ; {
		start := time.Now()
		err := c.attempt(ctx, engine, call)
		c.note(name, call.Model, time.Since(start), err)
		option, refused := errors.AsType[*agent.OptionError](err)
		switch {
		case err == nil:
			c.result.Engine = name
			h.worked(call.Omit)
			return nil
		case ctx.Err() != nil:
			return err
		case refused && !call.Omits(option.Option):
			call.Omit = append(call.Omit, option.Option)
		case h.failed(c.clean(err)):
			return err
		default:
			if left--; left <= 0 {
				return err
			}
		}
	}
}

// attempt makes one call and takes its answer, if the gate does.
func (c *chain) attempt(ctx context.Context, engine agent.Engine, call agent.Call) error {
	c.result.Sent = call.System + "\n\n" + call.Prompt
	reply, err := within(ctx, c.Settings.Timeout, func(ctx context.Context) (string, error) { return engine.Ask(ctx, call) })
	if err != nil {
		return err
	}
	answer, err := gate.Judge(reply, gate.Context{Prompt: c.Prompt, Style: c.Settings.Style, Instructed: c.Settings.Instructions != ""})
	if err != nil {
		return fmt.Errorf("the answer was rejected: %w", err)
	}
	c.result.Answer = answer
	return nil
}

// within gives f a deadline. Whatever f fails with after it, the error is a timeout.
func within[T any](ctx context.Context, limit time.Duration, f func(context.Context) (T, error)) (T, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	value, err := f(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w (%s)", agent.ErrTimeout, limit)
	}
	return value, err
}

func (c *chain) note(engine, model string, took time.Duration, err error) {
	c.result.Attempts = append(c.result.Attempts, Attempt{engine, model, took, c.clean(err)})
}

// clean returns err as one short line that is safe to keep. Servers echo keys of any shape,
// so it removes the values of the variables that hold keys, as well as what looks like one.
func (c *chain) clean(err error) error {
	if err == nil {
		return nil
	}
	message := err.Error()
	for _, entry := range c.Env {
		name, value, _ := strings.Cut(entry, "=")
		holdsKey := name == c.Settings.HTTPKeyEnv || strings.HasSuffix(name, "KEY") || strings.HasSuffix(name, "TOKEN")
		if holdsKey && len(value) >= 6 {
			message = strings.ReplaceAll(message, value, redact.Mark)
		}
	}
	return &cleanError{title.Printable(strings.Join(strings.Fields(redact.Excerpt(message, 300)), " ")), err}
}

// cleanError is an error of the same kind as its cause, without its words.
type cleanError struct {
	message string
	cause   error
}

func (e *cleanError) Error() string { return e.message }

func (e *cleanError) Is(kind error) bool { return errors.Is(e.cause, kind) }
