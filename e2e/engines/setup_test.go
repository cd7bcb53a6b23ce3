// Package engines_test asks each real agent for a name, against the loopback model server.
package engines_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/config"
	"earmark/internal/engine"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

const (
	prompt = "fix the OAuth login redirect loop"
	answer = "Fix OAuth redirect\nfix-oauth-redirect"
)

// world is a machine with one agent installed.
type world struct {
	*rig.World
	t     testing.TB
	agent rig.Agent
}

func newWorld(t testing.TB, a rig.Agent) world {
	t.Helper()
	w := world{rig.New(t), t, a}
	w.Install(a)
	w.Model.Answer(model.Naming, model.Reply{Text: answer})
	return w
}

func eachAgent(t *testing.T, test func(*testing.T, world), agents ...rig.Agent) {
	t.Helper()
	if len(agents) == 0 {
		agents = rig.Agents()
	}
	for _, a := range agents {
		t.Run(a.Tool, func(t *testing.T) {
			t.Parallel()
			test(t, newWorld(t, a))
		})
	}
}

// auto is the request for a session of the world's agent on the rig's provider, with one attempt.
func (w world) auto() engine.Request {
	a, _ := roster.Find(w.agent.Name)
	session := agent.Session{Dir: w.Project, Provider: "mock", Model: "mock"}
	switch a.Name {
	case "claude":
		session.Provider, session.Model = "", "claude-opus-4-5"
	case "codex":
		session.Model = "gpt-5.5"
	case "pi":
		session.Model = "m2"
	}
	settings := config.Defaults()
	settings.Timeout, settings.Retries = time.Minute, 1
	settings.Models, settings.Bins = map[string][]string{}, map[string]string{}
	return engine.Request{
		Auto: true, Prompt: prompt, Agent: a, Session: session, Env: w.Environ(), EnvKnown: true,
		Args: []string{a.Name}, Settings: settings, StateDir: filepath.Join(w.Dir, "state"),
	}
}

// ask runs the request, and returns its result and the completions that it asked the world's server for.
func (w world) ask(r engine.Request) (engine.Result, []model.Request) {
	before := len(completions(w.Model))
	result := engine.Ask(w.t.Context(), r)
	return result, completions(w.Model)[before:]
}

// name is ask for a request that must get its name with one request.
func (w world) name(r engine.Request) model.Request {
	w.t.Helper()
	result, requests := w.ask(r)
	if result.Answer.Slug != "fix-oauth-redirect" || len(requests) != 1 {
		w.t.Fatalf("%d requests gave %+v", len(requests), result)
	}
	return requests[0]
}

// completions leaves out the requests that carry no text, such as those for a list of models.
func completions(server *model.Server) (requests []model.Request) {
	for _, r := range server.Requests() {
		if r.Model != "" {
			requests = append(requests, r)
		}
	}
	return requests
}

// filesHolding lists the world's files in which text occurs.
func (w world) filesHolding(text string) (paths []string) {
	_ = filepath.WalkDir(w.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if data, _ := os.ReadFile(path); strings.Contains(string(data), text) {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths
}

// edit replaces text in one of the world's files.
func (w world) edit(path, old, replacement string) {
	w.t.Helper()
	text := w.Read(path)
	if !strings.Contains(text, old) {
		w.t.Fatalf("%s does not hold %q", path, old)
	}
	w.Write(path, strings.Replace(text, old, replacement, 1))
}

// newRelay starts a second model server.
func newRelay(t testing.TB) *model.Server {
	relay := model.Start()
	t.Cleanup(relay.Close)
	relay.Answer(model.Naming, model.Reply{Text: answer})
	return relay
}
