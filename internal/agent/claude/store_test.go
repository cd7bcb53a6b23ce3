package claude

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/agent/stored/storedtest"
	"earmark/internal/env"
)

func TestRecordedSessions(t *testing.T) {
	t.Parallel()
	for name, c := range storedtest.Cases(t) {
		if c.Native != "" {
			c.Titled = c.Substantive
		}
		switch strings.TrimSuffix(name, ".jsonl") {
		case "fork":
			c.Native, c.Titled, c.AfterFork = "", "", "Try a token bucket instead"
		case "branch":
			c.Manual, c.AfterFork = "", "Try a sliding window instead"
		case "clear-after-rename":
			c.Manual = ""
		case "subagent-child":
			c.Unattended = true
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storedtest.Check(t, store{}, nil, agent.Ref{Path: filepath.Join("testdata", name)}, c)
			path := filepath.Join(t.TempDir(), name)
			storedtest.Grow(t, store{}, nil, agent.Ref{Path: path}, path, sample(t, name))
		})
	}
}

func sample(t testing.TB, name string) string {
	return storedtest.Read(t, filepath.Join("testdata", name))
}

func named(name string) string {
	return storedtest.Line(`{"type":"custom-title","customTitle":%s,"sessionId":"s"}`, name)
}

func TestWhoseNameItIs(t *testing.T) {
	t.Parallel()
	const (
		parent  = "98b111a5-abfe-4647-88fc-e6305e21742e"
		renamed = `{"type":"system","subtype":"local_command","content":"<command-name>/rename</command-name>"}` + "\n"
	)
	cleared, fork := sample(t, "clear-after-rename.jsonl"), sample(t, "fork.jsonl")
	for name, c := range map[string]struct{ text, later, parent, want string }{
		"renamed after /clear":        {text: cleared, later: named("new") + renamed, want: "new"},
		"given its old name again":    {text: cleared, later: named("from-outside") + renamed, want: "from-outside"},
		"set by a program after it":   {text: cleared, later: named("new"), want: "new"},
		"repeated after /clear":       {text: cleared, later: named("from-outside")},
		"/clear half written":         {text: named("old")},
		"given --name":                {text: named("own"), later: sample(t, "plain.jsonl"), want: "own"},
		"/branch with a name":         {text: strings.ReplaceAll(sample(t, "branch.jsonl"), " (Branch)", " again"), want: "Add rate limiting to the login endpoint again"},
		"a second /branch":            {text: strings.ReplaceAll(sample(t, "branch.jsonl"), "(Branch)", "(Branch 2)")},
		"no branch, but named so":     {text: sample(t, "plain.jsonl"), later: named("Bank (Branch)"), want: "Bank (Branch)"},
		"a fork of a named session":   {text: named("old") + fork, parent: named("old") + named("newer")},
		"a fork whose parent is gone": {text: named("old") + fork},
		"a fork given --name":         {text: named("own") + fork, parent: named("old"), want: "own"},
		"a title that lands after it": {text: sample(t, "plain.jsonl"), later: named("mine") + strings.Repeat(sample(t, "plain.jsonl"), 9), want: "mine"},
		"emptied":                     {text: sample(t, "rename.jsonl"), later: named("")},
		"quoted in a tool's output":   {text: sample(t, "plain.jsonl"), later: storedtest.Line(`{"type":"user","toolUseResult":{"type":"custom-title","customTitle":"x"}}`)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if c.parent != "" {
				storedtest.Write(t, filepath.Join(dir, parent+".jsonl"), c.parent)
			}
			ref := agent.Ref{Path: storedtest.Write(t, filepath.Join(dir, "s.jsonl"), c.text)}
			before, _ := storedtest.Load(t, store{}, nil, ref)
			storedtest.Append(t, ref.Path, c.later)
			afresh, _ := storedtest.Load(t, store{}, nil, ref)
			if along := storedtest.Reread(t, store{}, nil, before); along.Manual != c.want || afresh.Manual != c.want {
				t.Errorf("Manual = %q with the memo, %q without; want %q", along.Manual, afresh.Manual, c.want)
			}
		})
	}
}

