package opencode

import (
	"cmp"
	"iter"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

// memo remembers the titles seen, as hashes: opencode does not mark a name as the user's.
type memo struct {
	// Native is opencode's own title.
	Native string `json:"native,omitempty"`
	// Over says that any other title must be the user's.
	Over bool `json:"over,omitempty"`
}

func (s *store) Read(_ env.Env, ref agent.Ref, last string) (agent.Session, error) {
	session := agent.Session{Ref: ref}
	err := s.withRecord(ref, func(r record) error {
		first, err := r.firstTurn(func(turn) bool { return true })
		if err != nil {
			return err
		}
		session.Dir, session.Unattended = r.dir, r.unattended
		session.Provider, session.Model = cmp.Or(r.provider, first.provider), cmp.Or(r.model, first.model)

		m := stored.Recall[memo](last)
		switch title := r.ownTitle(); {
		case title == "":
			// Only an untitled look at a session long after its first prompt shows that the request failed.
			prompted, err := r.firstTurn(func(t turn) bool { return t.text != "" })
			if err != nil {
				return err
			}
			m.Over = m.Over || !prompted.at.IsZero() && time.Since(prompted.at) > stored.TitlePatience
		case stored.Hash(title) == m.Native || !m.Over && !first.at.IsZero() && !r.copied(first):
			session.Native, m = title, memo{Native: stored.Hash(title), Over: true}
		default:
			session.Manual, m = title, memo{Over: true}
		}
		session.Memo = stored.Memo(m)
		return nil
	})
	return session, err
}

func (s *store) Prompts(_ env.Env, ref agent.Ref) iter.Seq2[agent.Prompt, error] {
	return stored.Prompts(func(emit func(agent.Prompt) bool) error {
		return s.withRecord(ref, func(r record) error {
			titleDue := true
			return r.turns(false, func(t turn) bool {
				if t.text == "" {
					return true
				}
				p := agent.Prompt{Text: typed(t.text), At: t.at, Inherited: r.copied(t)}
				p.Titled, titleDue = titleDue && !p.Inherited, false
				return emit(p)
			})
		})
	})
}

func (r record) firstTurn(test func(turn) bool) (first turn, err error) {
	err = r.turns(false, func(t turn) bool {
		if test(t) {
			first = t
			return false
		}
		return true
	})
	return first, err
}

// copied reports whether a fork copied the turn: copies keep their times.
func (r record) copied(t turn) bool { return t.at.Before(r.created) }

// isPlaceholder reports whether a title is what a session has until opencode makes one.
func isPlaceholder(title string) bool {
	for _, prefix := range []string{"New session - ", "Child session - "} {
		if date, ok := strings.CutPrefix(title, prefix); ok {
			_, err := time.Parse(time.RFC3339, date)
			return err == nil
		}
	}
	return title == ""
}

// ownTitle returns the title, unless it is a placeholder or a parent's "… (fork #1)".
func (r record) ownTitle() string {
	title := strings.TrimSpace(r.title)
	name, closed := strings.CutSuffix(title, ")")
	if isPlaceholder(title) || closed && strings.HasSuffix(strings.TrimRight(name, "0123456789"), "(fork #") {
		return ""
	}
	return title
}

// typed gives a built-in command back in place of the canned prompt that it stands for.
func typed(text string) string {
	switch {
	case strings.HasPrefix(text, "Create or update `AGENTS.md` for this repository."),
		strings.HasPrefix(text, "Please analyze this codebase and create an AGENTS.md file"):
		return "/init"
	case strings.HasPrefix(text, "You are a code reviewer. Your job is to review code changes"):
		return "/review " + reviewInput(text)
	}
	return text
}

func reviewInput(template string) string {
	_, rest, _ := strings.Cut(template, "\nInput: ")
	input, _, _ := strings.Cut(rest, "\n\n---")
	return input
}

// newTurn starts a turn from a message of the layouts that keep its text in parts.
func newTurn(message jsonl.Record) turn {
	return turn{at: message.Time("time.created"), provider: message.Text("model.providerID"), model: message.Text("model.modelID")}
}

// add appends a part of the message, if the user typed it.
func (t *turn) add(part jsonl.Record) {
	var text string
	switch {
	case part.Get("synthetic").Bool() || part.Get("ignored").Bool():
	case part.Is("type", "text"):
		text = part.Text("text")
	case part.Is("type", "subtask") && part.Is("command", "review"):
		text = "/review " + reviewInput(part.Text("prompt"))
	case part.Is("type", "subtask"):
		text = "/" + part.Text("command") + " " + part.Text("description")
	}
	t.text = stored.Clip(t.text + "\n" + text)
}
