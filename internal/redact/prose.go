package redact

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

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