func TestWhichPromptIsTitled(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		prompt string
		e      env.Env
		want   bool
	}{
		{prompt: "fix logins", want: true},
		{prompt: "fix login"},
		{prompt: "修复登录页面崩溃"},
		{prompt: "fix the login page", e: env.Env{"CLAUDE_CODE_DISABLE_TERMINAL_TITLE=1"}},
	} {
		ref := storedtest.NewMaker(t, t.TempDir()).Make("claude", storedtest.Made{Prompt: c.prompt})
		if s, prompts := storedtest.Load(t, store{}, c.e, ref); prompts[0].Titled != c.want || s.Model != "opus" {
			t.Errorf("%q in %v: Titled = %v, Model = %q", c.prompt, c.e, prompts[0].Titled, s.Model)
		}
	}
}

func TestIdentify(t *testing.T) {
	t.Parallel()
	e := storedtest.Home(t)
	own := storedtest.NewMaker(t, e.Home()).Make("claude", storedtest.Made{Prompt: "add rate limits"})
	process := func(pid, id, entrypoint string, started time.Time) string {
		return storedtest.Write(t, filepath.Join(Home(e), "sessions", pid+".json"),
			storedtest.Line(`{"sessionId":%s,"cwd":"/home/user/shop","entrypoint":%s,"startedAt":%v}`, id, entrypoint, started.UnixMilli()))
	}
	pane := agent.Pane{PIDs: []int{7, 8, 9}, Since: time.Now(), Screen: storedtest.NoScreen(t)}
	storedtest.Identifies(t, Agent(), e, pane, agent.ErrNoSession)
	pane.Claimed = agent.Ref{ID: "claimed"}
	storedtest.Identifies(t, Agent(), e, pane, "claimed")

	process("7", "of-a-dead-process", "cli", time.Now().Add(-time.Hour))
	process("8", "of-a-tool-call", "sdk-cli", time.Now())
	file := process("9", own.ID, "cli", time.Now())
	if pane.Previous = storedtest.Identifies(t, Agent(), e, pane, own.ID); pane.Previous != own {
		t.Errorf("got %v, want %v", pane.Previous, own)
	}
	if err := os.Truncate(file, 9); err != nil {
		t.Fatal(err)
	}
	storedtest.Identifies(t, Agent(), e, pane, own.ID)
	process("9", "cleared", "cli", time.Now())
	storedtest.Identifies(t, Agent(), e, pane, "cleared")
}

func TestHook(t *testing.T) {
	t.Parallel()
	var prompts []string
	payloads := strings.Split(strings.TrimSpace(sample(t, "other/hook-payloads.jsonl")), "\n")
	for _, payload := range payloads {
		event, err := parseHook(env.Env{"CLAUDE_CODE_ENTRYPOINT=cli"}, []byte(payload))
		if err != nil || event.Ended || idOf(event.Ref.Path) != event.Ref.ID {
			t.Errorf("%+v, %v", event, err)
		}
		if event.Prompt != "" {
			prompts = append(prompts, strings.Fields(event.Prompt)[0])
		}
	}
	if got := strings.Join(prompts, " "); got != "Add Try [Image /fix-issue" {
		t.Errorf("prompts start with %s", got)
	}
	if _, err := parseHook(env.Env{"CLAUDE_CODE_ENTRYPOINT=sdk-cli"}, []byte(payloads[1])); !errors.Is(err, stored.ErrHeadless) {
		t.Errorf("claude -p: %v", err)
	}
	if _, err := parseHook(env.Env{"GROK_HOOK_EVENT=stop"}, []byte(payloads[1])); err == nil {
		t.Error("Grok's event was taken")
	}
}

func FuzzStore(f *testing.F) {
	for _, name := range []string{"fork", "branch", "clear-after-rename", "skill", "image"} {
		var short strings.Builder
		for line := range strings.Lines(sample(f, name+".jsonl")) {
			if strings.Contains(line, `"type":"user"`) || strings.Contains(line, `Title"`) {
				short.WriteString(line)
			}
		}
		f.Add(short.String(), `{"at":9,"settled":true,"native":4}`)
	}
	path := filepath.Join(f.TempDir(), "s.jsonl")
	f.Fuzz(func(t *testing.T, text, memo string) {
		storedtest.Survive(t, store{}, nil, agent.Ref{Path: storedtest.Write(t, path, text)}, memo)
		_, _ = parseHook(nil, []byte(text))
	})
}
