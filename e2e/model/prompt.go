package model

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// Done is the default answer to a turn.
const Done = "Finished that."

// TitleFor is the default title for a prompt: its first five words, or ten characters where words
// are not spaced, without articles and politeness.
func TitleFor(prompt string) string {
	var words []string
	for word := range strings.FieldsSeq(prompt) {
		word = strings.TrimFunc(word, unicode.IsPunct)
		if word != "" && !slices.Contains([]string{"a", "an", "the", "please"}, strings.ToLower(word)) {
			words = append(words, word)
		}
	}
	if len(words) == 0 {
		return "New session"
	}
	title := []rune(strings.Join(words[:min(len(words), 5)], " "))
	if unicode.Is(unicode.Han, title[0]) {
		title = title[:min(len(title), 10)]
	}
	title[0] = unicode.ToUpper(title[0])
	return string(title)
}

func (r Request) defaultText() string {
	switch r.Kind {
	case Title, Naming:
		return TitleFor(r.Prompt)
	default:
		return Done
	}
}

func (r Request) prompt() string {
	for _, message := range slices.Backward(r.messages()) {
		if text := userText(message); text != "" {
			return unwrap(text)
		}
	}
	return ""
}

// userText is the last text in a user's message that is not the agent's own reminder.
func userText(message gjson.Result) string {
	if message.Type == gjson.String {
		return message.Str
	}
	if message.Get("role").Str != "user" {
		return ""
	}
	for _, part := range slices.Backward(message.Get("content").Array()) {
		text := strings.TrimSpace(part.Str + part.Get("text").Str)
		if text != "" && !strings.HasPrefix(text, "<system-reminder>") {
			return text
		}
	}
	return ""
}

// unwrap takes the prompt out of the wording that the agents and earmark put around it.
func unwrap(text string) string {
	for _, wrapper := range [][2]string{
		{"<session>", "</session>"},
		{"<user_query>", "</user_query>"},
		{"<message>", "</message>"},
		{"User prompt:\n", ""},
		{"Task:\n", ""},
	} {
		if start := strings.LastIndex(text, wrapper[0]); start >= 0 {
			text = text[start+len(wrapper[0]):]
			if end := strings.LastIndex(text, wrapper[1]); end >= 0 {
				text = text[:end]
			}
		}
	}
	return strings.TrimSpace(text)
}
