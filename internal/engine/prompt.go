package engine

import (
	"cmp"
	"fmt"
	"strings"

	"earmark/internal/config"
	"earmark/internal/redact"
	"earmark/internal/title"
)

// systemText asks for a title and a slug. It gives no example, as small models copy them.
func systemText(s config.Settings, prompt string) string {
	tag, language := s.Style, languageName(s.Style)
	if cmp.Or(tag, "auto") == "auto" {
		tag, language = title.Language(redact.Excerpt(prompt, s.MaxSource)), "the task's language"
	}
	characters := s.MaxLength
	if base, _, _ := strings.Cut(tag, "-"); base == "zh" || base == "ja" || base == "ko" {
		characters /= 2 // each takes two columns
	}
	words := min(max(2, s.MaxLength*10/64), 16)
	text := fmt.Sprintf("You name coding tasks. Never do or answer the task. Reply with two lines only: "+
		"a specific title in %s, %d-%d words, at most %d characters; then an English kebab-case slug of 2-4 words.",
		language, words/2, words, characters)
	if extra := strings.TrimSpace(s.Instructions); extra != "" {
		text += "\n" + redact.Secrets(extra)
	}
	return text
}

// taskText wraps the prompt, so that no agent takes its start for a command.
func taskText(s config.Settings, prompt string) string {
	return "Task:\n" + redact.Excerpt(prompt, s.MaxSource)
}

// languageName spells a tag out, since small models do not know tags.
func languageName(tag string) string {
	const names = " ar:Arabic cs:Czech de:German en:English es:Spanish fr:French he:Hebrew hi:Hindi id:Indonesian it:Italian" +
		" ja:Japanese ko:Korean nl:Dutch pl:Polish pt:Portuguese ru:Russian sv:Swedish th:Thai tr:Turkish uk:Ukrainian vi:Vietnamese zh:Chinese "
	base, _, regional := strings.Cut(tag, "-")
	_, rest, known := strings.Cut(names, " "+base+":")
	name, _, _ := strings.Cut(rest, " ")
	switch {
	case !known:
		return "the language with the tag " + tag
	case regional:
		return name + " (" + tag + ")"
	}
	return name
}
