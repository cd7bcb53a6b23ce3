package phrase

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// widestKind is the length past which an exception's name leaves no room for what it is about.
const widestKind = 24

// A report is what pasted output says went wrong.
type report struct {
	// test is a failing test; kind an exception or an error code; message the words after it.
	test, kind, message string
	// place is the user's own file in a trace, and tool the command that was run.
	place, tool string
}

// failure words a pasted error as a task: "Fix KeyError in billing". It is empty if nothing failed.
func failure(d prose.Document) []prose.Word {
	r := readReport(d.Pasted)
	if r.test == "" && r.kind == "" && r.message == "" {
		return nil
	}
	var words []prose.Word
	if fix, ok := made("fix", lex.Verb, d.Language); ok {
		words = append(words, fix)
	}
	first, _, _ := strings.Cut(r.message, ". ")
	if links := strings.Split(first, ": "); len(links) > 2 && r.kind == "" && strings.Count(links[len(links)-1], " ") > 0 {
		first = links[len(links)-1] // a chain of errors ends in its cause
	}
	message, english := prose.Line(strings.ReplaceAll(first, "`", "'"))
	if end := slices.IndexFunc(message, func(w prose.Word) bool { return w.Is(lex.Break) }); end > 1 {
		message = message[:end]
	}
	named := slices.DeleteFunc(slices.Clone(message), func(w prose.Word) bool {
		return !w.Identifier || w.Kind.Has(lex.Name) || strings.Contains(w.Text, " ") || len(w.Text) < 3 || w.Text[0] == '%' || w.Text[0] == '.' && len(w.Text) < 4 ||
			r.kind != "" && len(w.Text)+len(r.kind) > 26 || !isSubject(w)
	})
	problem, ok := made("error", lex.Noun, d.Language)
	if !ok {
		problem, _ = made("error", lex.Noun, lex.For("en"))
	}
	switch {
	case r.test != "":
		return append(words, identifier(r.test))
	case r.kind != "":
		subject := slices.Concat(named[:min(len(named), 1)], identifiers(r.place), identifiers(r.tool))
		if r.kind != strings.ToUpper(r.kind) {
			subject = append(subject, firstNouns(message)...) // a code such as EADDRINUSE says it all
		}
		if len(subject) > 0 {
			words = append(words, subject[0])
		}
		if len(subject) > 0 && len(r.kind) > widestKind {
			return append(words, problem)
		}
		kind := identifier(r.kind)
		kind.Kind = lex.Trouble
		return append(words, kind)
	}
	refusal := len(message) > 1 && message[0].Is(lex.Negation) && len(named) < 2
	if (len(named) == 0 || refusal) && english == d.Language &&
		slices.ContainsFunc(message, func(w prose.Word) bool { return w.Kind.Has(lex.Trouble) && !w.Kind.Has(lex.Plain) }) {
		// The message says it best: "connection refused".
		if len(message) > 3 && message[1].Kind.Has(lex.Plain) && message[1].Pause == prose.Colon {
			message = message[2:] // "runtime error: ..."
		}
		if end := slices.IndexFunc(message, func(w prose.Word) bool { return w.Pause > 0 }); end > 1 {
			message = message[:end+1]
		}
		tool := identifiers(r.tool)
		for i := range tool {
			tool[i].Pause = prose.Colon
		}
		return append(tool, message...)
	}
	if len(named) == 0 {
		if named = slices.Concat(identifiers(cmp.Or(r.place, r.tool)), firstNouns(message)); len(named) == 0 {
			return nil
		}
	}
	if len(named) == 1 && named[0].Text != r.tool {
		named = append(identifiers(r.tool), named...)
	}
	for _, w := range named[:min(len(named), 3)] {
		w.Pause = 0
		words = append(words, w)
	}
	return append(words, problem)
}

func identifier(text string) prose.Word {
	return prose.Word{Text: text, Key: strings.ToLower(text), Part: lex.Noun, Identifier: true}
}

// identifiers is the text as a word, or nothing if it is empty or would give something away.
func identifiers(text string) []prose.Word {
	words, _ := prose.Line(text)
	if len(words) != 1 || words[0].Text == "" {
		return nil
	}
	return []prose.Word{identifier(words[0].Text)}
}

