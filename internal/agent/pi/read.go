package pi

import (
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

const (
	// headLimit is how much of the start of a transcript is read when its middle is too long to be.
	headLimit = 4 << 20
	// maxClaimed bounds the names that a memo remembers as ours.
	maxClaimed = 32
)

// memo is what Read has learnt up to Offset. It holds no title's text.
type memo struct {
	Offset int64 `json:"at"`
	// Name is the offset of the last name, and Claim that of the session's own last claim, or 0.
	Name  int64 `json:"name,omitempty"`
	Claim int64 `json:"claim,omitempty"`
	// Claimed holds the hashes of the names that earmark set or found as placeholders.
	Claimed  []string `json:"claimed,omitempty"`
	Provider string   `json:"provider,omitempty"`
	Model    string   `json:"model,omitempty"`
}

func (store) Read(_ env.Env, ref agent.Ref, last string) (agent.Session, error) {
	f, h, err := open(ref.Path)
	if err != nil {
		return agent.Session{}, err
	}
	defer f.Close()

	m := stored.Recall[memo](last)
	if m.Offset > f.Size() {
		m = memo{}
	}
	if tail := f.Size() - stored.SearchLimit; m.Offset == 0 && tail > headLimit {
		m.read(f, h, headLimit)
		m.Offset = tail
	}
	m.read(f, h, f.Size())
	m.Offset = f.Complete()

	s := agent.Session{Ref: ref, Dir: h.Text("cwd"), Provider: m.Provider, Model: m.Model, Memo: stored.Memo(m)}
	if m.Claim > 0 {
		claim := stored.Recall[agent.Claim](f.At(m.Claim).Get("data").Raw)
		s.Claim = &claim
	}
	if m.Name > 0 {
		// The extension knows the user's name even where a fork copied it, or it repeats one of ours.
		vouched := s.Claim != nil && s.Claim.Rung == "manual" && s.Claim.Title == ""
		if r := f.At(m.Name); vouched || !h.inherited(r) && !slices.Contains(m.Claimed, nameHash(r.Text("name"))) {
			s.Manual = strings.TrimSpace(r.Text("name"))
		}
	}
	return s, f.Err()
}

func (m *memo) read(f *jsonl.File, h header, to int64) {
	for r := range f.Forward(m.Offset, to, `"session_info"`, `"earmark"`, `"modelId"`) {
		switch r.Text("type") {
		case "model_change":
			m.Provider, m.Model = r.Text("provider"), r.Text("modelId")
		case "session_info":
			m.Name = r.Start
		case "custom":
			if r.Is("customType", "earmark") && !h.inherited(r) {
				m.Claim = r.Start
				m.claim(r.Text("data.title"))
				m.claim(r.Text("data.placeholder"))
			}
		}
	}
}

func (m *memo) claim(name string) {
	if hash := nameHash(name); hash != "" && !slices.Contains(m.Claimed, hash) {
		m.Claimed = append(m.Claimed[max(0, len(m.Claimed)+1-maxClaimed):], hash)
	}
}

func nameHash(name string) string { return stored.Hash(strings.TrimSpace(name)) }
