package redact

import "strings"

// keyBlocks finds PEM, OpenSSH and PGP private keys, also with the first or last line missing.
func (s *scan) keyBlocks() {
	done := 0
	for at := range occurrences(s.text, "PRIVATE KEY") {
		if at < done {
			continue
		}
		start := skipBack(s.text[done:], at-done, isArmour) + done
		end := armourEnd(s.text, at)
		label := s.text[start:at]
		if begin := strings.LastIndex(label, "BEGIN "); begin >= 0 {
			done = keyEnd(s.text, end)
			s.add(max(start, skipBack(s.text, start+begin, isDash)), done)
		} else if closing := strings.LastIndex(label, "-END "); closing >= 0 {
			s.add(keyStart(s.text[done:], skipBack(s.text[done:], start+closing-done, isDash))+done, end)
			done = end
		} else {
			done = at
		}
	}
}

func isDash(c byte) bool   { return c == '-' }
func isArmour(c byte) bool { return isUpper(c) || isDigit(c) || c == ' ' || c == '-' }

// isKeyBody admits the backslash for keys pasted from JSON, where line ends are escapes.
func isKeyBody(c byte) bool { return isAlnum(c) || oneOf(c, `+/=\`) }

// armourEnd is the end of the BEGIN or END line whose "PRIVATE KEY" starts at i.
func armourEnd(text string, i int) int {
	rest := strings.TrimPrefix(text[i+len("PRIVATE KEY"):], " BLOCK")
	return skip(text, len(text)-len(rest), isDash)
}

// keyEnd is the end of the key whose BEGIN line ends at i. Without an END line the key stops
// where prose resumes, so that the request after it survives.
func keyEnd(text string, i int) int {
	near := text[i:min(len(text), i+margin)]
	if at := strings.Index(near, "PRIVATE KEY"); at >= 0 && strings.Contains(near[max(0, at-20):at], "END ") {
		return armourEnd(text, i+at)
	}
	for {
		start := skip(text, i, func(c byte) bool { return isSpace(c) || c == '>' })
		end := skip(text, start, isKeyBody)
		switch {
		case keyHeaders.has(text[start:skip(text, start, isName)]) && byteAt(text, skip(text, start, isName)) == ':':
			i = lineEnd(text, start)
		case keyLine(text[start:end]):
			i = end
		default:
			return i
		}
	}
}

// keyStart is the start of the key whose END line starts at i.
func keyStart(text string, i int) int {
	for {
		end := skipBack(text, i, isSpace)
		start := skipBack(text, end, isKeyBody)
		if !keyLine(text[start:end]) {
			return i
		}
		i = start
	}
}

const keyHeaders wordList = " proc-type dek-info version comment "

// keyLine tells a line of base64, however short, from a word.
func keyLine(word string) bool {
	return len(word) >= 16 || word != "" && !all(word[1:], isLower)
}
