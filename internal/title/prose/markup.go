package prose

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Visible maps a character that must not reach a terminal to -1. White space stays.
func Visible(r rune) rune {
	switch {
	case r >= ' ' && r < 0x7f, unicode.IsSpace(r):
		return r
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r),
		r == unicode.ReplacementChar, r == '\ufeff', r == '\u200b', r == '\u2060', r == '\u00ad':
		return -1
	}
	return r
}

// set is words between spaces.
type set string

func (s set) has(word string) bool {
	return word != "" && strings.Contains(string(s), " "+word+" ")
}

const (
	// injected are the tags around text that an agent or an editor added.
	injected set = " system-reminder command-message local-command-stdout local-command-stderr local-command-caveat " +
		"ide_opened_file ide_selection environment_context user_instructions skill bash-input bash-stdout bash-stderr " +
		"task-notification user-prompt-submit-hook turn_aborted "

	// builtIn commands steer the agent; what follows one is no task.
	builtIn set = " add-dir agents approvals bashes bug clear compact config context continue copy cost diff doctor effort exit " +
		"export fast feedback fork help hooks hotkeys ide keybindings login logout mcp memory model models name new output-style " +
		"permissions plugin plugins quit redo release-notes reload rename resume rewind sandbox session sessions settings share " +
		"skills stats status statusline tasks terminal-setup theme themes thinking todos tree undo upgrade usage vim "
	// takesTask commands are built in too, but may be followed by a task.
	takesTask set = " init review plan goal loop btw "
)

// withoutMarkup removes what agents, editors and terminals put around and into a prompt.
func withoutMarkup(text string) string {
	text = norm.NFC.String(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
	var out strings.Builder
	for {
		at := strings.IndexAny(text, "<[")
		if at < 0 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		var kept string
		if text[at] == '<' {
			kept, text = cutTag(text[at:])
		} else {
			kept, text = cutBrackets(text[at:])
		}
		out.WriteString(kept)
	}
}

// cutTag takes the tag that text starts with, and gives what stands for it.
func cutTag(text string) (kept, rest string) {
	end := strings.IndexByte(text[:min(len(text), 300)], '>')
	if end < 0 {
		return text[:1], text[1:]
	}
	name, _, _ := strings.Cut(text[1:end], " ")
	rest = text[end+1:]
	switch bare := strings.TrimPrefix(name, "/"); {
	case injected.has(name):
		_, rest, _ = strings.Cut(rest, "</"+name+">")
		return "\n", rest
	case bare == "command-name" || bare == "command-args":
		return " ", strings.TrimLeft(rest, " \n")
	case set(" error errors log logs output code trace ").has(bare):
		return "\n```\n", rest
	case set(" task goal objective request question context background instructions rules constraints role user_query prompt ").has(bare):
		if bare != name {
			return "\n\n", rest
		}
		return "\n" + name + ":\n", rest
	case bare != name && !strings.ContainsAny(bare, "/."):
		return " ", rest
	}
	return text[:1], text[1:]
}

// cutBrackets takes a placeholder, a Markdown link or a colour code from the start of text.
func cutBrackets(text string) (kept, rest string) {
	if after := strings.TrimLeft(text[1:], "0123456789;"); len(after) < len(text)-1 && strings.HasPrefix(after, "m") && !strings.HasPrefix(after, "ms") {
		return "", after[1:]
	}
	end := strings.IndexByte(text[:min(len(text), 200)], ']')
	if end < 0 {
		return text[:1], text[1:]
	}
	inside, rest := text[1:end], text[end+1:]
	first, _, _ := strings.Cut(strings.ToLower(inside), " ")
	if target, after, closed := strings.Cut(rest, ")"); closed && strings.HasPrefix(target, "(") && !strings.ContainsAny(target, " \n") {
		if first == "image" {
			return "", after
		}
		return inside, after
	}
	if set(" image image: pasted attachment screenshot request ").has(first) {
		return "", rest
	}
	return text[:1], text[1:]
}

// withoutSkill turns the expanded body of a skill back into the command and arguments that were typed.
func withoutSkill(text string) string {
	before, body, found := strings.Cut(text, "Base directory for this skill: ")
	if !found {
		return text
	}
	if strings.TrimSpace(before) != "" {
		return before
	}
	folder, _, _ := strings.Cut(body, "\n")
	_, arguments, _ := strings.Cut(body, "\nARGUMENTS:")
	return "/" + strings.Join(pathTail(folder), "-") + " " + arguments
}

// cutCommand splits an opening slash command, as plain words, from the rest. ok is false if no task can follow.
func cutCommand(text string) (command, rest string, ok bool) {
	if strings.HasPrefix(text, "!") {
		// "!!! it broke" is no shell escape.
		rest = strings.TrimLeft(text, "!")
		return "", rest, len(text)-len(rest) > 2
	}
	text = strings.TrimPrefix(text, "@workspace ")
	end := strings.IndexFunc(text+" ", func(r rune) bool { return unicode.IsSpace(r) || r > unicode.MaxASCII })
	name := text[min(1, end):end]
	if name == "" || text[0] != '/' && text[0] != '$' || !unicode.IsLetter(rune(name[0])) || strings.ContainsAny(name, "/=(") {
		return "", text, true
	}
	if text[0] == '$' && (name != strings.ToLower(name) || !strings.Contains(name, "-")) {
		return "", text, true
	}
	name, rest = strings.ToLower(name), strings.TrimSpace(text[end:])
	// A route can share a command's name: "/login returns 500 on Safari".
	if builtIn.has(name) && (strings.Count(rest, " ") < 2 || set(" compact rename name bug feedback ").has(name)) || takesTask.has(name) && rest == "" {
		return "", "", false
	}
	if builtIn.has(name) {
		return "", text, true
	}
	if name == "loop" || name == "goal" || name == "btw" {
		return "", rest, true
	}
	name = name[strings.LastIndexAny(name, ":.")+1:]
	return strings.NewReplacer("-", " ", "_", " ").Replace(name), rest, true
}
