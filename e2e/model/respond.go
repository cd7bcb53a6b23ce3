package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

type object = map[string]any

// answer is what the model says: text, or a call of one tool.
type answer struct {
	id, model string
	text      string
	tool      string
	arguments object
	code      string // in place of arguments, for Codex's tool that runs JavaScript
}

// wire renders an answer in one API, both as a whole reply and as the events of a stream.
type wire func(answer) (whole object, events []object)

// wire returns nil for a path that asks for no completion.
func (r Request) wire() wire {
	switch {
	case strings.HasSuffix(r.Path, "/messages"):
		return messagesWire
	case strings.HasSuffix(r.Path, "/responses"):
		return responsesWire
	case strings.HasSuffix(r.Path, "/chat/completions"):
		return chatWire
	}
	return nil
}

func respond(w http.ResponseWriter, r Request, reply Reply) {
	render := r.wire()
	if render == nil {
		reply.Status = cmp.Or(reply.Status, http.StatusNotFound)
	}
	w.Header().Set("Content-Type", "application/json")
	if reply.Status != 0 {
		w.WriteHeader(reply.Status)
		message := cmp.Or(reply.Text, http.StatusText(reply.Status))
		fmt.Fprint(w, encode(object{"type": "error", "error": object{"type": "api_error", "message": message}}))
		return
	}
	whole, events := render(r.answer(reply))
	if !r.Get("stream").Bool() {
		fmt.Fprint(w, encode(whole))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
	if strings.HasSuffix(r.Path, "/chat/completions") {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func (r Request) answer(reply Reply) answer {
	a := answer{id: fmt.Sprint(r.Received.UnixNano()), model: r.Model}
	if !reply.Empty {
		a.text = cmp.Or(reply.Text, r.defaultText())
	}
	switch {
	case reply.Shell != "" && !r.followsTool() && slices.Contains(r.Tools, "exec"):
		a.tool, a.code = "exec", "text(await tools.exec_command("+encode(object{"cmd": reply.Shell})+"))"
	case reply.Shell != "" && !r.followsTool():
		a.tool, a.arguments = r.shellCall(reply.Shell)
	case reply.Tool != "" && !r.followsTool():
		a.tool, a.arguments = reply.Tool, reply.Arguments
	case r.wantsTitleTool():
		a.tool, a.arguments = titleTool, object{titleTool: a.text}
	case r.wantsJSONTitle():
		a.text = encode(object{"title": a.text})
	}
	return a
}

// shellCall calls the shell tool that the request offers, else the usual one of its API.
func (r Request) shellCall(command string) (tool string, arguments object) {
	switch {
	case strings.HasSuffix(r.Path, "/responses"):
		return "exec_command", object{"cmd": command}
	case strings.HasSuffix(r.Path, "/messages"):
		tool = "Bash"
	default:
		tool = "bash"
	}
	for _, name := range []string{"Bash", "bash", "shell", "run_terminal_command"} {
		if slices.Contains(r.Tools, name) {
			tool = name
		}
	}
	return tool, object{"command": command, "description": "Run a command"}
}

func encode(value object) string {
	text, _ := json.Marshal(value) // maps of strings and numbers cannot fail
	return string(text)
}
