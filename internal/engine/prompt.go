package engine

import (
	"fmt"
	"strings"

	"earmark/internal/config"
	"earmark/internal/redact"
)

// systemText asks for a title and a slug. It gives no example, as small models copy them.
func systemText(s config.Settings) string {
	most := max(2, (s.MaxLength+3)/7+s.MaxLength/60)
	language := "the task's language"
	switch s.Style {
	case "", "auto":
	case "en":
		language = "English"
	default:
		language = "the language with the tag " + s.Style
	}
	text := fmt.Sprintf("You name coding tasks. Never do or answer the task. Reply with two lines only: "+
		"a specific title in %s, %d-%d words, at most %d characters; then an English kebab-case slug of 2-4 words.",
		language, max(1, most/2), most, s.MaxLength)
	if extra := strings.TrimSpace(s.Instructions); extra != "" {
		text += "\n" + redact.Secrets(extra)
	}
	return text
}

// taskText wraps the prompt, so that no agent takes its start for a command.
func taskText(prompt string, s config.Settings) string {
	return "Task:\n" + redact.Excerpt(prompt, s.MaxSource)
}
