package redact

import (
	"iter"
	"strings"
	"unicode/utf8"
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool    { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isSpace(c byte) bool  { return isBlank(c) || c == '\n' || c == '\r' }

// isGraphic is true of printable ASCII other than the space.
func isGraphic(c byte) bool { return ' ' < c && c < 0x7f }

// isName is true of the bytes of an identifier, a flag or a host name.
func isName(c byte) bool { return isAlnum(c) || c == '_' || c == '-' || c == '.' }

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// plainBlanks turns no-break and wide spaces into as many plain ones as they have bytes, so that no offset moves.
func plainBlanks(text string) string {
	for _, blank := range [...]string{"\u00a0", "\u202f", "\u3000"} {
		text = strings.ReplaceAll(text, blank, "   "[:len(blank)])
	}
	return text
}

// byteAt is text[i], or 0 outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// skip returns the end of the run of matching bytes that starts at i.
func skip(text string, i int, match func(byte) bool) int {
	for i < len(text) && match(text[i]) {
		i++
	}
	return i
}

// skipBack returns the start of the run of matching bytes that ends at i.
func skipBack(text string, i int, match func(byte) bool) int {
	for i > 0 && match(text[i-1]) {
		i--
	}
	return i
}

func all(text string, match func(byte) bool) bool { return skip(text, 0, match) == len(text) }

func count(text string, match func(byte) bool) int {
	n := 0
	for i := range len(text) {
		if match(text[i]) {
			n++
		}
	}
	return n
}

// runs yields the start and end of each longest run of matching bytes.
func runs(text string, match func(byte) bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			if i = skip(text, i, match); i > start && !yield(start, i) {
				return
			}
		}
	}
}

// occurrences yields the offset of each needle in text.
func occurrences(text, needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from += len(needle) {
			i := strings.Index(text[from:], needle)
			if from += i; i < 0 || !yield(from) {
				return
			}
		}
	}
}

// lineEnd is the end of the line that holds offset i, at most reach bytes on.
func lineEnd(text string, i int) int {
	end := runeStart(text, min(len(text), i+reach))
	if n := strings.IndexAny(text[i:max(i, end)], "\r\n"); n >= 0 {
		return i + n
	}
	return max(i, end)
}

// reach is how far from its cue a value is looked for, in bytes.
const reach = 1024

// runeStart moves i back to the first byte of its character.
func runeStart(text string, i int) int {
	for n := 1; n < utf8.UTFMax && i > 0 && i < len(text) && !utf8.RuneStart(text[i]); n++ {
		i--
	}
	return i
}

// wordBefore is the ASCII word that ends shortly before offset i, on the same line.
func wordBefore(text string, i int) string {
	near := text[max(0, i-32):i]
	near = strings.TrimRight(near, " \t:=@\"'`-_#/")
	return near[skipBack(near, len(near), isAlnum):]
}

// wordList is a set of lower-case words, each between spaces. As a constant it costs nothing at start-up.
type wordList string

func (l wordList) has(word string) bool {
	return word != "" && len(word) < 30 && strings.Contains(string(l), " "+strings.ToLower(word)+" ")
}

// endOf is true if text ends with one of the words.
func (l wordList) endOf(text string) bool {
	for word := range strings.FieldsSeq(string(l)) {
		if strings.HasSuffix(text, word) {
			return true
		}
	}
	return false
}
