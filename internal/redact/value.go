package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title/lexicon"
)

// piece is one word, one quoted string, or one stretch of unspaced text.
type piece struct {
	span          // without its quotes and closing punctuation
	text   string // at most reach bytes
	quoted bool
	next   int // where the next piece may start
}

var quotes = [...][2]string{
	{`"`, `"`}, {`'`, `'`}, {"`", "`"}, {`\"`, `\"`}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"}, {"「", "」"}, {"『", "』"},
}

// pieceAt reads the piece that starts at i. It never crosses a line end.
func pieceAt(text string, i int) piece {
	line := text[i:lineEnd(text, i)]
	if strings.HasPrefix(line, Mark) {
		return piece{span: span{i, i + len(Mark)}, text: Mark, next: i + len(Mark)}
	}
	open := 0
	for _, q := range quotes {
		if !strings.HasPrefix(line, q[0]) {
			continue
		}
		open = len(q[0])
		if n := closingQuote(line[open:], q[1]); n >= 0 {
			return piece{span{i + open, i + open + n}, line[open : open+n], true, i + open + n + len(q[1])}
		}
	}
	first, _ := utf8.DecodeRuneInString(line[open:])
	word := line[open:]
	if n := strings.IndexFunc(word, func(r rune) bool { return unicode.IsSpace(r) || unspaced(r) != unspaced(first) || r == '「' }); n >= 0 {
		word = word[:n]
	}
	next := i + open + len(word)
	if n := strings.IndexAny(word, "。，；？！、"); n >= 0 {
		_, size := utf8.DecodeRuneInString(word[n:])
		word, next = word[:n], i+open+n+size
	}
	if inner := strings.TrimLeft(word, "("); len(inner) < len(word) {
		open, word = open+len(word)-len(inner), inner
	}
	word = strings.TrimRight(word, ".,;:?)}\"'`")
	return piece{span: span{i + open, i + open + len(word)}, text: word, next: next}
}

func closingQuote(text, quote string) int {
	for at := range occurrences(text, quote) {
		if byteAt(text, at-1) != '\\' {
			return at
		}
	}
	return -1
}

// addPiece removes a value, however far past reach it runs, and returns its end.
func (s *scan) addPiece(p piece) int {
	if len(p.text) > reach-2*utf8.UTFMax {
		p.end = skip(s.text, p.end, isGraphic)
	}
	s.add(p.start, p.end)
	return p.end
}

// looksSecret judges a value by its shape. The nearer and the firmer its cue, the less it takes.
func looksSecret(p piece, c cue, direct bool) bool {
	v := p.text
	if r, _ := utf8.DecodeRuneInString(v); v == "" || unspaced(r) || strings.Contains(v, " ") || strings.HasPrefix(v, "--") || code(v) || path(v) {
		return false
	}
	if all(v, isDigit) {
		return c == pinCue && len(v) >= 4 || c == passwordCue && (len(v) >= 6 || direct && len(v) >= 4) || c == tokenCue && len(v) >= 12
	}
	switch {
	case c == passwordCue && direct:
		return len(v) >= 4 && passwordLike(v) || numberedProduct(v) || len(v) >= 8 && oddShare(v) >= 45
	case ticket(v):
		return false
	case c == passwordCue:
		return len(v) >= 6 && passwordLike(v)
	case c == tokenCue:
		return len(v) >= 6 && passwordLike(v) || len(v) >= 12 && oddShare(v) >= 45
	default:
		return len(v) >= 8 && passwordLike(v) && (direct && strungTogether(v) && !numbered(v) || count(v, func(c byte) bool { return !isLetter(c) && !isJoiner(c) }) >= 2)
	}
}

// numbered is true of user-profile-2, which is how a cache's key goes.
func numbered(v string) bool { return count(v, isJoiner) == 2 && isDigit(v[len(v)-1]) }

// strungTogether is true of plum-4-anvil, where even one digit is no mere number, and false of us-east-1.
func strungTogether(v string) bool { return count(v, isJoiner) >= 2 && count(v, isLetter) >= 7 }

// passwordLike is true of letters mixed with digits or symbols, unless they spell a term such as sha256.
func passwordLike(v string) bool {
	if strings.IndexFunc(v, unicode.IsLetter) < 0 || emailAddress(v) || markup(v) {
		return false
	}
	if strings.ContainsAny(strings.TrimRight(v, "!"), "!@#$%^&*") || strings.HasSuffix(v, "!") && count(v, isDigit) >= 2 {
		return true
	}
	term := false // the part before takes a version or a size
	for start, end := range runs(v, isAlnum) {
		part := v[start:end]
		name := part[:skipBack(part, len(part), isDigit)]
		unit := part[skip(part, 0, isDigit):]
		switch {
		case name == "" && (term || len(part) == 1 && !strungTogether(v) || start == 0 && units.has(strings.TrimLeft(v[end:], "-"))):
		case technical.has(name) || products.has(name) || isDigit(part[0]) && units.has(unit) && (unit != "x" || len(part) <= len("100x")):
			term = true
		case count(part, isDigit) > 0:
			return true
		default:
			term = false
		}
	}
	return false
}

// numberedProduct is true of Python3 and postgres123: a version, unless it is said to be the password.
func numberedProduct(v string) bool {
	name := v[:skipBack(v, len(v), isDigit)]
	return name != v && products.has(name)
}

