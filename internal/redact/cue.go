package redact

import (
	"cmp"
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

// supplied is true of a cue that follows "with", or a user's name: "login bob password X".
func supplied(text string, at int) bool {
	if suppliers.has(wordBefore(text, at)) || byteAt(text, at-1) == '(' {
		return true
	}
	near := text[max(0, at-64):at]
	near = strings.TrimRight(near, " ,，")
	user := skipBack(near, len(near), isName)
	return user < len(near) && accounts.endOf(strings.TrimRight(near[:user], " :："))
}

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
		plainPassword(text, *value, operator == " ")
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

// valueInProse looks a few words past a cue: "the password for the staging box is X".
func (s *scan) valueInProse(from int, w walk) (end int) {
	const mostWords = 8
	w.tied, w.subject = true, true
	for range mostWords {
		at := skip(s.text, from, isBlank)
		if w.stated {
			at = yamlValue(s.text, at)
		}
		p := pieceAt(s.text, at)
		if p.next == from || p.text == Mark {
			break
		}
		if w.takes(s.text, p) {
			if end = s.addPiece(wholePhrase(s.text, p)); w.last != "from" { // "from X to Y" has two
				break
			}
		}
		if !w.pass(s.text, p) {
			break
		}
		from = p.next
	}
	return end
}

// walk is what the words between a cue and the next piece have said.
type walk struct {
	cue      cue
	supplied bool // the value may follow the cue with no link
	service  bool // the cue follows the name of what the password is for
	last     string
	strays   int  // words that neither link nor state
	subject  bool // the secret is still the subject: "password for the box", not "password form"
	tied     bool // the last word may introduce a value
	stated   bool // the last word says that a value follows
}

func (w *walk) takes(text string, p piece) bool {
	direct := w.strays == 0
	switch {
	case reference(p.text):
		return false
	case !w.tied:
		near := w.strays == 1 && len(p.text) >= 10 && count(p.text, isDigit) >= 4 && all(p.text, isAlnum) // "токен бота X"
		return (w.subject || near) && looksSecret(p, hintCue, false)
	case looksSecret(p, w.cue, direct):
		return w.subject || len(p.text) >= 8 || all(p.text, isDigit)
	case !w.subject || w.cue != passwordCue && (w.cue != tokenCue || len(p.text) < 10 || !all(p.text, isLower)):
		return false
	case w.cue == passwordCue && w.stated && numberedProduct(p.text):
		return true
	case w.cue == passwordCue && w.service && w.last == "" && madeUp(p.text):
		return true
	case p.quoted:
		return (w.stated || direct && w.last != ",") && !ordinary.has(p.text)
	}
	if (w.supplied || strings.Count(p.text, "-") >= 2) && w.last == "" && w.cue == passwordCue {
		return !collocations.has(p.text) && plainPassword(text, p, strings.HasPrefix(text[p.next:], " to "))
	}
	return w.stated && (w.last != "to" || direct) && plainPassword(text, p, false)
}

// pass steps over a piece that is not the value, and reports whether one may still follow.
func (w *walk) pass(text string, p piece) bool {
	after := text[p.end:p.next]
	if strings.ContainsAny(after, ".?!;。？！；") {
		return false
	}
	copula := copulas.has(p.text) || len(p.text) <= len("设置为") && unspacedLinks.endOf(p.text)
	link := links.has(p.text)
	userName := w.last == "as" || strings.HasPrefix(text[p.next:], " / ")
	w.stated = copula || unspacedLinks.endOf(p.text) || strings.ContainsAny(after, ":：")
	w.tied = w.stated || link || w.strays == 0 && strings.ContainsAny(after, ",(")
	w.last = cmp.Or(p.text, after)
	if p.text == "" || copula || link || userName {
		return true
	}
	if w.strays++; w.strays == 1 {
		w.subject = owners.has(p.text) && (w.cue > pinCue || p.text != "on")
	}
	return w.cue > pinCue || w.subject || w.cue == pinCue && w.strays == 1
}

// wholePhrase extends a plain word that opens a passphrase to the end of its clause.
func wholePhrase(text string, p piece) piece {
	if !p.quoted && phraseBefore(text, p.start) {
		p.end = skipBack(text, skip(text, p.end, func(c byte) bool { return isLetter(c) || c == ' ' }), isBlank)
	}
	return p
}

func phraseBefore(text string, at int) bool {
	return strings.Contains(text[max(0, at-len("phrase is: ")):at], "phrase")
}

// valueBefore finds "use X as the password".
func (s *scan) valueBefore(at int, c cue) {
	if c < tokenCue {
		return
	}
	from := runeStart(s.text, max(0, at-96))
	before := strings.TrimRight(s.text[from:at], " ")
	for range 4 {
		start := strings.LastIndexByte(before, ' ') + 1
		if r, _ := utf8.DecodeLastRuneInString(before); unspaced(r) {
			start = skipBack(before, len(before), func(c byte) bool { return c >= utf8.RuneSelf })
		}
		word := before[start:]
		before = strings.TrimRight(before[:start], " ")
		if namers.has(word) {
			if value := pieceAt(s.text, skipBack(s.text, from+len(before), isGraphic)); looksSecret(value, c, false) {
				s.addPiece(value)
			}
			return
		}
		if !articles.has(word) && !keyKinds.has(word) && !passKinds.has(word) {
			return
		}
	}
}
