package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// cuedValues finds the values that a name or the words around them call a secret.
func (s *scan) cuedValues() {
	previous := ""
	for i := 0; i < len(s.text); {
		var c cue
		start := i
		if i = wordEnd(s.text, i); i > start {
			word := strings.Trim(s.text[start:i], "-.")
			if strings.HasSuffix(s.text[:i], ".") {
				previous = "" // the sentence ends here
				continue
			}
			c = wordCue(previous, word)
			previous = word
			if strings.EqualFold(word, "cookie") || strings.EqualFold(word, "set-cookie") {
				i = s.cookies(i)
			}
		} else {
			c, i = unspacedCue(s.text, i)
		}
		if c != noCue {
			s.valueBefore(start, c)
			i = max(i, s.valueAfter(span{start, i}, c))
		}
	}
}

// unspaced is true of Chinese, Japanese and Korean, whose words may touch a value.
func unspaced(r rune) bool { return r >= 0x2E80 && r != utf8.RuneError }

// wordEnd is the end of the word or identifier at i, in an alphabetic script.
func wordEnd(text string, i int) int {
	for {
		if i = skip(text, i, isName); byteAt(text, i) < utf8.RuneSelf {
			return i
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if unspaced(r) || !unicode.IsLetter(r) {
			return i
		}
		i += size
	}
}

// unspacedCue returns the cue at i and its end, or else the next offset.
func unspacedCue(text string, i int) (cue, int) {
	if text[i] < utf8.RuneSelf {
		return noCue, i + 1
	}
	for k := range unspacedCues {
		if c := &unspacedCues[k]; c.word[1] == byteAt(text, i+1) && strings.HasPrefix(text[i:], c.word) {
			return c.cue, i + len(c.word)
		}
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	return noCue, i + size
}

// wordCue reads an identifier by its last part: DB_PASSWORD holds a password, password_length hardly does.
func wordCue(previous, word string) cue {
	last, inner := noCue, false
	for start := 0; start < len(word); {
		end := partEnd(word, start)
		if part := strings.ToLower(word[start:end]); !all(part, isDigit) {
			inner = inner || last >= tokenCue
			last, previous = pairCue(previous, part), part
		}
		start = skip(word, end, isJoiner)
	}
	switch {
	case last == hintCue && len(word) > len(previous) && count(word, isLower) == 0: // MAILGUN_KEY, MQ_PASS
		return tokenCue
	case last == noCue && inner:
		return hintCue
	}
	return last
}

func isJoiner(c byte) bool { return c == '_' || c == '-' || c == '.' }

// partEnd is the end of one word within snake_case, kebab-case or camelCase.
func partEnd(word string, start int) int {
	for i := start + 1; i < len(word); i++ {
		if isJoiner(word[i]) || isUpper(word[i]) && isLower(word[i-1]) || isDigit(word[i]) && isLetter(word[i-1]) {
			return i
		}
	}
	return len(word)
}

// cookies removes the value of a Cookie header whose name ends at i, and returns where to go on.
func (s *scan) cookies(i int) int {
	if byteAt(s.text, i) != ':' {
		return i
	}
	start := skip(s.text, i+1, isBlank)
	end := start
	for next := start; ; next = skip(s.text, end, isBlank) {
		if name := skip(s.text, next, isName); name == next || byteAt(s.text, name) != '=' {
			break
		}
		if end = skip(s.text, next, isURL); s.text[end-1] != ';' {
			break
		}
	}
	s.add(start, end)
	return end
}

// valueAfter removes the value that follows a cue, and returns its end, or 0.
func (s *scan) valueAfter(name span, c cue) int {
	if value, operator := assignment(s.text, name); operator != "" {
		if value = afterScheme(s.text, value); assignedSecret(s.text, name, operator, &value, c) {
			return s.addPiece(value)
		}
		if operator != ":" || value.quoted || value.text == "" {
			return 0
		}
		return s.valueInProse(value.start, walk{cue: c})
	}
	end := name.end
	if quote := byteAt(s.text, end); oneOf(quote, "\"'`") && !isLetter(byteAt(s.text, end+1)) {
		end++ // it closes the name, and opens no value
	}
	if next := byteAt(s.text, end); isGraphic(next) && !oneOf(next, "',(*") && s.text[end-1] < utf8.RuneSelf {
		return 0 // code or markup, not prose
	}
	end = skip(s.text, end, func(c byte) bool { return c == '*' })
	return s.valueInProse(end, walk{cue: c, supplied: supplied(s.text, name.start), service: services.has(wordBefore(s.text, name.start))})
}
