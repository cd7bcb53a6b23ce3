package redact

import (
	"strings"
)

// assignment reads what follows a name in code, data or a command: = x, ": "x", => x, >x< or a flag's argument.
func assignment(text string, name span) (value piece, operator string) {
	i := skip(text, name.end, func(c byte) bool { return oneOf(c, "\"'`\\]*") })
	if byteAt(text, name.start-1) == '<' && byteAt(text, i) == '>' {
		end := i + 1 + max(0, strings.Index(text[i+1:lineEnd(text, i+1)], "</"))
		return piece{span: span{i + 1, end}, text: text[i+1 : end], quoted: true}, ">"
	}
	i = skip(text, i, isBlank)
	for _, operator := range [...]string{":=", "=>", "===", "==", "=", ":", "：", "＝"} {
		if strings.HasPrefix(text[i:], operator) {
			at := i + len(operator)
			if strings.HasPrefix(text[at:], "** ") { // the end of a bold label
				at += len("**")
			}
			at = skip(text, at, isBlank)
			if operator == ":" || operator == "：" {
				return pieceAt(text, yamlValue(text, at)), ":"
			}
			return pieceAt(text, at), operator
		}
	}
	if (text[name.start] == '-' || setsVariable(text, name)) && isBlank(byteAt(text, name.end)) && byteAt(text, i) != '-' {
		return pieceAt(text, i), " "
	}
	return argument(text, name, i)
}

// setsVariable is true of a Dockerfile's ENV NAME value, and its like.
func setsVariable(text string, name span) bool {
	const setters wordList = " env setenv setx "
	return count(text[name.start:name.end], isLower) == 0 && compound(text[name.start:name.end]) && setters.has(wordBefore(text, name.start))
}

// loginPairs finds the password in auth=("bob", "x") and login("bob", "x"): the last argument, in quotes.
func (s *scan) loginPairs() {
	const takers wordList = " auth login credential credentials getconnection "
	for at := range occurrences(s.text, "(") {
		end := skipBack(s.text, at, func(c byte) bool { return isBlank(c) || c == '=' })
		name := strings.ToLower(s.text[skipBack(s.text, end, isLetter):end])
		if !takers.endOf(name) || end < at && !strings.Contains(s.text[end:at], "=") {
			continue
		}
		arguments, _, several := strings.Cut(s.text[at+1:lineEnd(s.text, at+1)], ",")
		next := at + 1 + len(arguments) + 1
		if several && name == "getconnection" { // the address comes first
			next += strings.Index(s.text[next:lineEnd(s.text, next)], ",") + 1
		}
		if !several || strings.Contains(arguments, ")") {
			continue
		}
		if value := pieceAt(s.text, skip(s.text, next, isBlank)); value.quoted && byteAt(s.text, value.next) == ')' {
			s.addLiteral(value, value.text)
		}
	}
}

// slashedPairs finds the password in "ada@example.com / x" and "deploy / x", which is how people hand over a login.
func (s *scan) slashedPairs() {
	const administrators wordList = " root admin "
	for at := range occurrences(s.text, "/") {
		end := skipBack(s.text, at, isBlank)
		user := s.text[skipBack(s.text, end, func(c byte) bool { return isName(c) || c == '@' }):end]
		if user == "" || end == at && (!administrators.has(user) || byteAt(s.text, end-len(user)-1) == '/') {
			continue
		}
		value := pieceAt(s.text, skip(s.text, at+1, isBlank))
		v := value.text
		madeUp := count(user, isUpper) == 0 && count(user, isDigit) < 2 && len(v) >= 8 && count(v, isLower) >= 2 && !strings.ContainsAny(v, "/.") &&
			count(v, func(c byte) bool { return !isLetter(c) }) >= 2 && !all(v, func(c byte) bool { return isLower(c) || isDigit(c) || isJoiner(c) })
		if (madeUp || emailAddress(user) || end < at && administrators.has(user)) && looksSecret(value, passwordCue, false) ||
			announcesLogin(s.text, end-len(user)) && !ordinary.has(user) && plainPassword(s.text, value, false) {
			s.addPiece(value)
		}
	}
}

