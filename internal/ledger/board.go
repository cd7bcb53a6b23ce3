package ledger

import (
	"time"

	"earmark/internal/agent"
	"earmark/internal/title"
)

// Board is what is remembered of one server: who sits in each pane, and which labels are ours.
type Board struct {
	// Seats are by pane id.
	Seats map[string]Seat `json:"seats,omitempty"`
	// Marks are by surface and object id.
	Marks map[string]Mark `json:"marks,omitempty"`
}

// Seat is a pane that runs an agent, or ran one.
type Seat struct {
	// Terminal follows the pane when it moves, and is new after a restart.
	Terminal string `json:"terminal"`
	// Agent is empty once the agent has left.
	Agent   string  `json:"agent,omitempty"`
	Process Process `json:"process,omitzero"`
	// Busy is whether a turn was running, kept only until the session is live.
	Busy bool `json:"busy,omitempty"`

	// Ref is the session in the pane, while that is known.
	Ref agent.Ref `json:"ref,omitzero"`
	// Borrowed stands for a session that is known only by its terminal title.
	Borrowed string `json:"borrowed,omitempty"`
	// Session is the last one that the pane held, there since Seated. It stays after the agent has Left.
	Session Key       `json:"session,omitzero"`
	Seated  time.Time `json:"seated,omitzero"`
	Left    time.Time `json:"left,omitzero"`
	// Hooked is when the agent's own hook last vouched for Ref.
	Hooked time.Time `json:"hooked,omitzero"`
	// Ended says that the hook has reported the end of Session.
	Ended bool `json:"ended,omitempty"`
	// Doubted is since when the evidence has not settled the session.
	Doubted time.Time `json:"doubted,omitzero"`
	Wait    Wait      `json:"wait,omitzero"`

	// Shown is the session's Name, told apart from its siblings'.
	Name  title.Name `json:"name,omitzero"`
	Shown title.Name `json:"shown,omitzero"`
	// Why is the reason that the pane has no session.
	Why string `json:"why,omitempty"`
}

// Process is the agent's process in a pane.
type Process struct {
	// Foreground lists the pane's foreground processes.
	Foreground []int `json:"foreground,omitempty"`
	// PID is the one among them that bears the agent's name, or 0.
	PID     int       `json:"pid,omitempty"`
	Started time.Time `json:"started,omitzero"`
	// Awaited says that a process of ours waits for this one to end.
	Awaited bool `json:"awaited,omitempty"`
}

// Wait is the time in which a pane with no name is expected to get one.
type Wait struct {
	// Eager is since when the name has been due at any moment.
	Eager time.Time `json:"eager,omitzero"`
	// Prompted says that a turn was seen to start.
	Prompted bool      `json:"prompted,omitempty"`
	Until    time.Time `json:"until"`
	// Resuming says that the server has restarted, and may bring the agent back.
	Resuming bool `json:"resuming,omitempty"`
}

// Mark is our claim on a label. It is saved before the label is written.
type Mark struct {
	// Owner is the pane whose session the label speaks for.
	Owner   string `json:"owner,omitempty"`
	Session Key    `json:"session,omitzero"`
	// Held says that we Wrote the label At some time, over Prior.
	Held  bool      `json:"held,omitempty"`
	Wrote string    `json:"wrote,omitempty"`
	Prior string    `json:"prior,omitempty"`
	At    time.Time `json:"at,omitzero"`
	// Unsure says that the write has not been seen to land.
	Unsure bool `json:"unsure,omitempty"`
	// Taken is the user's own label, which they asked us to rename.
	Taken string `json:"taken,omitempty"`
	// Returned says that Wrote is the default, or Taken, put back.
	Returned bool `json:"returned,omitempty"`
	// Recent holds our last writes, whose echoes are not the user's renames.
	Recent []string `json:"recent,omitempty"`
}
