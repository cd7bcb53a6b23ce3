// Package gate judges the titles that earmark did not make.
package gate

import (
	"errors"
	"strings"

	"earmark/internal/redact"
)

// ErrLanguage marks a title in another language than the style asks for.
var ErrLanguage = errors.New("the title is in the wrong language")

// Context is what a title is judged against.
type Context struct {
	Prompt     string // empty when the title comes from an unknown agent's terminal
	Style      string // "auto" (the prompt's language), "en" or another language tag
	Instructed bool   // the user gave instructions, so the title may stray from the prompt
}

// Answer is a title that passed, and its slug if a sound one came with it.
type Answer struct{ Title, Slug string }

// Judge takes the title out of an agent's native title or a model's whole reply, or says why there is none.
func Judge(raw string, _ Context) (Answer, error) {
	name, slug, _ := strings.Cut(strings.TrimSpace(raw), "\n")
	switch {
	case name == "":
		return Answer{}, errors.New("the reply is empty")
	case len(strings.Fields(name)) > 12:
		return Answer{}, errors.New("it is a sentence, not a title")
	case redact.Private(raw) != raw:
		return Answer{}, errors.New("it holds a secret")
	}
	return Answer{Title: strings.TrimSpace(name), Slug: strings.TrimSpace(slug)}, nil
}
