package codex

import (
	"iter"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

// meta is a rollout's first record.
type meta struct{ jsonl.Record }

func open(path string) (*jsonl.File, meta, error) {
	f, first, err := stored.Open(path, "Codex", func(first jsonl.Record) bool { return first.Is("type", "session_meta") })
	return f, meta{first}, err
}

func readMeta(path string) (meta, error) {
	f, m, err := open(path)
	if err == nil {
		f.Close()
	}
	return m, err
}

func (m meta) isSubagent() bool {
	return m.Is("payload.thread_source", "subagent") || m.Get("payload.source.subagent").Exists()
}

func (m meta) isHeadless() bool {
	return m.Is("payload.source", "exec") || m.Is("payload.source", "mcp")
}

// inOwnProcess reports that the TUI runs the session itself, not through the shared daemon.
func (m meta) inOwnProcess() bool { return m.Is("payload.source", "cli") }

// input is a prompt or a goal, as Codex stored it.
type input struct {
	text string
	at   time.Time
	// began is when its turn started. Codex cannot title a prompt sooner.
	began time.Time
	goal  bool
}

// messageWords are found in the records of a typed prompt, as now and as once written.
func messageWords() []string { return []string{`"UserMessage"`, `"user_message"`} }

// message returns the typed prompt in a record, or "".
func message(r jsonl.Record) string {
	switch {
	case !r.Is("type", "event_msg"):
		return ""
	case r.Is("payload.type", "user_message"):
		return r.Text("payload.message")
	case r.Is("payload.type", "item_completed") && r.Is("payload.item.type", "UserMessage"):
		return strings.Join(stored.Texts(r.Get("payload.item.content")), "\n")
	}
	return ""
}

// inputs yields what the user gave a session, up to an offset. A turn that is
// still waiting for its prompt to be written comes last, with no text.
func inputs(f *jsonl.File, m meta, to int64) iter.Seq[input] {
	return func(yield func(input) bool) {
		var (
			began      time.Time
			goal, kind string
		)
		for r := range f.Forward(m.End, to, append(messageWords(), `"task_`, `"thread_goal_updated"`)...) {
			in := input{text: message(r), at: r.Time("timestamp"), began: began}
			switch event := r.Text("payload.type"); {
			case event == "task_started":
				began = in.at
			case event == "task_complete":
				began = time.Time{}
			case event == "thread_goal_updated" && !r.Is("payload.goal.objective", goal):
				goal = r.Text("payload.goal.objective")
				in.text, in.goal = goal, true
			case in.text != "" && kind == "":
				kind = event
			case event != kind: // The same prompt, written both ways.
				continue
			}
			if in.text != "" && !yield(in) {
				return
			}
		}
		if !began.IsZero() {
			yield(input{began: began})
		}
	}
}

// typed gives /init back in place of the canned prompt that it stands for.
func typed(prompt string) string {
	if strings.HasPrefix(prompt, "Generate a file named AGENTS.md that serves as") {
		return "/init"
	}
	return prompt
}

func (s *store) Prompts(e env.Env, ref agent.Ref) iter.Seq2[agent.Prompt, error] {
	return stored.Prompts(func(emit func(agent.Prompt) bool) error {
		f, m, err := open(ref.Path)
		if err != nil {
			return err
		}
		defer f.Close()
		if m.isSubagent() {
			return nil
		}
		names, err := s.names(e, ref.ID)
		if err != nil {
			return err
		}

		titleDue := !m.isHeadless()
		for in := range inputs(f, m, f.Size()) {
			p := agent.Prompt{Text: typed(in.text), At: in.at}
			if titleDue && !in.goal {
				p.Titled, titleDue = len(names) == 0 || in.titledBy(names[0]), false
			}
			if !emit(p) {
				break
			}
		}
		return f.Err()
	})
}

// titledBy reports whether a session's first name came when Codex would have titled this prompt.
func (in input) titledBy(n naming) bool {
	began := in.began
	if began.IsZero() {
		began = in.at
	}
	return !began.IsZero() && (n.at.IsZero() || !n.at.Before(began) && n.at.Sub(began) < stored.TitlePatience)
}
