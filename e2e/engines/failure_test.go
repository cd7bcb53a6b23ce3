package engines_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/agent"
	"earmark/internal/engine"
	"earmark/internal/tool"
)

// chain lists the world's agent and then an http engine that answers.
func (w world) chain() engine.Request {
	r := w.auto()
	r.Auto, r.Engines = false, []string{w.agent.Name, "http"}
	r.Settings.HTTPURL = newRelay(w.t).URL
	if w.agent.Name == "opencode" {
		r.Settings.Models["opencode"] = []string{"default"}
	}
	return r
}

func TestFailuresFallThrough(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, w world) {
		r := w.chain()
		failsWith := func(what string, want int) error {
			t.Helper()
			result, requests := w.ask(r)
			if result.Engine != "http" || len(result.Attempts) != 2 || want >= 0 && len(requests) != want {
				t.Fatalf("%s: %d requests gave %+v", what, len(requests), result)
			}
			t.Logf("%s: %v", what, result.Attempts[0].Err)
			return result.Attempts[0].Err
		}

		for _, status := range []int{500, 429} {
			if status == 429 && w.agent.Tool == rig.Opencode2.Tool {
				continue // it retries by itself until the deadline, like the hang below
			}
			w.Model.Answer(model.Naming, model.Reply{Status: status})
			if err := failsWith("a passing error", 1); errors.Is(err, agent.ErrTimeout) {
				t.Errorf("%d ran into the deadline", status)
			}
		}

		w.Model.Answer(model.Naming, model.Reply{Status: 401})
		r.Settings.Retries = 2
		if err := failsWith("401", 1); !errors.Is(err, agent.ErrLogin) {
			t.Errorf("401 gave %v", err)
		}
		if err := failsWith("the next session", 0); !errors.Is(err, agent.ErrLogin) {
			t.Errorf("the next session was told %v", err)
		}

		w.Model.Answer(model.Naming, model.Reply{Hang: true})
		r.Probe, r.Settings.Timeout = true, 4*time.Second
		if err := failsWith("a hang", -1); !errors.Is(err, agent.ErrTimeout) {
			t.Errorf("a hang gave %v", err)
		}
		w.Eventually("the agent's processes to end", func() bool { return len(w.Processes()) == 0 })

		r.Settings.Bins[w.agent.Name] = w.Path("gone")
		if err := failsWith("a missing program", 0); !errors.Is(err, tool.ErrMissing) {
			t.Errorf("a missing program gave %v", err)
		}
	})
}

func TestFastModelThatIsNotOnThePlan(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, w world) {
		r := w.auto()
		w.Model.Script(model.Naming, func(request model.Request) model.Reply {
			if request.Model != r.Session.Model {
				return model.Reply{Status: 404, Text: "The model does not exist or you do not have access to it."}
			}
			return model.Reply{Text: answer}
		})
		if result, requests := w.ask(r); result.Engine == "" || requests[0].Model == r.Session.Model {
			t.Fatalf("starting with %s gave %+v", requests[0].Model, result)
		}
		request := w.name(r) // the next session goes straight to its own model
		if effort := request.Get("output_config.effort").Str + request.Get("reasoning.effort").Str; effort != "low" {
			t.Errorf("the effort is %q in %s", effort, request.Body)
		}
	}, rig.Claude, rig.Codex)
}

func TestPiModelsInOrder(t *testing.T) {
	t.Parallel()
	w := newWorld(t, rig.Pi)
	w.Model.Script(model.Naming, func(request model.Request) model.Reply {
		if request.Model == "m1" {
			return model.Reply{Status: 401}
		}
		return model.Reply{Text: answer}
	})
	r := w.chain()
	r.Settings.Models["pi"] = []string{"absent/m2", "default", "mock/m2:low"}
	result, requests := w.ask(r)
	if result.Engine != "pi" || len(requests) != 2 || requests[0].Model != "m1" || requests[1].Model != "m2" {
		t.Errorf("%d requests gave %+v", len(requests), result)
	}
}

func TestFreeModelsAreDiscoveredAndDeadOnesSkipped(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, w world) {
		w.edit(".config/opencode/opencode.json", `"provider":{`, `"provider":{"opencode":{"options":{"baseURL":"`+w.Model.URL+`/v1"}},`)
		r := w.chain()
		delete(r.Settings.Models, "opencode")
		w.Model.Script(model.Naming, func(request model.Request) model.Reply {
			if completions(w.Model)[0].Model == request.Model {
				return model.Reply{Status: 404, Text: "Model not found"}
			}
			return model.Reply{Text: answer}
		})
		result, requests := w.ask(r)
		if result.Engine != "opencode" || len(requests) != 2 || !strings.HasPrefix(result.Attempts[1].Model, "opencode/") {
			t.Fatalf("%d requests gave %+v", len(requests), result)
		}
		if next := w.name(r); next.Model == requests[0].Model {
			t.Errorf("%s was asked again", next.Model)
		}

		w.Model.Answer(model.Naming, model.Reply{Status: 403, Text: "FreeTierError: the free tier can only be used in OpenCode"})
		result, requests = w.ask(r)
		if result.Engine != "http" || len(requests) != 1 || len(requests[0].Tools) > 0 {
			t.Errorf("after a refusal, %d requests gave %+v", len(requests), result)
		}
	}, rig.Opencode, rig.Opencode2)
}