// firstNouns is the first noun phrase that has a subject in it.
func firstNouns(words []prose.Word) []prose.Word {
	start := slices.IndexFunc(words, func(w prose.Word) bool { return len(w.Text) > 2 && isSubject(w) })
	if start < 0 {
		return nil
	}
	end := start + 1
	for end < len(words) && words[end].Is(lex.Noun) && words[end-1].Pause == 0 && !words[end].Kind.Has(lex.Trouble) {
		end++
	}
	nouns := slices.Clone(words[start:end])
	nouns[len(nouns)-1].Pause = 0
	return nouns
}

func readReport(lines []string) report {
	var r report
	python, strength := false, 0
	for _, line := range lines {
		fields := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || c == '│' })
		if len(fields) == 0 {
			continue
		}
		python = python || fields[0] == "Traceback"
		if len(fields) > 1 && r.tool == "" && slices.Contains([]string{"$", "❯", "➜", "%", ">"}, fields[0]) {
			r.tool = fields[1]
		} else if fields[0] == "npm" {
			r.tool = "npm"
		}
		if test := failingTest(fields); r.test == "" {
			r.test = test
		}
		// Python prints the innermost frame and the final exception last; others print them first.
		if place := ownFile(fields); place != "" && (r.place == "" || python) {
			r.place = place
		}
		kind, message, s := complaint(fields)
		if len(kind) > widestKind && strength == 3 {
			continue
		}
		if s > strength || s > 0 && s == strength && (python || fields[0] == "Caused") {
			r.kind, r.message, strength = kind, message, s
		}
	}
	return r
}

// failingTest reads the lines with which Go, pytest, Jest and their like report a test.
func failingTest(fields []string) string {
	at := slices.IndexFunc(fields, func(f string) bool { return f == "FAIL:" || f == "FAILED" || f == "FAIL" })
	if at < 0 || len(fields) < 2 {
		return ""
	}
	name := fields[min(at+1, len(fields)-1)]
	if at == len(fields)-1 {
		name = fields[0]
	}
	if colons := strings.LastIndex(name, "::"); colons >= 0 {
		name = name[colons+2:]
	} else if strings.HasPrefix(name, "Test") {
		name, _, _ = strings.Cut(name, "/")
	}
	name, _, _ = strings.Cut(name, "[")
	if words := identifiers(name); len(words) > 0 {
		name = strings.TrimSuffix(words[0].Text, "."+prose.Extension(words[0].Text))
		if lower := strings.ToLower(name); len(name) > 5 && (strings.Contains(lower, "test") || strings.Contains(lower, "spec")) {
			return name
		}
	}
	return ""
}

