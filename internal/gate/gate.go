// Package gate judges the titles that earmark did not make: an agent's own, a terminal's, or a
// model's reply. It strips the wrapping around a title, and rejects what is no title rather than cut it.
package gate

import (
	"errors"
	"fmt"
	"strings"

	"earmark/internal/title"
)

// Context is what a title is judged against.
type Context struct {
	// Prompt is empty for the terminal title of an agent whose sessions cannot be read.
	// Given before redaction, it also lets the gate recognise its secrets in the title.
	Prompt string
	// Style is "auto" (the prompt's language), "en" or another language tag.
	Style string
	// Instructed says that the user gave instructions, so the title may stray from the prompt.
	Instructed bool
}

// Answer is a title that passed, and its slug if a sound one came with it.
type Answer struct{ Title, Slug string }

// ErrLanguage marks a title in another language than the style asks for.
var ErrLanguage = errors.New("the title is in the wrong language")

// reason says why there is no title. None quotes the text, which may hold a secret.
type reason string

func (r reason) Error() string { return string(r) }

const (
	errEmpty       reason = "there is no title in it"
	errHuge        reason = "it is far too long for a title"
	errUnfinished  reason = "the model stopped in the middle of its reasoning"
	errReasoning   reason = "it is the model's reasoning, not a title"
	errRefusal     reason = "it is a refusal or an apology, not a title"
	errAnswer      reason = "it answers the prompt instead of naming it"
	errQuestion    reason = "it is a question back, not a title"
	errEcho        reason = "it repeats the request for a title"
	errFailure     reason = "it is an error message, not a title"
	errStatus      reason = "it is status text, not a title"
	errPlaceholder reason = "it is a placeholder that names no task"
	errProgram     reason = "it names a program, a folder or a machine, not a task"
	errRepetition  reason = "it repeats itself"
	errSentence    reason = "it is a sentence, not a title"
	errLines       reason = "it is several lines of text, not a title"
	errCode        reason = "it is code or markup, not a title"
	errCutPrompt   reason = "it is only the start of the prompt"
	errFooting     reason = "it shares no word with the prompt"
	errSecret      reason = "it holds a secret or a private value"
	errAddress     reason = "it holds a URL or an absolute path"
)

// maxReply leaves room for a reasoning block before the title.
const maxReply = 256 << 10

// Judge takes the title out of raw, or says in plain words why there is none.
// A junk or leaking slug is dropped, and its title stays.
func Judge(raw string, c Context) (Answer, error) {
	if len(raw) > maxReply {
		return Answer{}, errHuge
	}
	t := newTask(c)
	answer, err := parse(raw, t)
	if err != nil {
		return Answer{}, err
	}
	if c.Prompt == "" {
		answer.Title = withoutChrome(answer.Title)
	}
	name := newCandidate(answer.Title)
	for _, check := range [...]func(candidate, task) error{checkSense, checkLeaks, checkTerminal, checkLanguage, checkFooting} {
		if err := check(name, t); err != nil {
			return Answer{}, err
		}
	}
	// A small model copies the label that stands before the prompt.
	return Answer{Title: trimStop(strings.TrimPrefix(name.text, "Task: ")), Slug: soundSlug(answer.Slug, name, t)}, nil
}

func wrongLanguage(want string) error {
	return fmt.Errorf("%w: the style asks for %s", ErrLanguage, want)
}

// soundSlug returns slug in its proper form, or "" if it is junk.
func soundSlug(slug string, name candidate, t task) string {
	const mostWords = 8
	words := strings.FieldsFunc(strings.ToLower(trimStop(slug)), func(r rune) bool { return strings.ContainsRune(" _-.", r) })
	kebab := strings.Join(words, "-")
	// Words with capitals and spaces are a second title or a remark.
	if !isSlug(kebab) || len(words) > mostWords || strings.Contains(slug, " ") && slug != strings.ToLower(slug) {
		return ""
	}
	c := newCandidate(kebab)
	if checkSense(c, t) != nil || checkLeaks(c, t) != nil || checkLeaks(newCandidate(slug), t) != nil {
		return ""
	}
	if !t.instructed && t.language == "en" && !footed(c, t.lower+" "+name.plain) {
		return ""
	}
	return title.Slug(kebab)
}
