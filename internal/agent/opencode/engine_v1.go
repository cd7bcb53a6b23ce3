package opencode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
)

// errorGrace is how long a logged failure may take to come as an event, which has the
// status. When none comes, opencode is waiting to retry, and that cannot be turned off.
const errorGrace = 400 * time.Millisecond

// runOnce asks through `opencode run` of 1.x.
func (p program) runOnce(ctx context.Context, c agent.Call) (string, error) {
	scratch := run.NewScratch(c.Env)
	defer scratch.Close()
	// Both denials are needed: an agent that opencode fails to load is replaced by the full one.
	deny := route.Settings{"*": "deny"}
	// By file, because opencode would expand any {file:…} inside the instructions.
	system := "{file:" + filepath.ToSlash(scratch.Write("system.txt", c.System)) + "}"
	command := p.isolate(scratch, route.Settings{
		"share": "disabled", "snapshot": false, "lsp": false, "formatter": false, "permission": deny,
		"agent": route.Settings{"namer": route.Settings{"mode": "primary", "prompt": system, "permission": deny}},
	}, "run", "--pure", "--agent", "namer", "--title", "x", "--format", "json", "--print-logs", "--log-level", "ERROR")
	if c.Model != "" {
		command.Args = append(command.Args, "--model", c.Model)
	}
	command.Vars = append(command.Vars, "OPENCODE_DB=:memory:", "OPENCODE_DISABLE_MODELS_FETCH=1")

	running, stop := context.WithCancel(ctx)
	defer stop()
	s := step{stop: stop}
	command.Stdin, command.Watch = c.Prompt, s.watch
	_, err := scratch.Run(running, command)
	switch {
	case s.failure != "" || s.logged != "" && !s.finished:
		return "", agent.Failure(s.failure + " " + s.logged)
	case s.calledTool:
		return "", errors.New("the model called a tool, which it does not have")
	}
	return s.text, err
}

// step follows a run to the end of its first request.
type step struct {
	stop                  func()
	text, failure, logged string
	finished, calledTool  bool
}

func (s *step) watch(line string) bool {
	if !strings.HasPrefix(line, "{") {
		if _, logged, ok := strings.Cut(line, `error="`); ok && s.logged == "" &&
			(strings.Contains(line, `message="stream error"`) || strings.Contains(line, "message=failed")) {
			s.logged, _, _ = strings.Cut(logged, `" `)
			s.logged = strings.TrimRight(s.logged, "\"\r\n")
			time.AfterFunc(errorGrace, s.stop)
		}
		return false
	}
	switch event := gjson.Parse(line); event.Get("type").Str {
	case "text":
		s.text += event.Get("part.text").Str
	case "tool_use":
		s.calledTool = true
	case "step_finish":
		s.finished = true
	case "error":
		// An unknown model shows here as a server error, and its cause only in the log.
		data := event.Get("error.data")
		s.failure = fmt.Sprintf("%s %s", data.Get("statusCode").Raw, cmp.Or(data.Get("responseBody").Str, data.Get("message").Str))
		return data.Get("statusCode").Exists()
	}
	return s.finished || s.calledTool
}

// listModels reads `opencode models`, which prints each model's name and then its JSON.
func (p program) listModels(ctx context.Context) (models []gjson.Result, err error) {
	scratch := run.NewScratch(p.Env)
	defer scratch.Close()
	command := p.isolate(scratch, nil, "models", "opencode", "--verbose", "--pure")
	command.Vars = append(command.Vars, "OPENCODE_DB=:memory:")
	out, err := scratch.Run(ctx, command)
	for _, rest := range strings.Split(out.Stdout, "\n{")[1:] {
		models = append(models, gjson.Parse("{"+rest))
	}
	return models, err
}
