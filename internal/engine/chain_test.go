package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"earmark/internal/agent"
	"earmark/internal/config"
	"earmark/internal/env"
)

const (
	prompt = "fix the OAuth login redirect loop"
	good   = "Fix OAuth redirect\nfix-oauth-redirect"
)

// fake is an engine that answers by a script, and keeps its calls.
type fake struct {
	models []agent.Model
	reply  func(context.Context, agent.Call) (string, error)
	mu     sync.Mutex
	calls  []agent.Call
}

func (f *fake) Models(context.Context, agent.Setup) ([]agent.Model, error) { return f.models, nil }

func (f *fake) Ask(ctx context.Context, c agent.Call) (string, error) {
	f.mu.Lock()
	f.calls = append(f.calls, c)
	f.mu.Unlock()
	return f.reply(ctx, c)
}

// asked returns the models asked since the last time.
func (f *fake) asked() string {
	var ids []string
	for _, c := range f.calls {
		ids = append(ids, c.Model)
	}
	f.calls = nil
	return strings.Join(ids, " ")
}

// failing returns an engine whose model "a" does as told, and whose model "b" answers well.
func failing(a func(context.Context) (string, error)) *fake {
	return &fake{models: []agent.Model{{ID: "a"}, {ID: "b"}}, reply: func(ctx context.Context, c agent.Call) (string, error) {
		if c.Model == "a" {
			return a(ctx)
		}
		return good, nil
	}}
}

func says(text string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return text, nil }
}

func fails(message string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return "", agent.Failure(message) }
}

func hangs(ctx context.Context) (string, error) {
	<-ctx.Done()
	return "", ctx.Err()
}

func request(t testing.TB, e agent.Engine) Request {
	settings := config.Defaults()
	settings.Timeout = time.Minute
	return Request{
		Auto: true, Prompt: prompt, Agent: agent.Agent{Name: "fake", Engine: e}, Session: agent.Session{Dir: t.TempDir()},
		Env: env.Env{"HOME=" + t.TempDir()}, EnvKnown: true, Settings: settings, StateDir: t.TempDir(),
	}
}

func TestRetriesAndHealth(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		a           func(context.Context) (string, error)
		first, next string
	}{
		"an answer":        {says(good), "a", "a"},
		"an empty reply":   {says(""), "a a b", "a a b"},
		"a refusal":        {says("I'm sorry, but I cannot help with that request."), "a a b", "a a b"},
		"a server error":   {fails("500 Internal Server Error"), "a a b", "a a b"},
		"no login":         {fails("401 Unauthorized"), "a b", "b"},
		"a retired model":  {fails("Model not found: a"), "a b", "b"},
		"a busy model":     {hangs, "a b", "b"},
		"a rejected flag":  {fails("error: unknown option '--no-tools'"), "a", ""},
		"no tool-free use": {fails("403 FreeTierError"), "a", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := failing(c.a)
			r := request(t, f)
			if name == "a busy model" {
				r.Settings.Timeout = 100 * time.Millisecond
			}
			for i, want := range []string{c.first, c.next, c.first} {
				r.Probe = i == 2
				Ask(t.Context(), r)
				if got := f.asked(); got != want {
					t.Errorf("request %d asked %q, want %q", i+1, got, want)
				}
			}
		})
	}
}

func TestHealthIsPerRouteAndHeals(t *testing.T) {
	t.Parallel()
	broken := failing(fails("401 Unauthorized"))
	r := request(t, broken)
	Ask(t.Context(), r)

	mended := failing(says(good))
	r.Agent.Engine = mended
	mended.models[0].Route = "another pane's relay"
	if Ask(t.Context(), r); mended.asked() != "a" {
		t.Error("a failure on one route barred another")
	}
	mended.models[0].Route = ""
	if result := Ask(t.Context(), r); !errors.Is(result.Attempts[0].Err, agent.ErrLogin) || mended.asked() != "b" {
		t.Errorf("the skip is not explained: %+v", result)
	}
	for _, r.Probe = range []bool{true, false} {
		if Ask(t.Context(), r); mended.asked() != "a" {
			t.Errorf("probe %v did not ask the mended model", r.Probe)
		}
	}
}

func TestFallbackOnlyForAModelThatIsNotServed(t *testing.T) {
	t.Parallel()
	for message, want := range map[string]string{"404 no such model": "a b", "401 Unauthorized": "a", "500": "a a"} {
		f := failing(fails(message))
		f.models[1].Fallback = true
		if Ask(t.Context(), request(t, f)); f.asked() != want {
			t.Errorf("%s: want %q asked", message, want)
		}
	}
}

func TestRefusedOptionIsDroppedAndRemembered(t *testing.T) {
	t.Parallel()
	f := &fake{models: []agent.Model{{ID: "a"}}, reply: func(_ context.Context, c agent.Call) (string, error) {
		if !c.Omits(agent.OptionReasoning) {
			return "", agent.Failure("400 Reasoning is mandatory for this endpoint and cannot be disabled")
		}
		return good, nil
	}}
	r := request(t, f)
	r.Settings.Retries = 1
	for _, want := range []string{"a a", "a"} {
		if result := Ask(t.Context(), r); result.Engine != "fake" || f.asked() != want {
			t.Errorf("want %q asked: %+v", want, result)
		}
	}
}

