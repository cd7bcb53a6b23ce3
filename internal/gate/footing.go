package gate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title"
)

// checkFooting rejects a title about something else. A translation has no words to compare,
// nor has a bare command such as /init.
func checkFooting(c candidate, t task) error {
	command, slash := strings.CutPrefix(strings.TrimSpace(t.prompt), "/")
	if t.prompt == "" || slash && isSlug(command) || t.instructed || t.translates() || footed(c, t.lower) {
		return nil
	}
	return errFooting
}

// footed reports whether the title shares a stem with the folded text. "Fix" and "add" fit any
// task, so they count only in a title that has nothing else.
func footed(c candidate, text string) bool {
	words := slices.DeleteFunc(slices.Clone(c.words), func(w string) bool { return isFiller(w) || taskWords.has(w) })
	if len(words) == 0 {
		words = c.words
	}
	if slices.ContainsFunc(words, func(word string) bool { return echoed(word, text) || spelledOut(word, text) }) {
		return true
	}
	// Stemming the prompt costs more, and few titles need it.
	stems := title.Keywords(text)
	for _, stem := range title.Keywords(strings.Join(words, " ")) {
		if slices.ContainsFunc(stems, func(other string) bool { return related(stem, other) }) {
			return true
		}
	}
	return false
}

// echoed finds a word as it stands: alone, within a compound or an identifier, or two characters of it in unspaced text.
func echoed(word, text string) bool {
	if !unspaced(firstRune(word)) {
		return len(word) >= 4 && strings.Contains(text, word) || len(word) > 1 && indexPhrase(text, word) >= 0
	}
	runes := []rune(strip(word, qualifiers))
	for i := 1; i < len(runes); i++ {
		pair := string(runes[i-1 : i+1])
		if unspaced(runes[i-1]) && unspaced(runes[i]) && !strings.ContainsFunc(pair, isHiragana) &&
			!taskWords.has(pair) && strings.Contains(text, pair) {
			return true
		}
	}
	return false
}

// spelledOut finds a word by one of its everyday forms in a prompt, which share no stem with it.
func spelledOut(word, text string) bool {
	for _, form := range shortForms {
		if strings.HasPrefix(word, form.stem) && slices.ContainsFunc(strings.Fields(form.typed), func(typed string) bool { return indexPhrase(text, typed) >= 0 }) {
			return true
		}
	}
	return false
}

func isHiragana(r rune) bool { return unicode.Is(unicode.Hiragana, r) }

// related is true of one stem and of its longer forms: auth and authentication, Steuer and Mehrwertsteuer.
func related(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	shared := 0
	for shared < len(a) && a[shared] == b[shared] {
		shared++
	}
	letters := utf8.RuneCountInString(a[:shared])
	return a == b && !taskWords.has(a) || shared == len(a) && letters >= 4 || letters >= 5 && 3*shared >= 2*len(a) ||
		utf8.RuneCountInString(a) >= 5 && strings.Contains(b, a)
}

func isFiller(word string) bool { return danglers.has(word) || fillers.has(word) }
