package catalog

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/agent"
	"earmark/internal/disk"
)

// resumer writes resume commands. It remembers, for each folder, how a command starts.
type resumer map[string]string

// resume goes to the session's folder first, if that is still there: agents look for a session by their folder.
func (r resumer) resume(a agent.Agent, s agent.Session) string {
	cd, ok := r[s.Dir]
	if !ok {
		if filepath.IsAbs(s.Dir) && disk.Exists(s.Dir) {
			cd = "cd " + quote(s.Dir) + " && "
		}
		r[s.Dir] = cd
	}
	words := a.Resume(s)
	for i, word := range words {
		words[i] = quote(word)
	}
	return cd + strings.Join(words, " ")
}

// quote makes one word of a POSIX shell, on one line, of any text.
func quote(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./", r)
	}
	switch {
	case text != "" && !strings.ContainsFunc(text, special):
		return text
	case utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }):
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	escaped := []byte("$'")
	for _, b := range []byte(text) {
		if b < utf8.RuneSelf && !special(rune(b)) {
			escaped = append(escaped, b)
		} else {
			escaped = fmt.Appendf(escaped, `\%03o`, b)
		}
	}
	return string(escaped) + "'"
}
