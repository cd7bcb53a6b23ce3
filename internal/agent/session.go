package agent

import (
	"iter"
	"time"

	"earmark/internal/env"
)

// Ref points at a session. ID or Path is enough for Store.Locate.
type Ref struct {
	ID string `json:"id,omitempty"`
	// Path is the transcript, session folder or database.
	Path string `json:"path,omitempty"`
	// Proof is Identify's own note of the evidence, for Pane.Previous. It is no
	// part of a session's identity: compare IDs.
	Proof string `json:"proof,omitempty"`
}

// Store reads an agent's saved sessions. It never writes.
type Store interface {
	// Locate fills in both fields of ref, without walking the tree. With
	// ErrNoSession it still returns the ID, if ref gives it away.
	Locate(e env.Env, ref Ref) (Ref, error)
	// Stamp changes whenever Read or Prompts could give another answer for a
	// located session. It only stats files, so that it can be polled.
	Stamp(e env.Env, ref Ref) string
	// Read returns a located session's titles and facts. Given the Memo of an
	// earlier result, it reads only what has been added since.
	Read(e env.Env, ref Ref, memo string) (Session, error)
	// Prompts yields what the user typed, oldest first, without injected text,
	// and reads no further than the caller goes. An error ends it.
	Prompts(e env.Env, ref Ref) iter.Seq2[Prompt, error]
	// List yields every stored session, opening no transcript.
	List(e env.Env) iter.Seq2[Entry, error]
}

// Session is what a store tells of a session, prompts aside.
type Session struct {
	Ref Ref
	// Dir is the folder that the session works in.
	Dir string
	// Unattended is set for headless runs and subagents, which are not named.
	Unattended bool
	// Native is the title that the agent made for this session; never a
	// placeholder or a title inherited from a parent.
	Native string
	// Manual is the name that the user, or another program, gave this session.
	Manual string
	// Provider and Model are what the session runs on, where the store tells.
	Provider, Model string
	// Claim is set when earmark runs inside the agent, and names the session there.
	Claim *Claim
	// Memo is the store's own note for the next Read. It holds no prompt and no secret.
	Memo string
}

// Claim is the record that earmark's extension keeps inside a session.
type Claim struct {
	// Title is empty while the extension has not named the session yet.
	Title string `json:"title,omitempty"`
	Label string `json:"label,omitempty"`
	Slug  string `json:"slug,omitempty"`
	Rough bool   `json:"rough,omitempty"`
	Rung  string `json:"rung,omitempty"`
	Final bool   `json:"final,omitempty"`
}

// Prompt is one message that the user typed.
type Prompt struct {
	// Text keeps only the head and the tail of a very long prompt.
	Text string
	// At is zero where the store does not tell.
	At time.Time
	// Inherited marks a prompt that a fork copied from its parent.
	Inherited bool
	// Titled says that Session.Native is, or is about to be, made from this prompt.
	Titled bool
}

// Entry is a session as a listing finds it.
type Entry struct {
	Ref     Ref
	Updated time.Time
	// Stamp changes when this session does.
	Stamp string
}
