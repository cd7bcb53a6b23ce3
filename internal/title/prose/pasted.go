package prose

import (
	"slices"
	"strings"
	"unicode"

	"earmark/internal/title/lexicon"
)

// separate sorts lines into those that the user wrote, blank ones included, and those pasted.
func separate(text string) (written, pasted []string) {
	lines := strings.Split(text, "\n")
	machine := markPasted(lines)
	// Beside Chinese, Japanese or Korean writing, a line of English is a program's.
	asian := false
	for i, line := range lines {
		asian = asian || !machine[i] && mostlyAsian(line)
	}
	for i, line := range lines {
		at := errorStart(line)
		if machine[i] || at > 0 && strings.ContainsAny(line[:1], "([") || asian && !hasAsian(line) && strings.Count(line, " ") > 1 && (len(pasted) > 0 || i+1 < len(lines) && machine[i+1] || strings.Count(line, " ") > 2) &&
			!isPersonal(line) {
			at = 0
		}
		if at < 0 {
			written = append(written, line)
			continue
		}
		own, output := cutRemark(line[at:])
		if strings.TrimSpace(output) != "" {
			pasted = append(pasted, output)
		}
		if at > 0 || own != "" {
			written = append(written, line[:at], own)
		}
	}
	return written, pasted
}

// markPasted finds fenced lines, lines that look like a program's, and the impersonal lines that touch them.
// It takes the fences themselves out of lines.
func markPasted(lines []string) []bool {
	machine := make([]bool, len(lines))
	fenced, start := false, 0 // start is the paragraph's first line
	for i, line := range lines {
		switch trimmed := strings.TrimSpace(line); {
		case strings.Count(trimmed, "```") == 1:
			lines[i], _, _ = strings.Cut(trimmed, "```")
			machine[i], fenced, start = fenced, !fenced, i+1
		case trimmed == "":
			start = i + 1
		case fenced || isMachineLine(line):
			machine[i] = true
			for j := i - 1; j >= start && !machine[j] && !isPersonal(lines[j]) && (j > start || looksLikeOutput(lines[j])); j-- {
				machine[j] = true
			}
		case i > start && machine[i-1]:
			machine[i] = !isPersonal(line) && (i+1 < len(lines) && strings.TrimSpace(lines[i+1]) != "" || looksLikeOutput(line))
		}
	}
	return machine
}

// looksLikeOutput is the weaker test for a line at the edge of pasted output.
func looksLikeOutput(line string) bool {
	return !strings.HasSuffix(strings.TrimSpace(line), ":") &&
		(strings.ContainsAny(line[:1], " \t>") || strings.Contains(line, ": ") || strings.HasSuffix(line, "...") ||
			strings.ContainsAny(line[:1]+line[len(line)-1:], "0123456789"))
}

// isPersonal reports whether a line sounds like the user: it speaks of them, asks, or gives an order.
func isPersonal(line string) bool {
	words := strings.Fields(strings.ToLower(line))
	return mostlyAsian(line) || len(words) > 0 && (set(" fix why what how help can any # ## ### ").has(words[0]) && line[0] != ' ' ||
		slices.ContainsFunc(words, set(" i i'm im i've my me we our pls plz ").has))
}

func hasAsian(line string) bool { return strings.ContainsFunc(line, lexicon.IsAsian) }

func mostlyAsian(line string) bool {
	return hasAsian(line) && 2*len([]rune(line)) < len(line)+len(line)/4
}

// cutRemark splits what the user typed after an error on its line.
func cutRemark(line string) (own, output string) {
	if errorStart(line) != 0 {
		return "", line
	}
	at := strings.IndexFunc(line, lexicon.IsAsian)
	for _, opening := range []string{" when i ", " when I ", " whenever ", " after i ", " after I ", " how do ", " can you ", " please ", " why "} {
		if at < 0 {
			at = strings.Index(line, opening)
		}
	}
	if at < 0 {
		return "", line
	}
	return line[at:], line[:at]
}

// errorStart finds "TypeError: ..." and its like in a line, or gives -1.
func errorStart(line string) int {
	for _, ending := range []string{"Error: ", "Exception: ", "nWarning: ", "NotFound: ", "DoesNotExist: ", "NotUnique: ", "error[E", "SQLSTATE[", "error TS", "panic: ", "fatal: ", "ERROR: "} {
		if at := strings.Index(line, ending); at >= 0 {
			return len(strings.TrimRightFunc(line[:at], func(r rune) bool {
				return r < 0x80 && (unicode.IsLetter(r) || unicode.IsDigit(r)) || r == '.' || r == '_' || r == ':'
			}))
		}
	}
	return -1
}

const (
	// machineOpeners start lines of output and of code, in exactly this letter case.
	machineOpeners set = " $ ❯ ➜ % >>> PS Traceback Caused Uncaught Unhandled Exception FAIL FAILED FAILURE: PASS ERROR ERROR: Error: error: " +
		"WARN WARNING WARNING: Warning: warning: INFO DEBUG FATAL FATAL: fatal: panic: hint: remote: note: E goroutine === --- +++ @@ --> " +
		"│ | ╷ ╵ ● ✕ ✗ × ✓ ✔ ⎯ SELECT ORDER GROUP LIMIT FROM WHERE INSERT CREATE JOIN RUN #include #!/bin/bash def func fn const // /* "
	codeSymbols = "{}[]()<>=;|\\^~&$"
)

