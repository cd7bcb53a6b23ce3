package source

import (
	"cmp"
	"slices"
	"strings"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// marks is what a pasted line is known to be.
type marks uint16

const (
	indented marks = 1 << iota
	typed          // the user's own command
	quiet          // a log's chatter or warning
	library        // names code that is not the user's
	query
	severe
	firstSevere
	lastSevere
	frame // of a trace, in the user's own code
	firstFrame
	lastFrame
)

func marksOf(text string) (m marks) {
	has := func(signs ...string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
	}
	opening, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	if strings.HasPrefix(text, " ") || strings.HasPrefix(text, "\t") {
		m |= indented
	}
	if has("node_modules", "-packages", "/lib/python", "/go/src/", "/pkg/mod/", "/gems/", "vendor/", "node:", ".cargo", " java.", " org.", "react-dom", "chunk-") {
		m |= library
	}
	switch {
	case slices.Contains([]string{"$", "❯", "➜", "%", ">"}, opening):
		return m | typed
	case slices.Contains([]string{"SELECT", "FROM", "WHERE", "JOIN", "GROUP", "ORDER", "UPDATE", "INSERT", "CREATE"}, opening):
		return m | query
	case (opening == "at" || opening == "File") && m&library == 0:
		return m | frame
	case has("INFO", "DEBUG", "WARN", "npm warn", "Traceback"):
		return m | quiet
	case has("ERR", "Error", "error:", "error ", "error[", "Exception", "FAIL", "FATAL", "fatal", "panic", "Caused by"):
		return m | severe
	}
	return m
}

type line struct {
	words []prose.Word
	marks marks
	at    int
	// rank is low for a line that is likelier to matter.
	rank int
}

// tellingLines reads as much pasted output as is allowed: lines that tell of trouble first, chatter last,
// and of each sort those near either end.
func tellingLines(pasted []string) []line {
	var lines []line
	for at, text := range pasted {
		// Times and counters are all that tells many lines of a log apart.
		words := slices.DeleteFunc(prose.Output(text), func(w prose.Word) bool { return w.Is(lex.Number) && strings.ContainsAny(w.Text, ":-.") })
		words = words[:min(len(words), longestLine)]
		isRepeat := func(l line) bool {
			return slices.EqualFunc(l.words, words, func(a, b prose.Word) bool { return a.Key == b.Key || a.Is(lex.Number) && b.Is(lex.Number) })
		}
		if len(words) == 0 || slices.ContainsFunc(lines, isRepeat) {
			continue
		}
		l := line{words, marksOf(text), at, min(at, len(pasted)-1-at)}
		switch {
		case l.marks&severe != 0:
		case l.marks&(quiet|library) != 0:
			l.rank += 2 * len(pasted)
		case l.marks&frame == 0 && !slices.ContainsFunc(words, func(w prose.Word) bool { return w.Kind.Has(lex.Trouble) }):
			l.rank += len(pasted)
		}
		lines = append(lines, l)
	}
	markEnds(lines, severe, firstSevere, lastSevere)
	markEnds(lines, frame, firstFrame, lastFrame)
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.rank, b.rank) })
	room := mostPasted
	lines = slices.DeleteFunc(lines, func(l line) bool {
		room -= len(l.words)
		return room < 0
	})
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(a.at, b.at) })
	return lines
}

// markEnds marks the first and the last line of a sort, since tools put the cause at one end or the other.
func markEnds(lines []line, sort, first, last marks) {
	var latest *line
	for i := range lines {
		if l := &lines[i]; l.marks&sort != 0 {
			if latest == nil {
				l.marks |= first
			}
			latest = l
		}
	}
	if latest != nil {
		latest.marks |= last
	}
}