// madeUp is true of a word that is not English, nor a term of the trade.
func madeUp(v string) bool {
	word := strings.ToLower(v)
	if len(v) < 6 || !all(v, isLetter) || ordinary.has(v) || collocations.has(v) {
		return false
	}
	for _, ending := range [...]string{"", "s", "es"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && lexicon.IsEnglish(stem) {
			return false
		}
	}
	return true
}

// markup is true of bold text, links, scoped packages and literals, whose symbols make no password.
func markup(v string) bool {
	return strings.Contains(v, "**") || strings.Contains(v, "](") || strings.Contains(v, "://") || oneOf(v[0], "[]") ||
		v[0] == '@' && strings.Contains(v, "/") || count(v, isDigit) == 0 && oneOf(v[0], "&*!@#")
}

// strongPassword needs no cue but a -p: ports, folders and package names do not look like this.
func strongPassword(v string) bool {
	return len(v) >= 8 && !strings.ContainsAny(v, "/:.$") && count(v, isLower) > 0 &&
		(count(v, isUpper) > 0 || strings.ContainsAny(v, "!@#%^&")) && passwordLike(v)
}

// sure is true of P@ssw0rd and Hunter22!, which need no cue at all, and false of Repo#123 and React@18.
func sure(v string) bool {
	const symbols = "!@#$%&*"
	name := skip(v, 0, isAlnum)
	return len(v) >= 8 && len(v) <= 32 && name > 0 && name < len(v) && count(v, isDigit) > 0 && count(v, isUpper) > 0 &&
		all(v, func(c byte) bool { return isAlnum(c) || oneOf(c, symbols) }) &&
		(v[name] == '!' && count(v, isDigit) >= 2 || v[name] != '!' && name < 4 && count(v[name:], isLower) >= 3) && passwordLike(v)
}

// plainPassword takes a word without digits for the password if it is not an everyday word, and
// if it closes its clause (or stands anywhere, as a flag's argument does).
func plainPassword(text string, p piece, anywhere bool) bool {
	const (
		inflections wordList = " ed ing ly able ible less ful ive ado ada ido ida é ée "
		aboutFlags  wordList = " flag option argument arg parameter param switch support is "
	)
	v := p.text
	if r, _ := utf8.DecodeRuneInString(v); len(v) < 4 || unspaced(r) || !unicode.IsLetter(r) || code(v) || path(v) ||
		count(v, isDigit) > 0 || ordinary.has(strings.TrimRight(v, "!")) || aboutFlags.has(v) ||
		inflections.endOf(v) && count(v[1:], isUpper) == 0 && strings.Count(v, "-") < 2 {
		return false
	}
	if anywhere || p.next > p.end || phraseBefore(text, p.start) || strings.Count(v, "-") >= 2 {
		return true
	}
	next := pieceAt(text, skip(text, p.next, isBlank))
	r, _ := utf8.DecodeRuneInString(next.text)
	return !unicode.IsLetter(r) || unspaced(r) || conjunctions.has(next.text)
}

// reference is true of what stands in for a value: $VAR, ${var}, {{ var }}, <your key>, ****.
func reference(v string) bool {
	switch {
	case strings.HasPrefix(v, Mark), strings.Trim(v, "*.xX…•_-") == "":
		return true
	case v[0] == '$':
		return oneOf(byteAt(v, 1), "{(") || all(v[1:], func(c byte) bool { return isUpper(c) || c == '_' }) || namesSecret(v[1:])
	case v[0] == '%':
		return len(v) == 2 || v[len(v)-1] == '%'
	}
	return v[0] == '{' || v[0] == '<' && (v[len(v)-1] == '>' || count(v, isDigit) == 0)
}

// code is true of an expression: a call, an index, or a variable that is itself named after a secret.
func code(v string) bool {
	name := skip(v, 0, isName)
	if count(v[:name], isDigit) > 0 {
		return false
	}
	const holders wordList = " os process env config settings self this req request args props "
	holder, _, dotted := strings.Cut(v, ".")
	call := name > 0 && oneOf(byteAt(v, name), "([<") && (!strings.Contains(v, ")") || !isAlnum(byteAt(v, strings.IndexByte(v, ')')+1)))
	return call || dotted && holders.has(holder) || namesSecret(v)
}

// namesSecret is true of password, db_password and newPassword, and false of MyPassword and supersecret.
func namesSecret(v string) bool {
	variable := strings.ContainsAny(v, "_.") || isLower(byteAt(v, 0)) && compound(v) || len(v) <= len("password")
	return variable && all(v, isName) && count(v, isDigit) == 0 && !strings.Contains(v, "-") && wordCue("", v) != noCue
}

// path is true of a file's name or an address, which say where a secret is kept.
func path(v string) bool {
	file, _, _ := strings.Cut(v, ":")
	if dot := strings.LastIndexByte(file, '.'); dot >= 0 && fileTypes.has(file[dot+1:]) {
		return true
	}
	for _, start := range [...]string{"./", "../", "~/", "http://", "https://"} {
		if strings.HasPrefix(v, start) {
			return true
		}
	}
	return strings.HasPrefix(v, "/") && oddShare(v) < 40
}

// ticket is true of PAY-88 and #88.
func ticket(v string) bool {
	dash := skip(v, 0, isUpper)
	return oneOf(byteAt(v, dash), "-#") && all(v[dash+1:], isDigit)
}
