package httpapi

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"earmark/internal/agent"
	"earmark/internal/env"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func call(omit ...string) agent.Call {
	return agent.Call{Setup: agent.Setup{Env: env.Env{"MY_KEY=k\r"}}, Model: "m", System: "S", Prompt: "P", Omit: omit}
}

func TestEndpoint(t *testing.T) {
	t.Parallel()
	for base, want := range map[string]string{
		"http://localhost:11434":                    "http://localhost:11434/v1/chat/completions",
		"https://relay.test/api/v4/":                "https://relay.test/api/v4/chat/completions",
		"https://relay.test/x/chat/completions?v=1": "https://relay.test/x/chat/completions?v=1",
		"https://relay.test/v1/messages":            "https://relay.test/v1/messages",
		"https://relay.test/anthropic":              "https://relay.test/anthropic/v1/messages",
		"https://api.anthropic.com/v1":              "https://api.anthropic.com/v1/messages",
	} {
		if got, anthropic, err := endpoint(base); got != want || anthropic != strings.HasSuffix(want, "messages") || err != nil {
			t.Errorf("%s gave %s, %v, %v", base, got, anthropic, err)
		}
	}
}

func TestRequests(t *testing.T) {
	t.Parallel()
	const chat = `"messages":[{"role":"system","content":"S"},{"role":"user","content":"P"}],"model":"m"`
	for _, c := range []struct {
		path, reply, want string
		omit              []string
	}{
		{"", `{"choices":[{"message":{"content":"ok"}}]}`, `Bearer k {"max_tokens":96,` + chat + `,"reasoning_effort":"none"}`, nil},
		{
			"", `{"choices":[{"message":{"content":[{"type":"text","text":"ok"}]}}]}`, `Bearer k {"max_completion_tokens":2048,` + chat + `}`,
			[]string{agent.OptionReasoning, optionMaxTokens},
		},
		{
			"/v1/messages", `{"content":[{"type":"thinking","thinking":"draft"},{"type":"text","text":"ok"}]}`,
			`k {"max_tokens":96,"messages":[{"role":"user","content":"P"}],"model":"m","system":"S","thinking":{"type":"disabled"}}`, nil,
		},
	} {
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if got := r.Header.Get("Authorization") + r.Header.Get("X-Api-Key") + " " + strings.TrimSpace(string(body)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			fmt.Fprint(w, c.reply)
		})
		if got, err := (Engine{url + c.path, "MY_KEY"}).Ask(t.Context(), call(c.omit...)); got != "ok" || err != nil {
			t.Errorf("%s gave %q, %v", c.reply, got, err)
		}
	}
}

func TestFailures(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		status        int
		reply, option string
	}{
		{400, `{"error":{"message":"Reasoning cannot be turned off for this model"}}`, agent.OptionReasoning},
		{400, `{"error":{"message":"Use 'max_completion_tokens' instead"}}`, optionMaxTokens},
		{200, `{"choices":[{"finish_reason":"length","message":{"content":"<think>A draft"}}]}`, agent.OptionReasoning},
		{200, `{"choices":[{"finish_reason":"length","message":{"content":"A title\nand so on and"}}]}`, ""},
		{200, `{"error":{"message":"quota"}}`, ""},
		{200, `<html>Welcome</html>`, ""},
	} {
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(c.status); fmt.Fprint(w, c.reply) })
		_, err := Engine{URL: url}.Ask(t.Context(), call())
		if refused, ok := errors.AsType[*agent.OptionError](err); err == nil || ok != (c.option != "") || ok && refused.Option != c.option {
			t.Errorf("%s gave %v", c.reply, err)
		}
	}
}

func TestRedirectStaysOnTheHost(t *testing.T) {
	t.Parallel()
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the other host got the prompt") })
	for target, follows := range map[string]bool{other: false, "/moved": true} {
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/moved" {
				http.Redirect(w, r, target, http.StatusTemporaryRedirect)
				return
			}
			fmt.Fprint(w, `{"choices":[{"message":{"content":"ok"}}]}`)
		})
		if _, err := (Engine{URL: url}).Ask(t.Context(), call()); (err == nil) != follows {
			t.Errorf("a redirect to %s gave %v", target, err)
		}
	}
}

func TestNoCallWithoutURLOrKey(t *testing.T) {
	t.Parallel()
	for _, e := range []Engine{{}, {"http://relay.test", "UNSET"}} {
		if models, err := e.Models(t.Context(), call().Setup); err == nil {
			t.Errorf("%+v lists %v", e, models)
		}
	}
}
