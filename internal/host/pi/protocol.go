package pi

import (
	"encoding/json"

	"earmark/internal/agent"
)

// The messages between the extension and a job, one JSON object a line.
// pi/protocol.ts holds the other side of each type.

const protocolVersion = 1

// The commands. Only auto runs unasked.
const (
	auto      = "auto"
	retitle   = "retitle"
	summarize = "summarize"
)

// start is the extension's first line.
type start struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	// File may not exist yet.
	File string `json:"file"`
	// Entries are the header, prompts, names and claims, as they stand in that file.
	Entries  json.RawMessage `json:"entries"`
	Settings json.RawMessage `json:"settings"`
	Web      bool            `json:"web"`
}

// claim is earmark's record inside the session.
type claim struct {
	agent.Claim
	// Session tells a fork's own claims from those it copied.
	Session string `json:"session"`
	// Placeholder is a name that only keeps PI WEB from naming the session.
	Placeholder string `json:"placeholder,omitempty"`
	// Settled spares the session any further job.
	Settled bool `json:"settled,omitempty"`
}

// message is one line to the extension. Its type says which other fields count.
type message struct {
	Type string `json:"type"`
	// ID marks a question, and comes back with the answer.
	ID int `json:"id,omitempty"`

	// claim: record Claim, then give the session Name, if there is one.
	Claim *claim `json:"claim,omitempty"`
	Name  string `json:"name,omitempty"`

	// notice: show Text.
	Level string `json:"level,omitempty"`
	Text  string `json:"text,omitempty"`

	// done: the job has nothing more to say.
	Settled bool `json:"settled,omitempty"`

	// model: describe this model, or else the session's. complete: call it.
	Provider string         `json:"provider,omitempty"`
	Model    string         `json:"model,omitempty"`
	System   string         `json:"system,omitempty"`
	Prompt   string         `json:"prompt,omitempty"`
	Simple   bool           `json:"simple,omitempty"`
	Options  map[string]any `json:"options,omitempty"`

	// choose: let the user pick.
	Title   string   `json:"title,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

// answer is the extension's reply to a question.
type answer struct {
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  string          `json:"error"`
}
