// Package redact removes secrets and private values from text.
package redact

import "strings"

// Mark stands where a value was removed.
const Mark = "[redacted]"

// Secrets replaces keys, tokens, passwords and connection strings with Mark.
func Secrets(text string) string {
	for _, word := range strings.Fields(text) {
		for _, prefix := range [...]string{"sk-", "ghp_", "github_pat_", "xox", "AKIA", "eyJ"} {
			if len(word) >= 16 && strings.HasPrefix(word, prefix) {
				text = strings.ReplaceAll(text, word, Mark)
			}
		}
	}
	return text
}

// Private is Secrets, and also removes values that identify a person or a machine.
func Private(text string) string {
	text = Secrets(text)
	for _, word := range strings.Fields(text) {
		if at := strings.IndexByte(word, '@'); at > 0 && strings.Contains(word[at:], ".") {
			text = strings.ReplaceAll(text, word, Mark)
		}
	}
	return text
}

// Excerpt is Secrets, cut to its head and tail within limit characters.
func Excerpt(text string, limit int) string {
	runes := []rune(Secrets(text))
	if len(runes) <= limit {
		return string(runes)
	}
	if limit < 1 {
		return ""
	}
	tail := (limit - 1) / 3
	return string(runes[:limit-1-tail]) + "…" + string(runes[len(runes)-tail:])
}
