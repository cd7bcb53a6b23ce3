package pi

import (
	"iter"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

func (store) Prompts(_ env.Env, ref agent.Ref) iter.Seq2[agent.Prompt, error] {
	return stored.Prompts(func(emit func(agent.Prompt) bool) error {
		f, h, err := open(ref.Path)
		if err != nil {
			return err
		}
		defer f.Close()
		for r := range f.Forward(h.End, f.Size(), `"user"`) {
			if isPrompt(r) && !emit(Prompt(h.Record, r)) {
				break
			}
		}
		return f.Err()
	})
}

// Prompt reads a user message of the session whose header is first.
func Prompt(first, r jsonl.Record) agent.Prompt {
	return agent.Prompt{Text: typed(r), At: r.Time("timestamp"), Inherited: header{first}.inherited(r)}
}

func isPrompt(r jsonl.Record) bool { return r.Is("type", "message") && r.Is("message.role", "user") }

// typed returns a user message less the skill and the files that pi puts before it.
func typed(r jsonl.Record) string {
	message := strings.Join(stored.Texts(r.Get("message.content")), "\n")
	for _, tag := range []string{"file", "skill"} {
		for strings.HasPrefix(message, "<"+tag+` name="`) {
			// A file's own text can hold the closing tag, but seldom at the start of a line.
			end := "</" + tag + ">"
			if line, _, _ := strings.Cut(message, "\n"); !strings.Contains(line, end) {
				end = "\n" + end
			}
			_, message, _ = strings.Cut(message, end)
			message = strings.TrimSpace(message)
		}
	}
	return message
}
