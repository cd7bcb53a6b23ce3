package title

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title/lexicon"
	"earmark/internal/title/phrase"
	"earmark/internal/title/prose"
)

// Sibling is another live session.
type Sibling struct {
	Name   Name
	Prompt string
}

// A form is one of a name's three, with the way to add a word to it. extend gives "" when it cannot.
type form struct {
	of     func(*Name) *string
	extend func(text string, w prose.Word) string
}

func forms(title string, o Options) []form {
	return []form{
		{func(n *Name) *string { return &n.Title }, func(text string, w prose.Word) string {
			return extended(text, w, o.Width, func(room int) string { return FromTitle(title, Options{Width: room}).Title })
		}},
		{func(n *Name) *string { return &n.Label }, func(text string, w prose.Word) string {
			return extended(text, w, o.LabelWidth, func(room int) string {
				return FromTitle(title, Options{Width: o.Width, LabelWidth: room}).Label
			})
		}},
		{func(n *Name) *string { return &n.Slug }, func(text string, w prose.Word) string {
			tail := kebab(w.Text, longestSlug/2, true)
			if tail == "" {
				return ""
			}
			return kebab(text, longestSlug-len(tail)-1, true) + "-" + tail
		}},
	}
}

// Distinguish changes each form of n that another session has too: by a word that only this prompt holds,
// else by a number.
func Distinguish(n Name, prompt string, others []Sibling, o Options) Name {
	all := forms(n.Title, o)
	rivals := slices.DeleteFunc(slices.Clone(others), func(s Sibling) bool {
		return !slices.ContainsFunc(all, func(f form) bool { return strings.EqualFold(*f.of(&n), *f.of(&s.Name)) })
	})
	if len(rivals) == 0 || n.Title == "" {
		return n
	}
	words := ownWords(n.Title, prompt, rivals)
	for number := 2; number <= len(others)+2; number++ {
		words = append(words, prose.Word{Text: strconv.Itoa(number), Part: lexicon.Number})
	}
	for _, f := range all {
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

// ownWords gives the most telling words of a session that set it apart: those of its title that no rival's title has,
// then those of its prompt that no rival has at all.
func ownWords(title, prompt string, rivals []Sibling) []prose.Word {
	const most = 6
	var named, said []string
	for _, s := range rivals {
		named, said = append(named, Keywords(s.Name.Title)...), append(said, Keywords(s.Prompt)...)
	}
	own := append(without(phrase.Telling(prose.Read(title)), named), without(phrase.Telling(prose.Read(prompt)), append(said, named...))...)
	return own[:min(len(own), most)]
}

// without gives the words that have a stem beyond the given ones.
func without(words []prose.Word, shared []string) []prose.Word {
	return slices.DeleteFunc(slices.Clone(words), func(w prose.Word) bool {
		keys := stems(w)
		return countShared(keys, shared) == len(keys)
	})
}

// extended adds a word to a title or a label, which is shortened to make room.
func extended(text string, w prose.Word, width int, shorten func(room int) string) string {
	word, space := w.Text, " "
	if isKebab(text) {
		word, space = Slug(word), "-"
	}
	room := width - Width(word) - len(space)
	if Width(word) == 0 || Width(word) > width || !w.Is(lexicon.Number) && countShared(stems(w), Keywords(text)) > 0 {
		return ""
	}
	short := text
	if Width(text) > room {
		short = shorten(room)
	}
	switch {
	case !w.Is(lexicon.Number) && (short == "" || strings.HasSuffix(short, "…") || countShared(stems(w), Keywords(short)) > 0):
		short = "" // better the new word alone than beside a broken one
	case w.Order && isAlphanumeric(rune(word[0])):
		return Fit(verbFirst(word, space, short), width)
	}
	if short == "" && space == " " && !w.Identifier {
		word = capitalized(word)
	}
	return Fit(strings.TrimPrefix(short+space+word, space), width)
}

// verbFirst writes "Remove toggle": the verb takes the capital from a plain word.
func verbFirst(verb, space, rest string) string {
	first, _, _ := strings.Cut(rest, " ")
	if lower := strings.ToLower(first); lexicon.For("en").Lookup(lower).Kind&(lexicon.Known|lexicon.Name) == lexicon.Known {
		rest = lower + rest[len(first):]
	}
	if space == " " {
		verb = capitalized(verb)
	}
	return verb + space + rest
}

func capitalized(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToTitle(first)) + word[size:]
}
