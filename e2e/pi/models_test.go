package pi_test

import (
	"strings"
	"testing"

	"earmark/e2e/model"
)

func TestEachAPIGetsItsOwnReasoningKey(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.addExtension("providers.js")
	w.providers(`"mock":{"baseUrl":"URL/v1","api":"openai-completions","apiKey":"dummy","models":[{"id":"m1"},
			{"id":"thinks","reasoning":true},{"id":"no-low","reasoning":true,"thinkingLevelMap":{"off":null,"minimal":null,"low":null}}]},
		"responses":{"baseUrl":"URL/v1","api":"openai-responses","apiKey":"dummy","models":[{"id":"r1","reasoning":true}]},
		"messages":{"baseUrl":"URL","api":"anthropic-messages","apiKey":"dummy","models":[{"id":"budget","reasoning":true},
			{"id":"adaptive","reasoning":true,"compat":{"forceAdaptiveThinking":true}}]}`)
	p := w.startRPC()
	for i, c := range []struct{ provider, model, path, want string }{
		{"mock", "m1", "reasoning_effort", ""},
		{"mock", "thinks", "reasoning_effort", "low"},
		{"mock", "no-low", "reasoning_effort", "medium"},
		{"responses", "r1", "reasoning.effort", "low"},
		{"messages", "budget", "thinking.budget_tokens", "2048"},
		{"messages", "adaptive", "output_config.effort", "low"},
		{"router", "auto", "[model,reasoning_effort]", `["thinks","low"]`},
	} {
		p.call("new_session")
		p.call("set_model", "provider", c.provider, "modelId", c.model)
		p.call("set_thinking_level", "level", "high")
		p.ask(task)
		p.awaitName(taskTitle)
		w.equal(c.model+": "+c.path, w.awaitAsked(i+1).Get(c.path).String(), c.want)
	}
}

func TestProviderOfAnExtensionWithOutputTextParts(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.addExtension("providers.js")
	p := w.startRPC("--model", "inhouse/own")
	p.ask(task)
	p.awaitName("OAuth redirect loop at low effort")
	w.equal("requests to the other provider", len(w.Model.Requests()), 0)
}

func TestModelIsReadAfreshForEachRequest(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	until := make(chan struct{})
	w.Model.Answer(model.Naming, model.Reply{Status: 500, Until: until})
	p := w.startRPC()
	p.turn(task)
	w.awaitAsked(1)
	w.Model.Script(model.Naming, titleReply)
	p.call("set_model", "provider", "mock", "modelId", "m2")
	close(until)
	p.awaitName(taskTitle)
	w.equal("models", w.asked(), []string{"m1", "m2"})
}

func TestOrderOfModels(t *testing.T) {
	t.Parallel()
	for about, c := range map[string]struct {
		settings string
		// failure is the reply of m2, or of both models.
		failure *model.Reply
		both    bool
		models  string
	}{
		"the configured one first":      {settings: `{"model":"mock/m2"}`, models: "m2"},
		"an unknown one is passed by":   {settings: `{"model":"mock/gone"}`, models: "m1"},
		"a timeout is not retried":      {settings: `{"model":"mock/m2","timeoutMs":3000}`, failure: &model.Reply{Hang: true}, models: "m2 m1"},
		"a 500 is":                      {settings: `{"model":"mock/m2","retries":3}`, failure: &model.Reply{Status: 500}, models: "m2 m2 m2 m1"},
		"an empty reply is":             {settings: `{"model":"mock/m2"}`, failure: &model.Reply{Empty: true}, models: "m2 m2 m1"},
		"the local name is last of all": {settings: `{"model":"mock/m2"}`, failure: &model.Reply{Status: 500}, both: true, models: "m2 m2 m1 m1"},
	} {
		t.Run(about, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.titleGeneration(c.settings)
			w.Model.Script(model.Naming, func(r model.Request) model.Reply {
				if c.failure != nil && (c.both || r.Model == "m2") {
					return *c.failure
				}
				return titleReply(r)
			})
			p := w.startRPC()
			p.ask(task)
			want := taskTitle
			if c.both {
				want = localTitle()
			}
			p.awaitName(want)
			p.ask(other)
			w.equal("models", strings.Join(w.asked(), " "), c.models)
		})
	}
}

func TestRefusedReasoningIsLeftOut(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.providers(`"mock":{"baseUrl":"URL/v1","api":"openai-completions","apiKey":"dummy","models":[{"id":"m1"},{"id":"m2","reasoning":true}]}`)
	w.titleGeneration(`{"model":"mock/m2:high","retries":1}`)
	w.Model.Script(model.Naming, func(r model.Request) model.Reply {
		if r.Get("reasoning_effort").Exists() {
			return model.Reply{Status: 400, Text: "Unsupported parameter: reasoning_effort"}
		}
		return titleReply(r)
	})
	p := w.startRPC()
	p.ask(task)
	p.awaitName(taskTitle)
	w.equal("the level first asked for", w.awaitAsked(1).Get("reasoning_effort").Str, "high")
	w.equal("models", w.asked(), []string{"m2", "m2"})
}
