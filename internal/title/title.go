// Package title names a task from its prompt, offline, and fits any name to a width.
//
// Its parts are lexicon (what is known of words), prose (reading a prompt), source (laying it out for the network),
// network (weighing its words) and phrase (wording the task).
package title

import (
	"cmp"
	"slices"
	"strings"

	"earmark/internal/title/lexicon"
	"earmark/internal/title/phrase"
	"earmark/internal/title/prose"
)

const (
	// longestTitle bounds, in bytes, how much of another's title is read.
	longestTitle = 1024
	// widestManualLabel is the width past which even a typed name is shortened for a tab.
	widestManualLabel = 48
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

// Trivial reports whether the prompt holds no task.
func Trivial(prompt string) bool { return !phrase.HasTask(prose.Read(prompt)) }

// Offline names a prompt. It reports false exactly when the prompt is trivial.
func Offline(prompt string, o Options) (Name, bool) {
	d := prose.Read(prompt)
	task, ok := phrase.Task(d)
	if !ok {
		return Name{}, false
	}
	return styled(shortened(task, o), d, o), true
}

// FromTitle makes a name of an agent's or a model's title, which is shortened only if it does not fit.
func FromTitle(text string, o Options) Name {
	text = Printable(text[:min(len(text), longestTitle)])
	words, kebab := text, isKebab(text)
	if kebab {
		words = strings.ReplaceAll(text, "-", " ")
	}
	d, n := prose.Title(words), Name{Title: text, Label: text}
	switch {
	case Width(text) > o.Width:
		n = shortened(phrase.Of(d), o)
		n.Title = cmp.Or(n.Title, Fit(text, o.Width))
	case Width(text) > o.LabelWidth:
		n.Label = phrase.Of(d).Label(o.LabelWidth)
	}
	n = styled(n, d, o)
	if kebab {
		return inKebabCase(n, o)
	}
	return n
}

// Manual makes a name of what the user typed, and keeps it as typed.
func Manual(text string, o Options) Name {
	n := Name{Title: Printable(text)}
	n.Label = n.Title
	if Width(n.Title) > max(widestManualLabel, o.LabelWidth) {
		n.Label = FromTitle(n.Title, o).Label
	}
	n.Slug, n.Rough = slugOf(n.Title)
	return n
}

func shortened(whole phrase.Phrase, o Options) Name {
	text, kept := whole.Title(o.Width)
	if Width(text) <= o.LabelWidth {
		return Name{Title: text, Label: text}
	}
	return Name{Title: text, Label: kept.Label(o.LabelWidth)}
}

// styled gives a name its slug and its style. It fits the name again, since letters can join into wider ones.
func styled(n Name, d prose.Document, o Options) Name {
	n.Title = strings.TrimSpace(Fit(n.Title, o.Width))
	n.Label = strings.TrimSpace(Fit(cmp.Or(n.Label, n.Title), o.LabelWidth))
	n.Slug, n.Rough = slugOf(n.Title)
	if o.Style == "en" && d.Language.Tag == "en" && !strings.ContainsFunc(n.Title, isForeign) && !n.Rough {
		return inKebabCase(n, o)
	}
	return n
}

func isKebab(text string) bool {
	return strings.Contains(text, "-") && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789-") == "" && !strings.Contains(text, " ")
}

func inKebabCase(n Name, o Options) Name {
	n.Title, n.Label = kebab(n.Title, o.Width, false), kebab(n.Label, o.LabelWidth, false)
	return n
}

// Ticket is the first ticket id in the prompt, such as PAY-88, or "".
func Ticket(prompt string) string {
	inID := func(r rune) bool { return isAlphanumeric(r) || r == '-' }
	for word := range strings.FieldsFuncSeq(prose.Examined(prompt), func(r rune) bool { return !inID(r) }) {
		// The id may open a longer word, as in a branch name.
		parts := strings.SplitN(strings.TrimLeft(word, "-"), "-", 3)
		if id := strings.Join(parts[:min(len(parts), 2)], "-"); prose.IsTicket(id) {
			return id
		}
	}
	return ""
}

// Language is the tag of the language that the text is written in, or "" if that is unknown.
// Pasted output and Latin identifiers do not count.
func Language(text string) string { return prose.Read(text).Tag }

// Keywords lists the text's content words once each, folded and stemmed. An identifier gives its parts too.
func Keywords(text string) []string {
	var keys []string
	for w := range prose.Read(text).All() {
		if w.Is(lexicon.Content) && !w.Kind.Has(lexicon.Light) {
			keys = append(keys, stems(w)...)
		}
	}
	seen := make(map[string]bool, len(keys))
	return slices.DeleteFunc(keys, func(key string) bool {
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// stems gives the stem of each part of a word.
func stems(w prose.Word) []string {
	text := strings.TrimSuffix(w.Text, "."+prose.Extension(w.Text))
	parts := lexicon.Parts(text)
	if len(parts) > 1 && !strings.ContainsAny(text, " -_./") {
		parts = append(parts, text) // GitHub is also written github
	}
	if letters := []rune(text); len(letters) == 4 && lexicon.IsAsian(letters[0]) {
		parts = append(parts, string(letters[:2]), string(letters[2:])) // 内存泄漏 is also 内存 and 泄漏
	}
	var keys []string
	for _, part := range parts {
		if part = strings.ToLower(part); len(parts) == 1 || !lexicon.For("en").Listed(part).Kind.Has(lexicon.Function) {
			keys = append(keys, lexicon.Stem(lexicon.Simplified(part)))
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}
