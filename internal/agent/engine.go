package agent

import (
	"context"
	"slices"

	"earmark/internal/env"
)

// Engine gets one short answer from a model. It offers no tools and makes one
// request: the chain in package engine owns deadlines, retries, the gate and health.
type Engine interface {
	// Models lists the models to try, in order. An error says why there is to be no call.
	Models(ctx context.Context, s Setup) ([]Model, error)
	// Ask returns the model's whole reply. It returns soon after ctx ends.
	// Errors that come from the provider go through Failure.
	Ask(ctx context.Context, c Call) (string, error)
}

// Escaper is an Engine whose program would act on some of a prompt's text.
type Escaper interface {
	Escape(prompt string) string
}

// Setup is what an engine goes by to choose its models and reach them.
type Setup struct {
	// Env is the environment of the call, with Guard set and no variable of herdr's.
	Env env.Env
	// Bin is the program that the user chose, or "".
	Bin string
	// Chosen holds the models that the user chose, in order.
	Chosen []string
	// Session is the session being named, if it is this engine's agent that runs it.
	Session Session
	// Own allows no endpoint or login but the session's. An engine that cannot
	// be sure of reaching that one lists no model.
	Own bool
	// Args is the command line that started the session, where known.
	Args []string
	// CacheDir is a private folder for what is slow to find out. It may not exist yet.
	CacheDir string
}

// Model is one model that an engine can reach.
type Model struct {
	// ID is the engine's own name for the model. Empty means its default.
	ID string
	// Route differs between endpoints and logins, and changes when the user
	// mends one. Failures are remembered under a hash of it.
	Route string
	// Fallback marks a stand-in, tried only if the model before it is not served.
	Fallback bool
	// Elsewhere marks a chosen model that is not on the session's provider. Auto passes it over.
	Elsewhere bool
}

// Call is one request.
type Call struct {
	Setup
	Model string
	// System and Prompt are sent as they are. Prompt is redacted, and never starts with a command.
	System, Prompt string
	// Omit lists the options that were refused for this model: see OptionError.
	Omit []string
}

// Omits reports whether the option must be left out.
func (c Call) Omits(option string) bool { return slices.Contains(c.Omit, option) }

// Guard is the variable that marks a process as part of a naming call.
const Guard = "EARMARK_NESTED"