func isMachineLine(line string) bool {
	trimmed := strings.TrimSpace(line)
	first, rest, _ := strings.Cut(trimmed, " ")
	second, _, _ := strings.Cut(rest, " ")
	letters, digits, symbols := census(trimmed)
	indented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
	hasAddress := strings.Contains(trimmed, "://")
	switch {
	case set(" # ## ### - * ").has(first) && line[0] != ' ':
		return false
	case isLogLine(first, second), isToolLine(first, second), errorStart(trimmed) == 0,
		strings.HasPrefix(first, "./") && strings.Count(rest, " ") < 2 && Extension(first) == "":
		return true
	case mostlyAsian(trimmed) && symbols < 4,
		!hasAsian(trimmed) && line[0] != ' ' && isPersonal(first+" "+second) && unicode.IsLetter(rune((second + " ")[0])):
		return false
	case set(" thread package diff ").has(first) && len(rest) < 60:
		// People open sentences with these too.
		return symbols > 0 || strings.ContainsAny(rest, "'/") || second == rest
	case machineOpeners.has(first) && (len(rest) < 60 || !unicode.IsLower(rune(first[0])) || strings.HasSuffix(first, ":")):
		return true
	case first == "at" && strings.ContainsAny(rest, "(:"), first == "File" && strings.HasPrefix(rest, `"`),
		isPosition(first) && (rest == "" || strings.HasSuffix(first, ":") || second == "-"):
		return true // a frame of a trace, or a compiler's report
	case hasAddress && rest == "":
		return false
	case len(strings.FieldsFunc(strings.ReplaceAll(trimmed, "   ", "\t"), func(r rune) bool { return r == '\t' })) > 3:
		return true // the columns of a table
	case strings.Contains(trimmed, "********"), strings.HasSuffix(trimmed, " ****"), digits > 2 && strings.Contains(trimmed, "   ") && strings.Count(strings.Join(strings.Fields(trimmed), " "), " ") < 5,
		strings.HasPrefix(first, "[") && strings.HasSuffix(second, "]:"):
		return true // a banner, a row of figures, or a logger's name
	case letters == 0:
		return symbols > 2 || digits+symbols > 8
	case strings.ContainsAny(trimmed[len(trimmed)-1:], "{};") && symbols > 1, indented && symbols > 0 && !strings.ContainsAny(first, "-*•"),
		len(first) > 120 && !hasAsian(first) && !strings.Contains(first, "/"):
		return true // code or data
	}
	return symbols >= 3 && 5*symbols > letters || digits > 12 && digits > letters && !hasAddress
}

// census counts a line's characters. An Asian letter says as much as three others.
func census(line string) (letters, digits, symbols int) {
	for _, r := range line {
		switch {
		case lexicon.IsAsian(r):
			letters += 3
		case unicode.IsLetter(r):
			letters++
		case unicode.IsDigit(r):
			digits++
		case strings.ContainsRune(codeSymbols, r):
			symbols++
		}
	}
	return letters, digits, symbols
}

// isLogLine knows a time or a level among a line's first two words.
func isLogLine(first, second string) bool {
	return isTimestamp(first) || strings.HasPrefix(first, "INFO:") || strings.HasPrefix(first, "ERROR:") ||
		set(" I W E D ").has(first) && len(second) > 2 && second[0] == '(' && strings.Trim(second, "(0123456789)") == "" ||
		second == "ERR!" || second == "WARN" || first == "npm" && (second == "error" || second == "warn") ||
		strings.HasPrefix(first, "[") && machineOpeners.has(strings.ToUpper(strings.Trim(first, "[]:")))
}

// isToolLine knows "nginx: [emerg] ..." and "bash: foo: ...", where a program signs its complaint.
func isToolLine(first, second string) bool {
	return strings.HasSuffix(first, ":") && first == strings.ToLower(first) && !hasAsian(first+second) &&
		(strings.HasSuffix(second, ":") || strings.HasPrefix(second, "[") && strings.HasSuffix(second, "]"))
}

// isTimestamp knows 2026-04-11, [09:15:32] and their like.
func isTimestamp(word string) bool {
	word = strings.TrimLeft(word, "[")
	return len(word) >= 8 && strings.Trim(word[:8], "0123456789-:/") == "" &&
		strings.Count(word[:8], "-")+strings.Count(word[:8], ":")+strings.Count(word[:8], "/") == 2
}

// isPosition knows main.go:12:5 and app.ts(3,1).
func isPosition(word string) bool {
	file := strings.TrimRight(word, "0123456789:,()")
	place := word[len(file):]
	return len(place) >= 2 && strings.ContainsAny(place[:1], ":(") && strings.ContainsAny(place, "0123456789") && Extension(file) != ""
}
