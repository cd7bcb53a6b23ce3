// Package agent says what earmark needs to know of a coding agent. Each
// subfolder answers for one agent, and package roster lists them.
package agent

import (
	"errors"
	"time"

	"earmark/internal/env"
)

// Agent is all that is known of one coding agent.
type Agent struct {
	// Name is the agent's command, and herdr's name for it.
	Name  string
	Store Store
	// Identify tells which session a pane holds. It returns ErrNoSession while
	// the pane has none, and ErrUnsettled rather than a guess.
	Identify func(e env.Env, p Pane) (Ref, error)
	// TerminalTitle takes the session's title out of a terminal title, or returns "".
	TerminalTitle func(raw string) string
	// Resume returns the command that reopens a session.
	Resume func(s Session) []string
	// Caller returns the id of the session that ran this process as a command, or "".
	// It is set for an agent whose commands may carry the variables of another pane.
	Caller func(e env.Env) string
	// HerdrEdits is the settings file that herdr's integration changes and does not
	// put back, as a path from the folder of the integration's script. Most agents have none.
	HerdrEdits string
	// Hook is nil when the agent has no prompt hook.
	Hook *Hook
	// Engine makes a naming call through this agent.
	Engine Engine
}

// Errors on which callers act.
var (
	// ErrNoSession means that nothing is stored yet: agents write at the first prompt.
	ErrNoSession = errors.New("the agent has stored no such session")
	// ErrUnsettled means that the evidence fits no session, or several.
	ErrUnsettled = errors.New("cannot tell which session this pane holds")
)

// Pane is what a terminal multiplexer knows of a pane that runs an agent.
type Pane struct {
	// Claimed is the session that the host reports. It can be absent, stale or another pane's.
	Claimed Ref
	// Previous is the last answer of Identify for this process. Confirming it must be cheap.
	Previous Ref
	// PIDs are the pane's foreground processes, wrappers included.
	PIDs []int
	// Since is a time no later than the start of the agent's process, or zero.
	Since time.Time
	Dir   string
	// Title is the terminal title as the agent set it.
	Title string
	// Screen returns the visible text. It costs a call to the host.
	Screen func() string
}

// Hook describes an agent's prompt hook.
type Hook struct {
	// File returns the JSON file whose "hooks" object holds the user's global hooks.
	File func(e env.Env) string
	// Events are the hook events that earmark asks for.
	Events []string
	// Async says whether the agent can run the hook without holding up the turn.
	Async bool
	// Reviewed reports whether the user has let the agent run an event's nth entry
	// in File. It is nil where the agent asks for no review.
	Reviewed func(e env.Env, event string, n int) bool
	// Parse reads a payload. The error says why the event names nothing: it
	// comes from a subagent, a headless run or another agent, or is malformed.
	Parse func(e env.Env, payload []byte) (HookEvent, error)
}

// HookEvent is one call of a prompt hook.
type HookEvent struct {
	Ref Ref
	// Prompt is what the user typed. It is empty for other events and for injected text.
	Prompt string
	// Ended says that the session is over.
	Ended bool
	// Shared says that the hook ran in a daemon, whose environment is not the pane's.
	Shared bool
}
