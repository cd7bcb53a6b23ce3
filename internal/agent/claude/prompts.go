package claude

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf16"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

const (
	// shortestTitled is the length below which Claude Code waits for a longer prompt to title.
	shortestTitled = 10
	// replyWithin is how far after a prompt its first reply is looked for.
	replyWithin = 2 << 20
)

func (store) Prompts(e env.Env, ref agent.Ref) iter.Seq2[agent.Prompt, error] {
	return stored.Prompts(func(emit func(agent.Prompt) bool) error {
		f, err := open(ref.Path)
		if err != nil {
			return err
		}
		defer f.Close()

		titleDue := e.Get("CLAUDE_CODE_DISABLE_TERMINAL_TITLE") == ""
		var line lineage
		for r := range f.Forward(0, f.Size(), `"user"`, `"custom-title"`) {
			if r.Is("type", "custom-title") {
				titleDue = false
			}
			text, titles := line.typed(r)
			if text == "" {
				continue
			}
			p := agent.Prompt{Text: text, At: r.Time("timestamp"), Inherited: line.copied(f, r)}
			if titleDue = titleDue && !p.Inherited; titleDue && titles {
				p.Titled, titleDue = true, false
			}
			if !emit(p) {
				break
			}
		}
		return f.Err()
	})
}

// lineage follows, record by record, where a session came from.
type lineage struct {
	// cleared says that the history starts with /clear.
	cleared bool
	// fork says that prompts were copied from a parent; own, that the copies are over.
	fork, own bool
	// unsure says that nothing yet follows the last prompt to tell which it is.
	unsure bool
	// parent is the session that the copies name, if they name one.
	parent string
}

// typed returns the user's words in a record, and whether Claude Code would title them.
func (l *lineage) typed(r jsonl.Record) (text string, titles bool) {
	if !r.Is("type", "user") || r.Get("isMeta").Bool() || r.Get("isCompactSummary").Bool() || r.Get("isSidechain").Bool() {
		return "", false
	}
	origin := r.Text("origin.kind")
	if origin != "" && origin != "human" {
		return "", false
	}
	text = strings.TrimSpace(strings.Join(slices.DeleteFunc(stored.Texts(r.Get("message.content")), injected), "\n"))
	if !strings.HasPrefix(text, "<command-") {
		return text, len(utf16.Encode([]rune(text[:min(len(text), 4*shortestTitled)]))) >= shortestTitled
	}

	name, args := element(text, "command-name"), element(text, "command-args")
	switch {
	case origin == "human" || strings.HasPrefix(text, "<command-message>"): // A skill or prompt command.
		return strings.TrimSpace(name + " " + args), true
	case name == "/plan" && args != "" && args != "open", name == "/goal" && args != "" && args != "clear":
		return name + " " + args, false
	case name == "/clear" && !l.fork && !l.own:
		l.cleared = true
	}
	return "", false
}

// copied reports whether a fork copied the prompt in r from its parent. /branch
// marks its copies. --fork-session only leaves out their api-request records,
// and keeps the id that the parent's process started with, as /clear does too.
func (l *lineage) copied(f *jsonl.File, r jsonl.Record) bool {
	if l.own {
		return false
	}
	copied := r.Get("forkedFrom").Exists()
	if !copied {
		next := firstReply(f, r)
		l.unsure = !next.Exists() && f.Size() < r.End+replyWithin
		parent := next.Text("session_id")
		copied = parent != "" && !r.Is("sessionId", parent) && (!l.cleared || next.Get("requestRef").Exists())
		if copied && !l.cleared {
			l.parent = parent
		}
	}
	l.fork, l.own = l.fork || copied, !copied
	return copied
}

// firstReply returns the request or the answer that follows a prompt, or an empty record.
func firstReply(f *jsonl.File, prompt jsonl.Record) jsonl.Record {
	for r := range f.Forward(prompt.End, prompt.End+replyWithin, `"assistant"`, `"api-request"`) {
		if r.Is("type", "assistant") || r.Is("type", "api-request") {
			return r
		}
	}
	return jsonl.Record{}
}

// injected reports whether Claude Code itself wrote a text of a user record.
func injected(text string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc([]string{
		"<bash-", "<local-command-", "<system-reminder>", "<task-notification>", "<ide_", "<user-prompt-submit-hook>",
		"<user-memory-input>", "<teammate-message", "[Request interrupted by user",
		"This session is being continued from a previous", "Caveat: The messages below were generated",
	}, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// element returns the text inside <tag>…</tag>.
func element(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	return strings.TrimSpace(rest[:max(0, strings.LastIndex(rest, "</"+tag+">"))])
}
