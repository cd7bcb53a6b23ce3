package gate

import (
	"strings"
	"unicode"

	"earmark/internal/title"
)

// withoutEscapes drops the colour codes that an agent's command may print around a reply.
func withoutEscapes(text string) string {
	parts := strings.Split(text, "\x1b[")
	for i := 1; i < len(parts); i++ {
		rest := strings.TrimLeft(parts[i], "0123456789;?")
		parts[i] = strings.TrimPrefix(rest, string(firstRune(rest)))
	}
	return strings.Join(parts, "")
}

var reasoningMarks = [...]struct{ open, shut string }{
	{"<think>", "</think>"}, {"<thinking>", "</thinking>"}, {"<thought>", "</thought>"}, {"<reasoning>", "</reasoning>"},
	{"<reflection>", "</reflection>"}, {"<analysis>", "</analysis>"}, {"<scratchpad>", "</scratchpad>"},
	{"<Think>", "</Think>"}, {"<THINK>", "</THINK>"}, {"[THINK]", "[/THINK]"}, {"◁think▷", "◁/think▷"},
	{"<seed:think>", "</seed:think>"}, {"<|begin_of_thought|>", "<|end_of_thought|>"},
	{"<|channel|>analysis", "<|channel|>final<|message|>"}, {"Thinking...\n", "...done thinking."},
}

// endTokens are where a model meant to stop.
var endTokens = [...]string{"<|im_end|>", "<|endoftext|>", "<|eot_id|>", "<|end|>", "<|return|>", "<end_of_turn>", "</s>", "[end of text]"}

// withoutReasoning keeps what follows the last reasoning block. Some servers leave out the opening mark.
func withoutReasoning(text string, t task) (string, error) {
	for _, mark := range reasoningMarks {
		if at := strings.LastIndex(text, mark.shut); at >= 0 {
			before, _, _ := strings.Cut(text[:at], mark.open)
			if text = text[at+len(mark.shut):]; strings.TrimSpace(text) == "" && len(before) < at {
				text = before // the title came first
			}
		}
		// Within a line, the mark may be what the task is about.
		if at := strings.Index(strings.TrimSpace(text), mark.open); at == 0 || at > 0 && !strings.Contains(t.prompt, mark.open) {
			return "", errUnfinished
		}
	}
	for _, token := range endTokens {
		text, _, _ = strings.Cut(text, token)
	}
	for _, tag := range [...]string{"title", "slug"} {
		if strings.Contains(text, "</"+tag+">") {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "<"+tag+">", "\n"+tag+": "), "</"+tag+">", "\n")
		}
	}
	return text, nil
}

// withoutFence drops a code fence, and reports one that opens a program.
func withoutFence(line string) (rest string, isCode bool) {
	const plainKinds wordSet = "text txt plain plaintext markdown md json yaml yml"
	if !hasAnyPrefix(line, "```", "~~~") {
		return strings.TrimSuffix(line, "```"), false
	}
	rest = strings.Trim(line, "`~ ")
	if rest == "" || plainKinds.has(strings.ToLower(rest)) {
		return "", false
	}
	return strings.TrimPrefix(rest, "json "), !hasAnySuffix(line, "```", "~~~") && !strings.ContainsAny(rest, " -") && rest[0] < 0x80
}

var wrappers = [...][2]string{
	{"**", "**"}, {"__", "__"}, {"*", "*"}, {"_", "_"}, {`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"},
	{"„", "“"}, {"«", "»"}, {"「", "」"}, {"『", "』"}, {"《", "》"}, {"【", "】"}, {"[", "]"}, {"(", ")"},
}

// unwrap drops a line's bullet, heading mark or spinner, its emphasis, and the quotes around the whole of it.
func unwrap(line string) string {
	for {
		next := withoutBullet(title.Printable(line))
		for _, w := range wrappers {
			inner, opens := strings.CutPrefix(strings.TrimRight(next, ".。,"), w[0])
			inner, closes := strings.CutSuffix(inner, w[1])
			// __init__ is a name, and "a" and "b" are two quotations.
			if opens && closes && (w[1] == "'" || !strings.Contains(inner, w[1])) && (w[0][0] != '_' || strings.Contains(inner, " ")) {
				next = inner
			}
		}
		if strings.Count(next, "**") >= 2 {
			next = strings.ReplaceAll(next, "**", "")
		}
		if next = strings.ReplaceAll(next, "`", ""); next == line {
			return line
		}
		line = next
	}
}

func withoutBullet(line string) string {
	mark, rest, found := strings.Cut(line, " ")
	numbered := len(mark) == 2 && isNumber(mark) && (mark[1] == '.' || mark[1] == ')')
	glyph := !strings.ContainsFunc(mark, func(r rune) bool { return r < unicode.MaxASCII || !unicode.IsSymbol(r) && !unicode.IsMark(r) })
	if found && (numbered || glyph || strings.Trim(mark, "#>-*•·") == "") {
		return rest
	}
	return line
}

// splitLabel returns titleLabels or slugLabels and what follows the label; else kinds and the whole line.
func splitLabel(line string) (kind, string) {
	const longest = 160
	at := strings.IndexAny(line, ":：\"“「«")
	if at <= 0 || at > longest {
		return kinds, line
	}
	// The label ends at the first colon, or at the quote in: The title is "X".
	label, value := strings.TrimSpace(fold(line[:at])), unwrap(strings.TrimLeft(line[at:], ":："))
	if !hasAnyPrefix(line[at:], ":", "：") && (value == line[at:] || !leadIns.in(label)) {
		return kinds, line
	}
	switch label {
	case "line 1", "first line":
		return titleLabels, value
	case "line 2", "second line":
		return slugLabels, value
	}
	for _, k := range [...]kind{slugLabels, titleLabels} {
		if k.in(label) && (only(label, k, qualifiers) || leadIns.in(label)) && (k == titleLabels || !titleLabels.in(strip(label, k))) {
			return k, value
		}
	}
	if label != "" && only(label, leadIns) && leadIns.in(label) { // "Sure: X"
		return titleLabels, value
	}
	return kinds, line
}

// isLeadIn is true of a line that only announces the title.
func isLeadIn(line string) bool {
	line = unwrap(line)
	if label, value := splitLabel(line); label != kinds && value != "" {
		return false
	}
	plain := newCandidate(line).plain
	announces := hasAnySuffix(line, ":", "：")
	if titleLabels.in(plain) || slugLabels.in(plain) {
		return announces || leadIns.in(plain) && hasAnySuffix(line, ".", "!", "。", "！") && !refusals.in(plain)
	}
	return leadIns.in(plain) && only(plain, leadIns, qualifiers)
}
