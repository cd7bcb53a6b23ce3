package ledger

import (
	"slices"
	"time"

	"earmark/internal/agent"
	"earmark/internal/title"
)

// The rungs that need no model. A model's rung is its engine's name.
const (
	Manual = "manual"
	Local  = "local"
	Native = "native"
)

// Record is all that is remembered of one session.
type Record struct {
	Agent string    `json:"agent"`
	Ref   agent.Ref `json:"ref"`

	Name title.Name `json:"name"`
	Rung string     `json:"rung,omitempty"`
	// Final says that no better name is being sought.
	Final bool `json:"final,omitempty"`
	// Undone says that the user wants this session left alone.
	Undone bool `json:"undone,omitempty"`
	// Live says that the user prompted since the install, or asked for a name.
	Live bool `json:"live,omitempty"`

	// Prompt is a redacted excerpt of the text that the name is made from.
	Prompt string `json:"prompt,omitempty"`
	// Turn counts the prompts up to that one. It is 0 until the store has it.
	Turn   int    `json:"turn,omitempty"`
	Ticket string `json:"ticket,omitempty"`
	Climb  Climb  `json:"climb,omitzero"`
	Seen   Seen   `json:"seen,omitzero"`

	// Sent is the exact text of the last model call.
	Sent   string `json:"sent,omitempty"`
	Steps  []Step `json:"steps,omitempty"`
	Branch Branch `json:"branch,omitzero"`
	// Server and Surfaces say where the name was last shown, or why not.
	Server   Server            `json:"server,omitzero"`
	Surfaces map[string]string `json:"surfaces,omitempty"`
}

// Climb is the progress from one prompt to its final name.
type Climb struct {
	Began time.Time `json:"began,omitzero"`
	// Stage counts the stages of the ladder that gave no name.
	Stage int `json:"stage,omitempty"`
	// Titled says that the agent makes its own title from this prompt.
	Titled bool `json:"titled,omitempty"`
	// Native is that title once it has passed the gate, and Unfit the reason that it has not.
	Native string `json:"native,omitempty"`
	Unfit  string `json:"unfit,omitempty"`
	// Asked says that the user asked for this name.
	Asked bool `json:"asked,omitempty"`
	// Held says that the name on show is an earlier one, kept until the final one is ready.
	Held bool `json:"held,omitempty"`
	// Calls counts the model jobs begun and not finished.
	Calls     int  `json:"calls,omitempty"`
	SlugTried bool `json:"slug_tried,omitempty"`
}

// Seen is the session as its store last showed it.
type Seen struct {
	At         time.Time `json:"at,omitzero"`
	Stamp      string    `json:"stamp,omitempty"`
	Memo       string    `json:"memo,omitempty"`
	Dir        string    `json:"dir,omitempty"`
	Unattended bool      `json:"unattended,omitempty"`
	Manual     string    `json:"manual,omitempty"`
	// Claim is the record of earmark's extension inside the agent, if Claimed.
	Claim   agent.Claim `json:"claim,omitzero"`
	Claimed bool        `json:"claimed,omitempty"`
}

// Step is one decision, as `earmark why` shows it.
type Step struct {
	At      time.Time     `json:"at"`
	Rung    string        `json:"rung"`
	Took    time.Duration `json:"took,omitempty"`
	Verdict string        `json:"verdict"`
}

// Branch is the one rename of a worktree's branch. It is recorded before it is
// made, so that a job that was killed in between can be finished or undone.
type Branch struct {
	Dir  string `json:"dir,omitempty"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	Slug string `json:"slug,omitempty"`
	Done bool   `json:"done,omitempty"`
	// Failures counts the attempts that git refused.
	Failures int `json:"failures,omitempty"`
	// Kept is the reason why the branch keeps its name for good.
	Kept string `json:"kept,omitempty"`
}

// Server is a running terminal multiplexer.
type Server struct {
	Kind   string `json:"kind"`
	Socket string `json:"socket"`
}

const maxSteps = 32

// Note adds a step, unless it repeats the last one.
func (r *Record) Note(step Step) {
	if n := len(r.Steps); n > 0 && r.Steps[n-1].Rung == step.Rung && r.Steps[n-1].Verdict == step.Verdict {
		return
	}
	step.At = step.At.UTC()
	r.Steps = append(slices.Clip(r.Steps[max(0, len(r.Steps)+1-maxSteps):]), step)
}
