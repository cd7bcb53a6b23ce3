package gate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// script is the writing system of a language tag. Any tag that is not listed is taken to use Latin letters.
func script(tag string) []*unicode.RangeTable {
	switch tag {
	case "zh", "yue":
		return []*unicode.RangeTable{unicode.Han}
	case "ja":
		return []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana}
	case "ko":
		return []*unicode.RangeTable{unicode.Hangul}
	case "ru", "uk", "be", "bg", "mk", "kk", "mn":
		return []*unicode.RangeTable{unicode.Cyrillic}
	case "ar", "fa", "ur":
		return []*unicode.RangeTable{unicode.Arabic}
	case "hi", "mr", "ne":
		return []*unicode.RangeTable{unicode.Devanagari}
	case "el":
		return []*unicode.RangeTable{unicode.Greek}
	case "he":
		return []*unicode.RangeTable{unicode.Hebrew}
	case "th":
		return []*unicode.RangeTable{unicode.Thai}
	}
	return nil
}

// writtenIn is false if text has none of the letters of a language with a script of its own.
func writtenIn(tag, text string) bool {
	tables := script(tag)
	return tables == nil || strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.In(r, tables...) })
}

// nonLatin is true of a letter of another script. Greek is left out: λ and π are symbols in any language.
func nonLatin(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Common)
}

// translates reports whether the style asks for another language than the prompt's.
func (t task) translates() bool {
	if t.style == "" {
		return false
	}
	// The user's own words may be in another script than a pasted log, which then sets the language.
	return t.style != t.language || script(t.style) == nil && strings.ContainsFunc(t.prompt, nonLatin)
}

// checkLanguage rejects only on evidence: a few words of jargon belong to every language.
func checkLanguage(c candidate, t task) error {
	want := cmp.Or(t.style, t.language)
	wrong := false
	switch {
	case t.style == "" && t.prompt == "":
	case t.style == "" && sharesScript(c, t):
	case script(want) != nil:
		wrong = !inOwnScript(c, t, want)
	case strings.ContainsFunc(c.text, nonLatin):
		wrong = !quotesPrompt(c, t, want) && (known(want) != nil || t.style == "" || strings.ContainsFunc(c.text, unspaced))
	default:
		wrong = !inLatinLanguage(c, t, want)
	}
	if !wrong {
		return nil
	}
	if t.style == "" {
		return wrongLanguage("the prompt's")
	}
	return wrongLanguage(t.style)
}

// sharesScript is true of a title that is not in Latin letters, and whose every script the prompt uses.
func sharesScript(c candidate, t task) bool {
	for _, tag := range [...]string{"ko", "ru", "zh"} {
		if writtenIn(tag, c.text) && !writtenIn(tag, t.prompt) && (tag != "zh" || !hasKana(t.prompt)) {
			return false
		}
	}
	if hasKana(c.text) && !hasKana(t.prompt) || t.language == "ja" && simplified(c.text) && !simplified(t.prompt) {
		return false
	}
	return strings.ContainsFunc(c.text, nonLatin) && strings.ContainsFunc(t.prompt, nonLatin)
}

func hasKana(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) })
}

func simplified(text string) bool { return strings.ContainsAny(text, chinese.letters) }

func inOwnScript(c candidate, t task, want string) bool {
	switch {
	case writtenIn(want, c.text):
		return (want != "zh" || !hasKana(c.text)) && (want != "ja" || hasKana(c.text) || !simplified(c.text))
	case strings.ContainsFunc(c.text, nonLatin):
		return false
	}
	// Latin letters alone: identifiers, or the terms that a prompt in this language itself uses.
	for field := range strings.FieldsSeq(c.text) {
		if !identifier(field) && (want != t.language || !t.saysAll(splitWords(fold(field)))) {
			return false
		}
	}
	return true
}

// identifier is true of useEffect, CORS, auth.go and 401, which no language translates.
func identifier(word string) bool {
	word = trimStop(word)
	return !strings.ContainsFunc(word, unicode.IsLetter) || strings.ContainsAny(word, "0123456789_./#+") && !isSlug(word) ||
		!strings.Contains(word, "-") && strings.ContainsFunc(word[1:], unicode.IsUpper)
}

// quotesPrompt is true of "Translate the 登录 button", for a prompt in the title's language.
func quotesPrompt(c candidate, t task, want string) bool {
	foreign := slices.DeleteFunc(slices.Clone(c.words), func(w string) bool { return !strings.ContainsFunc(w, nonLatin) })
	return want == t.language && 2*len(foreign) < len(c.words) && t.saysAll(foreign)
}

func known(tag string) *language {
	for _, l := range languages {
		if l.tag == tag && tag != "" {
			return l
		}
	}
	return nil
}

func inLatinLanguage(c candidate, t task, want string) bool {
	own := 0
	if l := known(want); l != nil {
		own = l.evidence(c.words)
	} else if strings.ContainsFunc(c.plain, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		return true
	}
	words := c.words
	if !t.translates() { // the user's own words are in the user's language
		words = slices.DeleteFunc(slices.Clone(words), t.says)
	}
	for _, l := range languages {
		// Of a language without a list, all that can be told is that it is not English.
		if l.tag != want && (known(want) != nil || l == &english && want != "") && l.evidence(words) > own && t.believes(l, want) {
			return false
		}
	}
	// Only the prompt's own words, one of them long enough to be no jargon: it was not translated.
	return !t.translates() || t.language == "" || t.language == "en" && english.evidence(splitWords(t.lower)) == 0 || script(t.language) != nil || own > 0 || !t.saysAll(c.words) ||
		!slices.ContainsFunc(strings.Fields(c.text), func(w string) bool { return !identifier(w) && (len(w) > 11 || t.language == "en") })
}

// believes is false if the title's language l may be the prompt's after all, which is guessed from few words.
func (t task) believes(l *language, want string) bool {
	if t.style != "" {
		return true
	}
	words := splitWords(t.lower[:min(len(t.lower), maxLine)])
	return l.evidence(words) < max(1, known(want).evidence(words))
}

// evidence counts the words that look like the language.
func (l *language) evidence(words []string) int {
	if l == nil {
		return 0
	}
	n := 0
	for _, word := range words {
		if l.common.has(word) || strings.ContainsAny(word, l.letters) {
			n++
		}
	}
	return n
}
