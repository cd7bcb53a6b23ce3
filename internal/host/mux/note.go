package mux

import (
	"fmt"

	"earmark/internal/agent"
	"earmark/internal/ledger"
)

// Kind is what a note tells.
type Kind int

// The kinds of note. Each leads to a whole pass.
const (
	// Hint tells nothing more.
	Hint Kind = iota
	// Stirred: the agent in Pane appeared, or changed its status.
	Stirred
	// Started: the agent in Pane began a turn.
	Started
	// Hooked: the agent's own hook ran, for Hook.
	Hooked
	// Renamed: someone, perhaps we, gave the label Surface/ID the text Label.
	Renamed
	// Restarted: the server is back, with the labels it last saved.
	Restarted
	// Wanted: the user asked for names, for sessions from before the install too.
	Wanted
	// Forced: the user asked for Session's name, even over their own labels.
	Forced
	// Undone: the user asked for the labels as they were before Session.
	Undone
)

// Note is what an event tells beyond "look again".
type Note struct {
	Kind    Kind       `json:"kind"`
	Pane    string     `json:"pane,omitempty"`
	Session ledger.Key `json:"session,omitzero"`

	Hook agent.HookEvent `json:"hook,omitzero"`
	// Terminal is the one that the hook's agent runs on, or 0 if that is unknown.
	Terminal int `json:"terminal,omitempty"`

	Surface string `json:"surface,omitempty"`
	ID      string `json:"id,omitempty"`
	Label   string `json:"label,omitempty"`
}

// subject is the same for notes of which only the last matters.
func (n Note) subject() string {
	return fmt.Sprint(n.Kind, n.Pane, n.Session, n.Hook.Prompt != "", n.Hook.Ended, n.Surface, n.ID, n.Label)
}

type notes []Note

// find returns the last note of a kind that match accepts.
func (ns notes) find(kind Kind, match func(Note) bool) (found Note, ok bool) {
	for _, n := range ns {
		if n.Kind == kind && match(n) {
			found, ok = n, true
		}
	}
	return found, ok
}

func (ns notes) onPane(kind Kind, pane string) bool {
	_, ok := ns.find(kind, func(n Note) bool { return n.Pane == pane })
	return ok
}

func (ns notes) onSession(kind Kind, session ledger.Key) bool {
	_, ok := ns.find(kind, func(n Note) bool { return n.Session == session })
	return ok
}
