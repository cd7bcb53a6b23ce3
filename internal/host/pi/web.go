package pi

import (
	"strings"
	"unicode"
)

// webPlaceholder holds a session's name in PI WEB until a prompt has a task in it.
const webPlaceholder = "New session"

// isWebFallback reports whether name is what PI WEB makes of a first prompt when
// its own model call fails, which it can do before earmark has answered.
func isWebFallback(name, prompt string) bool {
	const maxWords, maxLength = 6, 60
	words := strings.FieldsFunc(prompt, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`*_#[](){}<>", r) })
	text := []rune(strings.TrimRight(strings.TrimLeft(strings.Join(words[:min(len(words), maxWords)], " "), `"'`), `"'.`))
	return name == strings.TrimSpace(string(text[:min(len(text), maxLength)]))
}

// isWebForkName reports whether name has the form "Parent — Fork 2", as PI WEB names forks and copies.
func isWebForkName(name string) bool {
	stem := strings.TrimRight(name, "0123456789")
	return stem != name && (strings.HasSuffix(stem, " — Fork ") || strings.HasSuffix(stem, " — Copy "))
}