// ownFile is the stem of a source file that a line points at, unless it belongs to a library.
func ownFile(fields []string) string {
	for _, field := range fields {
		file, _, _ := strings.Cut(strings.Trim(path.Base(strings.ReplaceAll(field[strings.LastIndexByte(field[:len(field)-1], '(')+1:], `\`, "/")), `"',()`), ":")
		stem, _, _ := strings.Cut(file, ".")
		if prose.Extension(file) == "" || !strings.ContainsAny(field, `:"(`) || strings.Contains(field, "://") {
			continue
		}
		library := slices.ContainsFunc([]string{"node_modules", "site-packages", "/lib/python", "/go/src/", "/pkg/mod/", "/gems/", "vendor/", "node:", ".cargo", "java.", "org.", "react-dom"},
			func(mark string) bool { return strings.Contains(field, mark) })
		if !library && !slices.Contains([]string{"index", "main", "app", "manage", "__init__"}, stem) {
			return stem
		}
	}
	return ""
}

// complaint reads a line that reports an error. strength is 0 for any other line, and higher for a more exact report.
func complaint(fields []string) (kind, message string, strength int) {
	for i, field := range fields {
		word := strings.Trim(field, "[]():,'\"")
		word = word[strings.LastIndexAny(word, ".:/")+1:]
		rest := func() string { return strings.Join(fields[i+1:min(len(fields), i+24)], " ") }
		switch lower := strings.ToLower(word); {
		case len(word) > 40:
		case isErrorName(word) && fields[0] != "at" && fields[0] != "raise" && fields[0] != "except" && !strings.Contains(field, "("):
			if i > 1 && strings.Contains(fields[1], "/") {
				// A row of kubectl's table: the pod's name, less its ids.
				return word, "`" + strings.Split(fields[0], "-")[0] + "`", 4
			}
			return word, rest(), 4
		case strength > 0:
		case strings.HasPrefix(lower, "error[") || strings.HasPrefix(lower, "sqlstate[") ||
			slices.Contains([]string{"error", "fatal", "panic", "err!", "exception"}, lower) &&
				(strings.HasSuffix(field, ":") || word != lower || i == 0 || i+1 < len(fields) && strings.HasSuffix(fields[i+1], ":")):
			message, strength = rest(), 3
			if next := fields[min(i+1, len(fields)-1)]; next[0] == '[' || strings.HasSuffix(next, ":") && strings.ContainsAny(next, "0123456789") {
				message = strings.TrimPrefix(message, next) // a logger's name or a compiler's code
			}
		}
	}
	if strength == 0 && len(fields) > 2 && strings.HasSuffix(fields[0], ":") && ownFile(fields[:1]) != "" {
		message, strength = strings.Join(fields[1:min(len(fields), 24)], " "), 2 // a compiler's or a linter's line
	}
	if at := slices.Index(fields, "find"); strength == 0 && at > 0 && at+1 < len(fields) && strings.HasSuffix(fields[at-1], "not") {
		return "", "cannot " + strings.Join(fields[at:min(len(fields), at+24)], " "), 2 // what is missing is the cause
	}
	if strength == 0 && len(fields) > 2 && len(fields) < 30 && !strings.ContainsAny(fields[len(fields)-1], "{};") {
		english := lex.For("en")
		if slices.ContainsFunc(fields, func(f string) bool {
			f = strings.ToLower(strings.Trim(f, ":."))
			return slices.Contains([]string{"failed", "denied", "exceeded", "refused", "undefined", "unknown", "invalid"}, f) ||
				english.Listed(f).Kind.Has(lex.Negation) && f != "never"
		}) {
			return "", strings.Join(fields, " "), 1
		}
	}
	return "", message, min(strength, deserved(message))
}

// deserved is the most strength that a message may have: none if it says only that something failed.
func deserved(message string) int {
	if isCode := strings.Contains(message, ").") && !strings.Contains(message, "). "); message == "" || isCode || strings.HasSuffix(message, "exit status") || strings.Contains(message, "with exit code") ||
		strings.Contains(message, "exited-with") {
		return 0
	}
	switch words, _ := prose.Line(message); {
	case slices.ContainsFunc(words, isSubject):
		return 3
	case len(words) > 3 && words[0].Is(lex.Negation):
		return 1
	}
	return 0
}

// isErrorName knows TypeError, NullPointerException, ECONNREFUSED and CrashLoopBackOff.
func isErrorName(word string) bool {
	for _, ending := range []string{"Error", "Exception", "Warning", "BackOff", "Killed", "Violation", "NotFound", "DoesNotExist", "NotUnique", "Denied"} {
		if (len(word) > len(ending)+1 || word == "DoesNotExist") && strings.HasSuffix(word, ending) && unicode.IsUpper(rune(word[0])) {
			return true
		}
	}
	return len(word) >= 5 && word[0] == 'E' && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" &&
		word != "ELIFECYCLE" && !lex.For("en").Lookup(strings.ToLower(word)).Kind.Has(lex.Known)
}

// pastedSubject is the first thing that pasted code declares, else the first subject in any pasted text.
func pastedSubject(d prose.Document) []prose.Word {
	declares := []string{"def", "func", "function", "class", "fn", "struct", "interface", "type", "const", "TABLE", "FROM", "from", "module", "void"}
	for _, line := range d.Pasted {
		fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t(<{=;", r) })
		if at := slices.IndexFunc(fields, func(f string) bool { return slices.Contains(declares, f) }); at >= 0 &&
			at+1 < len(fields) && !strings.Contains(line, "import") {
			if words := identifiers(fields[at+1]); len(words) > 0 && len(words[0].Text) > 2 {
				return words
			}
		}
	}
	for _, line := range d.Pasted[:min(len(d.Pasted), 8)] {
		words, _ := prose.Line(line)
		if at := slices.IndexFunc(words, func(w prose.Word) bool { return w.Identifier && len(w.Text) > 2 && isSubject(w) }); at >= 0 {
			return []prose.Word{identifier(words[at].Text)}
		}
		if nouns := firstNouns(words); len(nouns) > 0 {
			return nouns
		}
	}
	return nil
}
