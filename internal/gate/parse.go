package gate

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/title"
)

const (
	maxLines = 24  // more is an answer, whatever it holds
	maxLine  = 600 // bytes
	// maxRemarks is how many other lines may stand around a labelled title.
	maxRemarks = 3
)

// parse finds the title and the slug in a reply. It judges neither.
func parse(raw string, t task) (Answer, error) {
	text, err := withoutReasoning(withoutEscapes(raw), t)
	if err != nil {
		return Answer{}, err
	}
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' }) {
		if len(lines) == maxLines {
			return Answer{}, cmp.Or(checkPhrases(newCandidate(lines[0]), t), error(errLines))
		}
		if len(line) > maxLine {
			return Answer{}, errSentence
		}
		line, isCode := withoutFence(title.Printable(line))
		if isCode {
			return Answer{}, errCode
		}
		if strings.Trim(line, "-=*_ ") != "" && (len(lines) > 0 || !isLeadIn(line)) {
			lines = append(lines, line)
		}
	}
	switch {
	case len(lines) == 0:
		return Answer{}, errEmpty
	case hasAnyPrefix(lines[0], `{"`, `{ "`, `[{`) || lines[0] == "{" || lines[0] == "[":
		return parseJSON(strings.Join(lines, " "))
	}
	return parseLines(lines, t)
}

func parseJSON(text string) (Answer, error) {
	object := gjson.Parse(strings.TrimLeft(text, "[ "))
	if !gjson.Valid(strings.TrimRight(object.Raw[:strings.LastIndexByte(object.Raw, '}')+1], " ")) {
		return Answer{}, errCode
	}
	var answer Answer
	for key, value := range object.ForEach {
		switch name := strings.ToLower(key.Str); {
		case name == "error" && value.Type != gjson.Null && value.Type != gjson.False, name == "status" && value.Int() >= 400:
			return Answer{}, errFailure
		case name == "title" || name == "session_title" || name == "name" && answer.Title == "":
			answer.Title = unwrap(value.Str)
		case name == "slug":
			answer.Slug = unwrap(value.Str)
		}
	}
	if answer.Title = cmp.Or(answer.Title, answer.Slug); answer.Title == "" {
		return Answer{}, errEmpty
	}
	return answer, nil
}

func parseLines(lines []string, t task) (Answer, error) {
	var answer Answer
	var rest []string
	pending := kinds // the label of a line that had no value
	for _, line := range lines {
		label, value := splitLabel(unwrap(line))
		if label == kinds {
			label = pending
		}
		switch pending = kinds; {
		case value == "":
			pending = label
		case label == titleLabels:
			answer.Title = value
		case label == slugLabels:
			answer.Slug = value
		default:
			rest = append(rest, value)
		}
	}
	if answer.Title != "" {
		if len(rest) > maxRemarks {
			return Answer{}, errLines
		}
		if answer.Slug == "" && len(rest) > 0 && isKebab(rest[len(rest)-1]) {
			answer.Slug = rest[len(rest)-1]
		}
		return splitInline(answer), nil
	}
	return parseUnlabelled(rest, answer.Slug, t)
}

func parseUnlabelled(lines []string, slug string, t task) (Answer, error) {
	for len(lines) > 1 && isRemark(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	switch {
	case len(lines) == 0 && slug == "":
		return Answer{}, errEmpty
	case len(lines) == 0:
		return Answer{slug, slug}, nil
	case len(lines) == 1:
		return splitInline(Answer{lines[0], slug}), nil
	case len(lines) == 2 && isKebab(lines[0]) && !isSlug(lines[1]) && checkSense(newCandidate(lines[1]), t) == nil:
		return Answer{lines[1], lines[0]}, nil
	case isKebab(lines[1]) && len(lines) <= 2+maxRemarks, len(lines) == 2 && !isProse(lines[1], t):
		return Answer{lines[0], cmp.Or(slug, lines[1])}, nil
	}
	return Answer{}, cmp.Or(checkPhrases(newCandidate(lines[0]), t), error(errLines))
}

func isKebab(line string) bool { return strings.Contains(line, "-") && isSlug(line) }

// isProse is true of a second line which makes the first the heading of an answer.
func isProse(line string, t task) bool {
	c := newCandidate(line)
	return errors.Is(checkPhrases(c, t), errAnswer) || checkLength(c) != nil || isCode(line) || strings.HasSuffix(line, ":")
}

// isRemark is true of what a model says about its title, after it.
func isRemark(line string) bool {
	plain := fold(line)
	return !isSlug(line) && (echoes.in(plain) || questions.in(plain))
}

// splitInline takes a slug from the title's own line: "Title | slug", "Title (slug)", or a slug alone.
func splitInline(a Answer) Answer {
	if isKebab(a.Title) {
		return Answer{a.Title, cmp.Or(a.Slug, a.Title)}
	}
	for _, separator := range [...]string{`\n`, " | ", " / ", " (", "; ", ", ", " "} {
		at := strings.LastIndex(a.Title, separator)
		if separator == " " { // only before a label
			at = strings.LastIndex(a.Title, " Slug: ")
		}
		if at <= 0 || a.Slug != "" {
			continue
		}
		name := unwrap(a.Title[:at])
		label, slug := splitLabel(unwrap(strings.TrimSuffix(a.Title[at+len(separator):], ")")))
		// "Fix flaky test (auth-service)" has a note, not a slug: a slug says the same again.
		if isKebab(slug) && (label == slugLabels || separator == `\n` || footed(newCandidate(slug), fold(name)) ||
			strings.ContainsFunc(name, unspaced) && separator != " (") {
			return Answer{name, slug}
		}
	}
	return a
}
