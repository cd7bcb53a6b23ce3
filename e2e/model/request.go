package model

import (
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Kind says who asks, and for what.
type Kind string

// The kinds of request.
const (
	Turn   Kind = "turn"   // the agent works on a prompt, with its tools
	Title  Kind = "title"  // the agent titles its own session
	Naming Kind = "naming" // earmark asks for a name, through any engine
	Other  Kind = "other"  // the rest: summaries, token counts, paths that the server lacks
)

// namingPhrase is in the system text of each of earmark's calls.
const namingPhrase = "You name coding tasks"

// titleTool is the tool that Grok forces a call of, and the name of its one argument.
const titleTool = "session_title"

// Request is one request that the server received.
type Request struct {
	Kind   Kind
	Path   string
	Header http.Header
	Body   string
	// Model is the model asked for.
	Model string
	// Prompt is the latest text from the user, without what the agent wrapped around it.
	Prompt string
	// Tools are the names of the tools on offer.
	Tools    []string
	Received time.Time
	// Answered is zero while the reply is held back, and for good if the client left first.
	Answered time.Time
}

// Get looks up a gjson path in the body, such as "messages.0.content".
func (r Request) Get(path string) gjson.Result { return gjson.Get(r.Body, path) }

func parse(from *http.Request, body string) Request {
	r := Request{Path: from.URL.Path, Header: from.Header, Body: body, Received: time.Now()}
	r.Model = r.Get("model").String()
	r.Tools = toolNames(r.Get("tools"))
	for _, message := range r.messages() {
		r.Tools = append(r.Tools, toolNames(message.Get("tools"))...)
	}
	r.Kind = r.classify()
	r.Prompt = r.prompt()
	return r
}

func (r Request) classify() Kind {
	switch {
	case r.wire() == nil:
		return Other
	case r.wantsJSONTitle(), r.wantsTitleTool(), r.wantsPlainTitle():
		return Title
	case strings.Contains(r.Body, namingPhrase):
		return Naming
	case len(r.Tools) > 0 && r.aside() == "":
		return Turn
	}
	return Other
}

// wantsJSONTitle recognises Claude Code's title request and Codex's.
func (r Request) wantsJSONTitle() bool {
	return r.Get("output_config.format.schema.properties.title").Exists() ||
		r.Get("text.format.schema.properties.title").Exists()
}

// wantsTitleTool recognises Grok's title request.
func (r Request) wantsTitleTool() bool { return len(r.Tools) == 1 && r.Tools[0] == titleTool }

// wantsPlainTitle recognises the title requests of opencode 1 and 2, and Grok's for a fresh title.
func (r Request) wantsPlainTitle() bool {
	system := r.Get("messages.0.content").String()
	return strings.HasPrefix(system, "You are a title generator") || strings.HasPrefix(system, "You name conversations") ||
		strings.Contains(r.aside(), "session title")
}

// aside is what Grok asks on its own account after a turn, with the whole conversation and its tools.
func (r Request) aside() string {
	messages := r.messages()
	if n := len(messages); n > 1 && messages[n-2].Get("role").Str == "assistant" {
		if text := messages[n-1].Get("content").Str; strings.HasPrefix(text, "<system-reminder>") {
			return text
		}
	}
	return ""
}

func (r Request) messages() []gjson.Result {
	return append(r.Get("messages").Array(), r.Get("input").Array()...)
}

// followsTool reports whether a tool's result came after the user's latest text.
func (r Request) followsTool() bool {
	follows := false
	for _, m := range r.messages() {
		switch {
		case m.Get("role").Str == "tool", strings.HasSuffix(m.Get("type").Str, "_call_output"),
			m.Get(`content.#(type=="tool_result")`).Exists():
			follows = true
		case userText(m) != "":
			follows = false
		}
	}
	return follows
}

func toolNames(tools gjson.Result) []string {
	var names []string
	for _, tool := range tools.Array() {
		switch {
		case tool.Get("tools").Exists():
			names = append(names, toolNames(tool.Get("tools"))...)
		case tool.Get("function").Exists():
			names = append(names, tool.Get("function.name").Str)
		case tool.Get("name").Exists():
			names = append(names, tool.Get("name").Str)
		default:
			names = append(names, tool.Get("type").Str)
		}
	}
	return names
}
