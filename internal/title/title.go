// Package title names a task from its prompt, offline, and fits any name to a width.
package title

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mozillazg/go-unidecode"
)

// Name is a session's name in its three forms.
type Name struct {
	Title string `json:"title"`
	Label string `json:"label"`
	Slug  string `json:"slug"`
	// Rough marks a slug that is only transliterated or a placeholder: no branch should take it.
	Rough bool `json:"rough"`
}

// Options shape a name. Widths are terminal columns.
type Options struct {
	Width, LabelWidth int
	// Style is "auto", "en" (English kebab-case) or a language tag.
	Style string
}

// Sibling is another live session.
type Sibling struct {
	Name   Name
	Prompt string
}

const fillers = " a an the to of in on at for with and or is it this that my me i we you can could please ok okay yes no hi hey hello thanks go continue 继续 你好 在吗 "

func contentWords(text string) []string {
	return slices.DeleteFunc(strings.Fields(Printable(text[:min(len(text), 2000)])), func(w string) bool {
		w = strings.ToLower(strings.TrimFunc(w, unicode.IsPunct))
		return w == "" || strings.Contains(fillers, " "+w+" ")
	})
}

func fitWords(words []string, columns int) string {
	for len(words) > 1 && Width(strings.Join(words, " ")) > columns {
		words = words[:len(words)-1]
	}
	return Fit(strings.Join(words, " "), columns)
}

// Trivial reports whether the prompt holds no task.
func Trivial(prompt string) bool {
	prompt = strings.TrimSpace(prompt)
	words := contentWords(prompt)
	return len(words) == 0 || prompt[0] == '!' || prompt[0] == '/' && len(words) == 1
}

// Offline names a prompt. It reports false exactly when the prompt is trivial.
func Offline(prompt string, o Options) (Name, bool) {
	if Trivial(prompt) {
		return Name{}, false
	}
	text := fitWords(contentWords(prompt), o.Width)
	return FromTitle(strings.ToUpper(Fit(text, 1))+text[len(Fit(text, 1)):], o), true
}

// FromTitle makes a name of an agent's or a model's title, shortened only if it does not fit.
func FromTitle(text string, o Options) Name {
	n := Manual(fitWords(strings.Fields(Printable(text)), o.Width), o)
	n.Label = fitWords(contentWords(text), o.LabelWidth)
	return n
}

// Manual makes a name of what the user typed.
func Manual(text string, _ Options) Name {
	text = Printable(text)
	n := Name{Title: text, Label: text, Slug: Slug(text), Rough: slices.Contains([]string{"zh", "ja", "ko"}, Language(text))}
	if n.Slug == "" && text != "" {
		n.Slug, n.Rough = "session", true
	}
	return n
}

// Slug turns any text into at most 40 ASCII letters, digits and dashes; "" if nothing is left.
func Slug(text string) string {
	words := strings.FieldsFunc(strings.ToLower(unidecode.Unidecode(Printable(text))), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return strings.ReplaceAll(fitWords(words, 40), " ", "-")
}

// Ticket is the first ticket id in the prompt, such as PAY-88, or "".
func Ticket(prompt string) string {
	return regexp.MustCompile(`\b[A-Z]{2,10}-\d+\b`).FindString(prompt)
}

// Distinguish returns n, changed only if another session has its title, label or slug.
func Distinguish(n Name, _ string, others []Sibling, o Options) Name {
	for i, try := 2, n; ; i++ {
		if !slices.ContainsFunc(others, func(s Sibling) bool { return s.Name.Slug == try.Slug }) {
			return try
		}
		tail := strconv.Itoa(i)
		try.Title = Fit(n.Title, o.Width-len(tail)-1) + " " + tail
		try.Label = Fit(n.Label, o.LabelWidth-len(tail)-1) + " " + tail
		try.Slug = Slug(Fit(n.Slug, 36) + " " + tail)
	}
}

// Drifted reports whether the recent prompts, oldest first, have left the topic for a new one,
// and gives the prompt to name it from.
func Drifted(topic string, recent []string) (prompt string, ok bool) {
	recent = slices.DeleteFunc(slices.Clone(recent), Trivial)
	if len(recent) < 3 {
		return "", false
	}
	recent = recent[len(recent)-3:]
	old := Keywords(topic)
	if slices.ContainsFunc(Keywords(strings.Join(recent, " ")), func(w string) bool { return slices.Contains(old, w) }) {
		return "", false
	}
	return recent[0], true
}

// Language is the tag of the text's language, or "" if it is unknown.
func Language(text string) string {
	for _, s := range []struct {
		tag   string
		table *unicode.RangeTable
	}{{"ja", unicode.Hiragana}, {"ko", unicode.Hangul}, {"zh", unicode.Han}, {"ru", unicode.Cyrillic}, {"en", unicode.Latin}} {
		if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(s.table, r) }) {
			return s.tag
		}
	}
	return ""
}

// Keywords lists the text's content words, folded and stemmed.
func Keywords(text string) []string {
	words := contentWords(strings.ToLower(text))
	for i, w := range words {
		words[i] = strings.TrimSuffix(strings.TrimFunc(w, unicode.IsPunct), "s")
	}
	return words
}
