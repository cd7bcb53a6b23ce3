package title

import (
	"slices"
	"strconv"
	"strings"

	"earmark/internal/title/phrase"
	"earmark/internal/title/prose"
)

// Sibling is another live session.
type Sibling struct {
	Name   Name
	Prompt string
}

// A form is one of a name's three, with the way to add a word to it.
type form struct {
	of     func(*Name) *string
	extend func(text, word string) string
}

// Distinguish changes each form of n that another session has too: by a word that only this prompt holds,
// else by a number.
func Distinguish(n Name, prompt string, others []Sibling, o Options) Name {
	forms := []form{
		{func(n *Name) *string { return &n.Title }, func(text, word string) string { return extended(text, word, o.Width, false) }},
		{func(n *Name) *string { return &n.Label }, func(text, word string) string { return extended(text, word, o.LabelWidth, true) }},
		{func(n *Name) *string { return &n.Slug }, func(text, word string) string {
			if word = kebab(word, longestSlug/2, true); word == "" {
				return ""
			}
			return kebab(text, longestSlug-len(word)-1, true) + "-" + word
		}},
	}
	rivals := slices.DeleteFunc(slices.Clone(others), func(s Sibling) bool {
		return !slices.ContainsFunc(forms, func(f form) bool { return strings.EqualFold(*f.of(&n), *f.of(&s.Name)) })
	})
	if len(rivals) == 0 || n.Title == "" {
		return n
	}
	words := ownWords(n.Title, prompt, rivals)
	// One number serves all forms; there are more numbers than others, so one of them is free.
	for number := 2; number <= 3*len(others)+2; number++ {
		words = append(words, strconv.Itoa(number))
	}
	for _, f := range forms {
		text := f.of(&n)
		taken := func(text string) bool {
			return slices.ContainsFunc(others, func(s Sibling) bool { return strings.EqualFold(text, *f.of(&s.Name)) })
		}
		for i := 0; taken(*text) && i < len(words); i++ {
			if try := f.extend(*text, words[i]); try != "" && !taken(try) {
				*text = try
			}
		}
	}
	return n
}

// ownWords gives the most telling words of a session that none of its rivals has; those in its title first.
func ownWords(title, prompt string, rivals []Sibling) []string {
	const most = 6
	var shared []string
	for _, s := range rivals {
		shared = slices.Concat(shared, Keywords(s.Name.Title), Keywords(s.Prompt))
	}
	var own []string
	for _, text := range []string{title, prompt} {
		for _, w := range phrase.Telling(prose.Read(text)) {
			if len(own) < most && slices.ContainsFunc(stems(w), func(key string) bool { return !slices.Contains(shared, key) }) {
				own = append(own, w.Text)
			}
		}
	}
	return own
}

// extended puts a word after a title or a label, which is shortened to make room. It is "" if that cannot be done.
func extended(text, word string, width int, isLabel bool) string {
	space := " "
	if isKebab(text) {
		space, word = "-", Slug(word)
	}
	room := width - Width(word) - 1
	if Width(word) == 0 || room < -1 || strings.Contains(strings.ToLower(text), strings.ToLower(word)) && !strings.ContainsAny(word, "0123456789") {
		return ""
	}
	short := FromTitle(text, Options{Width: room, LabelWidth: room})
	if isLabel {
		short.Title = short.Label
	}
	// Better the new word alone than beside a broken one.
	if Width(text) > room && !slices.ContainsFunc(Keywords(short.Title), func(key string) bool { return slices.Contains(Keywords(text), key) }) &&
		(!strings.ContainsAny(word[:1], "0123456789") || short.Title == "") {
		return word
	}
	return Fit(strings.Trim(short.Title+space+word, space), width)
}
