package gate

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/redact"
	"earmark/internal/title"
)

// task is a Context made ready for comparisons.
type task struct {
	prompt     string // head and tail
	lower      string // the prompt, folded
	language   string // of the prompt, or ""
	style      string // a language tag without its region, or "" for the prompt's language
	instructed bool
}

func newTask(c Context) task {
	const window = 8 << 10
	t := task{prompt: c.Prompt, instructed: c.Instructed}
	if len(t.prompt) > 2*window {
		t.prompt = t.prompt[:window] + "\n" + t.prompt[len(t.prompt)-window:]
	}
	t.lower = fold(t.prompt)
	t.language = baseTag(title.Language(strings.ReplaceAll(t.prompt, redact.Mark, " ")))
	if t.style = baseTag(c.Style); t.style == "auto" {
		t.style = ""
	}
	return t
}

func baseTag(tag string) string {
	base, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"), "-")
	return strings.ToLower(base)
}

// says reports whether the prompt has the folded phrase, as whole words.
func (t task) says(phrase string) bool { return indexPhrase(t.lower, phrase) >= 0 }

// saysAll reports whether the prompt has every one of the words.
func (t task) saysAll(words []string) bool {
	for _, word := range words {
		if !t.says(word) {
			return false
		}
	}
	return true
}

// candidate is a title or a slug under judgement.
type candidate struct {
	text  string
	plain string // folded, without its last punctuation; a slug's dashes are spaces
	words []string
}

func newCandidate(text string) candidate {
	plain := strings.Trim(fold(text), " .!?…,:;¡¿")
	if !strings.Contains(plain, " ") {
		plain = strings.ReplaceAll(plain, "-", " ")
	}
	return candidate{text: text, plain: plain, words: splitWords(plain)}
}

// fold gives the form in which phrases are written: lower case, ASCII punctuation, no apostrophes.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\'' || r == '’':
			return -1
		case r == '。':
			return '.'
		case r == '、':
			return ','
		case unicode.IsSpace(r):
			return ' '
		case '！' <= r && r <= '～':
			r -= '！' - '!'
		}
		return unicode.ToLower(r)
	}, text)
}

// unspaced is true of the scripts whose words touch each other, or their particles.
func unspaced(r rune) bool {
	return r >= 0x2E80 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// splitWords splits at anything but letters and digits, and where the script changes to or from an unspaced one.
func splitWords(text string) []string {
	var words []string
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !inWord(r) }) {
		for field != "" {
			first := unspaced(firstRune(field))
			end := strings.IndexFunc(field, func(r rune) bool { return unspaced(r) != first })
			if end < 0 {
				end = len(field)
			}
			words, field = append(words, field[:end]), field[end:]
		}
	}
	return words
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// joined reports whether a word runs on from the end of left into right.
func joined(left, right string) bool {
	a, b := lastRune(left), firstRune(right)
	return inWord(a) && inWord(b) && !unspaced(a) && !unspaced(b)
}

// indexPhrase is the first offset of phrase in text that splits no word, or -1.
func indexPhrase(text, phrase string) int {
	for from := 0; phrase != ""; from++ {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			break
		}
		if from += at; !joined(text[:from], phrase) && !joined(phrase, text[from+len(phrase):]) {
			return from
		}
	}
	return -1
}

// isSlug is true of lower-case ASCII words joined by single dashes.
func isSlug(s string) bool {
	for word := range strings.SplitSeq(s, "-") {
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			return false
		}
	}
	return true
}

func isNumber(word string) bool { return unicode.IsDigit(firstRune(word)) }

// trimStop drops the punctuation that ends a sentence. C#, C++ and save! keep theirs.
func trimStop(s string) string { return strings.TrimRight(s, " .。！,，;；:：") }

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func hasAnySuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}
