package redact

import (
	"net/netip"
	"strconv"
	"strings"
	"unicode"
)

func (s *scan) emails() {
	for at := range occurrences(s.text, "@") {
		start := mailboxStart(s.text[:at])
		end := skipBack(s.text, wordEnd(s.text, at+1), isJoiner)
		if start < at && mailDomain(s.text[at+1:max(at+1, end)]) {
			s.add(start, end)
		}
	}
}

func mailboxStart(before string) int {
	return len(strings.TrimRightFunc(before, func(r rune) bool {
		return unicode.IsLetter(r) && !unspaced(r) || unicode.IsDigit(r) || strings.ContainsRune("._-+%'", r)
	}))
}

// mailDomain is false of what follows the @ in react@18.2.0 and logo@2x.png.
func mailDomain(domain string) bool {
	dot := strings.LastIndexByte(domain, '.')
	top := domain[dot+1:]
	return dot > 0 && len(top) >= 2 && count(top, isDigit) == 0 && !fileTypes.has(top) && !strings.HasPrefix(domain[1:], "x.")
}

func emailAddress(v string) bool {
	_, domain, _ := strings.Cut(v, "@")
	return all(domain, isName) && mailDomain(domain)
}

// networkAddresses finds IP and hardware addresses. Loopback and 0.0.0.0 tell nothing, and stay.
func (s *scan) networkAddresses() {
	const versionWords wordList = " v version ver build release "
	for start, end := range runs(s.text, func(c byte) bool { return isDigit(c) || c == '.' }) {
		start, end = skip(s.text[:end], start, isJoiner), skipBack(s.text, end, isJoiner)
		if start < end && telling(s.text[start:end]) && !versionWords.has(wordBefore(s.text, start)) {
			if oneOf(byteAt(s.text, end), ":/") && isDigit(byteAt(s.text, end+1)) { // a port or a prefix length
				end = skip(s.text, end+1, isDigit)
			}
			s.add(start, end)
		}
	}
	for start, end := range runs(s.text, func(c byte) bool { return isAlnum(c) || c == ':' }) {
		word := s.text[start:end]
		if strings.Count(word, ":") < 2 || count(word, isDigit) == 0 {
			continue
		}
		if !strings.HasSuffix(word, "::") {
			word = strings.TrimSuffix(word, ":")
		}
		if hardware := len(word) == 17 && strings.Count(word, ":") == 5 && count(word, isHex) == 12; hardware || telling(word) {
			s.add(start, start+len(word))
		}
	}
}

func telling(address string) bool {
	if len(address) < len("1.1.1.1") {
		return false
	}
	ip, err := netip.ParseAddr(address)
	return err == nil && !ip.IsLoopback() && !ip.IsUnspecified()
}

// numberShapes are the sizes of the groups in which phone, card and id numbers are written.
const numberShapes wordList = " 3-3-4 1-3-3-4 3-4-4 3-2-4 2-5-4 2-4-4 1-3-3-2-2 3-3-3-2 2-3-3-4-2 6-7 6-8-4 4-6-5 4-6-4" +
	" 4-4-4-4 4-4-4-4-3 1-2-2-2-3-3-2 "

// personalNumbers finds phone, card, bank and national id numbers.
func (s *scan) personalNumbers() {
	done := 0
	for start, end := range runs(s.text, isAlnum) {
		switch word := s.text[start:end]; {
		case start < done:
		case all(word, isDigit):
			done = s.groupedNumber(start)
		case len(word) >= 4 && all(word[:2], isUpper) && all(word[2:4], isDigit):
			done = s.bankAccount(start, end)
			fallthrough
		default:
			if lettered(word) {
				s.add(start, end)
			}
		}
	}
}

// groupedNumber judges the digits from start on, with the separators between them, and returns where to go on.
func (s *scan) groupedNumber(start int) int {
	first := skip(s.text, start, isDigit)
	if byteAt(s.text, start-1) == '-' && isUpper(byteAt(s.text, start-2)) || byteAt(s.text, start-1) == '#' || // a ticket
		first-start == 12 && byteAt(s.text, start-1) == '-' && byteAt(s.text, start-6) == '-' { // the end of a UUID
		return first
	}
	international := byteAt(s.text, start-1) == '+'
	shape, digits, found := "", 0, 0
	for i, groups := start, 1; groups <= 7; groups++ {
		end := skip(s.text, i, isDigit)
		if end == i || isLetter(byteAt(s.text, end)) || byteAt(s.text, end) == ':' && isDigit(byteAt(s.text, end+1)) {
			break
		}
		shape, digits = shape+"-"+strconv.Itoa(end-i), digits+end-i
		if numberShapes.has(shape[1:]) || international && digits >= 8 && digits <= 15 ||
			groups > 1 && s.text[start] == '0' && digits >= 9 && digits <= 12 && first-start > 1 && !strings.HasPrefix(shape, "-2-2-4") ||
			groups == 1 && digits >= 9 && !strings.HasSuffix(s.text[:end], "000000") && !fraction(s.text, start) {
			found = end
		}
		if i = skip(s.text, end, func(c byte) bool { return oneOf(c, " -./()") }); i-end > 2 {
			break
		}
	}
	if found == 0 {
		return first
	}
	if international || byteAt(s.text, start-1) == '(' && byteAt(s.text, first) == ')' {
		start--
	}
	s.add(start, found)
	return found
}

func fraction(text string, at int) bool {
	return byteAt(text, at-1) == '.' && isDigit(byteAt(text, at-2))
}

// bankAccount judges an IBAN whose first group is text[start:end], and returns where to go on.
func (s *scan) bankAccount(start, end int) int {
	first := end
	for end-start < 42 && byteAt(s.text, end) == ' ' {
		next := skip(s.text, end+1, isAlnum)
		if group := s.text[end+1 : next]; group == "" || len(group) > 4 || count(group, isLower) > 0 {
			break
		}
		end = next
	}
	if account := s.text[start:end]; count(account, isDigit) < 12 || count(account, isLower) > 0 {
		return first
	}
	s.add(start, end)
	return end
}

// lettered is true of the id numbers that hold letters. In a shape, 9 is a digit and A a capital.
func lettered(word string) bool {
	const shapes wordList = " 99999999999999999a 99999999a a9999999a aa999999a a999999999 aaaaa9999a "
	if len(word) < 9 || len(word) > 18 || count(word[:len(word)-1], isLower) > 0 {
		return false
	}
	return shapes.has(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '9'
		}
		return 'A'
	}, word))
}
