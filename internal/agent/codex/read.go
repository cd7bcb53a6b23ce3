package codex

import (
	"cmp"
	"slices"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

const (
	// headLimit is how far into a rollout its first prompt is looked for.
	headLimit = 4 << 20
	// modelWithin is how far from its end the model is.
	modelWithin = 2 << 20
)

// memo is what Read has learnt of a rollout up to Offset.
type memo struct {
	Offset int64 `json:"at"`
	// Began is when the turn of the first prompt started, once that prompt is written.
	Began time.Time `json:"began,omitzero"`
	Model string    `json:"model,omitempty"`
}

func (s *store) Read(e env.Env, ref agent.Ref, last string) (agent.Session, error) {
	f, head, err := open(ref.Path)
	if err != nil {
		return agent.Session{}, err
	}
	defer f.Close()

	m := stored.Recall[memo](last)
	if m.Offset > f.Size() {
		m = memo{}
	}
	first := input{began: m.Began}
	if m.Began.IsZero() {
		if first = firstPrompt(f, head); first.text != "" {
			m.Began = cmp.Or(first.began, first.at)
		}
	}
	for r := range f.Backward(max(m.Offset, f.Size()-modelWithin), f.Size(), `"turn_context"`) {
		if r.Is("type", "turn_context") {
			m.Model = r.Text("payload.model")
			break
		}
	}
	m.Offset = f.Complete()

	session := agent.Session{
		Ref:        ref,
		Dir:        head.Text("payload.cwd"),
		Unattended: head.isSubagent() || head.isHeadless(),
		Provider:   head.Text("payload.model_provider"),
		Model:      cmp.Or(m.Model, head.Text("payload.base_instructions.provenance.model")),
		Memo:       stored.Memo(m),
	}
	names, err := s.names(e, ref.ID)
	if len(names) == 0 {
		return session, cmp.Or(err, f.Err())
	}
	// Nothing marks a name as the user's: it is, unless it is the first and Codex had cause to give it.
	switch original := names[0]; {
	case s.inherited(e, head, original):
	case first.titledBy(original):
		session.Native = original.name
	default:
		session.Manual = original.name
	}
	if slices.ContainsFunc(names, func(n naming) bool { return n.name != names[0].name }) {
		session.Manual = current(names)
	}
	return session, cmp.Or(err, f.Err())
}

// firstPrompt returns the input that Codex titles. It passes over goals.
func firstPrompt(f *jsonl.File, head meta) input {
	for in := range inputs(f, head, headLimit) {
		if !in.goal {
			return in
		}
	}
	return input{}
}

// inherited reports whether a fork's first name was once its parent's.
func (s *store) inherited(e env.Env, head meta, original naming) bool {
	parent := head.Text("payload.forked_from_id")
	if parent == "" {
		return false
	}
	names, _ := s.names(e, parent)
	if len(names) == 0 { // The parent had no name, or has been deleted.
		return original.at.Sub(head.Time("timestamp")) < time.Second
	}
	return slices.ContainsFunc(names, func(n naming) bool { return n.name == original.name })
}
