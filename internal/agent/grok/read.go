package grok

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
	"earmark/internal/env"
)

// fallbackWords is how many words of the prompt Grok stores as the title when its request fails.
const fallbackWords = 10

// summary is a session's summary.json.
type summary struct{ jsonl.Record }

func readSummary(dir string) (summary, error) {
	r, err := stored.ReadJSON(filepath.Join(dir, summaryFile))
	switch {
	case errors.Is(err, agent.ErrNoSession) && disk.Exists(filepath.Join(dir, updatesFile)):
		return summary{}, nil
	case errors.Is(err, agent.ErrNoSession) && disk.Exists(dir):
		return summary{}, fmt.Errorf("%s holds no Grok session: %w", dir, agent.ErrNoSession)
	case err == nil && !r.Get("info").IsObject():
		return summary{}, fmt.Errorf("%s is not a Grok session", dir)
	}
	return summary{r}, err
}

func (s summary) manual() string {
	if !s.Get("title_is_manual").Bool() {
		return ""
	}
	return strings.TrimSpace(s.Text("generated_title"))
}

func (s summary) generated() string {
	if s.Get("title_is_manual").Bool() {
		return strings.TrimSpace(s.Text("session_summary"))
	}
	return strings.TrimSpace(cmp.Or(s.Text("generated_title"), s.Text("session_summary")))
}

func (s summary) isFork() bool { return s.Get("forked_at").Exists() || s.Is("session_kind", "fork") }

func (s summary) unattended() bool {
	return s.Is("session_kind", "headless") || strings.HasPrefix(s.Text("session_kind"), "subagent")
}

// memo holds hashes of titles, never their text.
type memo struct {
	// Seen says that a fork's name has been compared with its parent's; Inherited is the name if they agreed.
	Seen      bool   `json:"seen,omitempty"`
	Inherited string `json:"inherited,omitempty"`
	// Genuine is a title that is known not to be the prompt's first words.
	Genuine string `json:"genuine,omitempty"`
}

func (store) Read(e env.Env, ref agent.Ref, last string) (agent.Session, error) {
	sum, err := readSummary(ref.Path)
	if err != nil {
		return agent.Session{}, err
	}
	s := agent.Session{Ref: ref, Dir: sum.Text("info.cwd"), Unattended: sum.unattended(), Manual: sum.manual(), Model: sum.Text("current_model_id")}
	m := stored.Recall[memo](last)

	if native := sum.generated(); sum.isFork() {
		if !m.Seen && s.Manual != "" && !parentLacks(e, ref, sum) {
			m.Inherited = stored.Hash(s.Manual)
		}
		if m.Seen = true; stored.Hash(s.Manual) == m.Inherited {
			s.Manual = ""
		}
	} else if native != "" && (stored.Hash(native) == m.Genuine || !opensWith(ref.Path, native)) {
		s.Native, m.Genuine = native, stored.Hash(native)
	}
	s.Memo = stored.Memo(m)
	return s, nil
}

// parentLacks reports that a fork's parent is at hand and has another name.
func parentLacks(e env.Env, fork agent.Ref, sum summary) bool {
	id := sum.Text("parent_session_id")
	if stored.CheckID(id) != nil {
		return false
	}
	ref, _ := store{}.Locate(e, agent.Ref{ID: id, Path: filepath.Join(filepath.Dir(fork.Path), id)})
	parent, err := readSummary(ref.Path)
	return ref.Path != "" && err == nil && parent.manual() != sum.manual()
}

// opensWith reports whether a title is only the first words of the session's first input.
func opensWith(dir, title string) bool {
	found := false
	_ = eachInput(dir, func(first jsonl.Record) bool {
		found = isFallback(title, first.Text(textPath))
		return false
	})
	return found
}

func isFallback(title, prompt string) bool {
	words := make([]string, 0, fallbackWords)
	for word := range strings.FieldsSeq(prompt) {
		if words = append(words, word); len(words) == fallbackWords {
			break
		}
	}
	return slices.Equal(words, strings.Fields(title))
}