func TestNoCall(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*Request){
		"unknown environment": func(r *Request) { r.EnvKnown = false },
		"no session":          func(r *Request) { r.Agent.Name = "" },
		"inside a call":       func(r *Request) { r.Env = r.Env.With(agent.Guard + "=1") },
		"local-only":          func(r *Request) { r.Settings.LocalOnly = []string{filepath.Dir(r.Session.Dir)} },
		"auto with a list":    func(r *Request) { r.Agent.Engine, r.Engines = nil, []string{"claude"} },
		"unknown engine":      func(r *Request) { r.Auto, r.Engines = false, []string{"other"} },
	} {
		f := failing(says(good))
		r := request(t, f)
		change(&r)
		result := Ask(t.Context(), r)
		if f.asked() != "" || result.Sent != "" || len(result.Attempts) != 1 || result.Attempts[0].Err == nil {
			t.Errorf("%s: %+v", name, result)
		}
	}
}

func TestCancellingIsNoFailure(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	f := failing(func(ctx context.Context) (string, error) { cancel(); return hangs(ctx) })
	r := request(t, f)
	if Ask(ctx, r); f.asked() != "a" {
		t.Error("the chain went on")
	}
	r.Agent.Engine = failing(says(good))
	if result := Ask(t.Context(), r); len(result.Attempts) != 1 {
		t.Errorf("the model was held to blame: %+v", result)
	}
}

func TestSecretsGoNowhere(t *testing.T) {
	t.Parallel()
	token, key := "ghp_"+strings.Repeat("a1B2c3", 6), "plainword"
	f := failing(fails("401 wrong key " + key + " \x1b[31m" + token))
	r := request(t, f)
	r.Prompt += " with " + token
	r.Env = r.Env.With("RELAY_API_KEY="+key, "HERDR_PANE_ID=p1", "TMUX_PANE=%1")
	result := Ask(t.Context(), r)

	call := f.calls[1]
	if result.Sent != call.System+"\n\n"+call.Prompt {
		t.Errorf("Sent is %q", result.Sent)
	}
	if slices.ContainsFunc(call.Env, func(v string) bool { return strings.Contains(v, "PANE") }) || call.Env.Get(agent.Guard) == "" {
		t.Errorf("the call's environment is %q", call.Env)
	}
	kept := fmt.Sprint(result)
	files, _ := filepath.Glob(filepath.Join(r.StateDir, "engines", "*.json"))
	for _, file := range files {
		data, _ := os.ReadFile(file)
		kept += string(data)
	}
	if len(files) != 1 || strings.Contains(kept, token) || strings.Contains(kept, key) || strings.Contains(kept, "\x1b") {
		t.Errorf("%d files; kept %q", len(files), kept)
	}
}

func TestOnlyAFewEnginesRunAtOnce(t *testing.T) {
	t.Parallel()
	var running, named atomic.Int32
	full := make(chan struct{})
	open := sync.OnceFunc(func() { time.AfterFunc(3*slotPoll, func() { close(full) }) })
	r := request(t, failing(func(context.Context) (string, error) {
		defer running.Add(-1)
		if now := running.Add(1); now > slots {
			t.Errorf("%d engines run", now)
		} else if now == slots {
			open()
		}
		<-full
		return good, nil
	}))
	var panes sync.WaitGroup
	for range 12 {
		panes.Go(func() {
			if Ask(t.Context(), r).Engine != "" {
				named.Add(1)
			}
		})
	}
	if panes.Wait(); named.Load() != 12 {
		t.Errorf("%d of 12 were named", named.Load())
	}
}

func TestStyles(t *testing.T) {
	t.Parallel()
	for style, c := range map[string]struct{ asks, reply string }{
		"auto": {"in the task's language, 2-4 words, at most 14 characters", "手机验证码登录"},
		"zh":   {"in Chinese, 2-4 words, at most 14 characters", "手机验证码登录"},
		"en":   {"in English, 2-4 words, at most 28 characters", "Phone OTP login"},
	} {
		r := request(t, failing(says(c.reply+"\nphone-otp-login")))
		r.Prompt, r.Settings.Style, r.Settings.Instructions = "给登录页面加上手机号验证码登录", style, "No emoji."
		result := Ask(t.Context(), r)
		if !strings.Contains(result.Sent, c.asks) || !strings.Contains(result.Sent, "No emoji.") ||
			len(result.Attempts) != 1 || result.Answer.Slug != "phone-otp-login" {
			t.Errorf("%s: %+v", style, result)
		}
	}
}

func TestSystemTextFitsPi(t *testing.T) {
	t.Parallel()
	settings := config.Defaults()
	settings.MaxLength = 64
	if text := systemText(settings, prompt); len(text) > 250 || !strings.Contains(text, "5-10 words") {
		t.Errorf("%d bytes: %s", len(text), text)
	}
}

func TestLanguageName(t *testing.T) {
	t.Parallel()
	for tag, want := range map[string]string{"pl": "Polish", "zh-TW": "Chinese (zh-TW)", "eu": "the language with the tag eu"} {
		if got := languageName(tag); got != want {
			t.Errorf("%s is %q, want %q", tag, got, want)
		}
	}
}