// announcesLogin is true after "creds are" or "credentials:".
func announcesLogin(text string, at int) bool {
	const logins wordList = " creds credentials "
	word := wordBefore(text, at)
	if copulas.has(word) {
		word = wordBefore(text, strings.LastIndex(text[:at], word))
	}
	return logins.has(word)
}

// argument reads the value in setPassword("x"), define("DB_PASSWORD", "x") and a name/value pair of YAML.
func argument(text string, name span, i int) (value piece, operator string) {
	setter := byteAt(text, i) == '(' && strings.Contains(text[name.start:name.end], "set")
	if setter || byteAt(text, i) == ',' && i == name.end+1 && byteAt(text, name.start-2) == '(' {
		if value = pieceAt(text, skip(text, i+1, isBlank)); value.quoted {
			return value, ","
		}
	}
	if next := skip(text, i, isSpace); strings.HasPrefix(text[next:], "value: ") && wordBefore(text, name.start) == "name" {
		value = pieceAt(text, next+len("value: "))
		value.quoted = true // as sure as quotes
		return value, ","
	}
	return piece{}, ""
}

// yamlValue moves on to the next line if the value after a colon stands there alone.
func yamlValue(text string, at int) int {
	end := skip(text, at, func(c byte) bool { return oneOf(c, "|>-") })
	if !oneOf(byteAt(text, end), "\r\n") {
		return at
	}
	next := skip(text, end, isSpace)
	if line := strings.TrimSpace(text[next:lineEnd(text, next)]); strings.Contains(line, " ") || strings.HasSuffix(line, ":") {
		return at
	}
	return next
}

// afterScheme steps over the Bearer or Basic of an Authorization header.
func afterScheme(text string, value piece) piece {
	const schemes wordList = " bearer basic token digest apikey bot "
	if !value.quoted && schemes.has(value.text) && byteAt(text, value.end) == ' ' {
		value = pieceAt(text, value.end+1)
		value.quoted = len(value.text) >= 8 && !all(value.text, isLower) // as sure as quotes
	}
	return value
}

// assignedSecret judges an assigned value, and fits its end to the syntax around it.
func assignedSecret(text string, name span, operator string, value *piece, c cue) bool {
	const shorthands wordList = " pw pswd psw "                    // unlike "Password:" and "passwd:", these open no sentence
	if !value.quoted && oneOf(byteAt(text, name.start-1), "?&;") { // one parameter among several
		separators := "&"
		if text[name.start-1] == ';' {
			separators = ";&"
		}
		if n := strings.IndexAny(value.text, separators); n >= 0 {
			value.text, value.end = value.text[:n], value.start+n
		}
	}
	switch v := value.text; {
	case v == "" || reference(v):
		return false
	case c <= pinCue:
		return looksSecret(*value, c, true)
	case value.quoted:
		return !fetchModes.has(v)
	case code(v) || path(v):
		return false
	case operator == ":" && (c == passwordCue || compound(text[name.start:name.end])) && ownLine(text, name, value):
		return true
	case ordinary.has(v):
		return false
	case strings.HasPrefix(operator, "=="):
		return looksSecret(*value, c, true)
	case operator == "=" && value.start == name.end+1, setsVariable(text, name): // NAME=value
		return true
	}
	return looksSecret(*value, c, true) || (c == passwordCue || operator == " " || compound(text[name.start:name.end])) &&
		plainPassword(text, *value, operator == " " || shorthands.has(text[name.start:name.end]))
}

// compound is true of client_secret, which is a setting, and false of a word that prose uses too.
func compound(name string) bool { return partEnd(name, 0) < len(name) }

// ownLine is true of a setting on a line of its own. If it is indented, as in YAML, its value
// may be several words, and is extended to hold them.
func ownLine(text string, name span, value *piece) bool {
	indent := skipBack(text, name.start, isBlank)
	if indent > 0 && text[indent-1] != '\n' {
		return false
	}
	line, _, _ := strings.Cut(text[value.start:lineEnd(text, value.start)], " #")
	line = strings.TrimSpace(line)
	if strings.ContainsAny(line, ",;(|") || ordinary.has(line) || line != value.text && indent == name.start {
		return false
	}
	value.end = max(value.end, value.start+len(line))
	return true
}
