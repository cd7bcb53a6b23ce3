package grok

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/agent/stored/storedtest"
	"earmark/internal/disk"
	"earmark/internal/env"
)

func sampleHome(name string) env.Env { return env.Env{"GROK_HOME=" + filepath.Join("testdata", name)} }

func TestRecordedSessions(t *testing.T) {
	t.Parallel()
	for name, c := range storedtest.Cases(t) {
		c.Unattended = c.Kind == "subagent"
		if c.Kind == "fork" || c.Home == "title-failed" {
			c.Native = ""
		}
		if c.Native != "" && c.Manual == "" {
			c.Titled = c.First
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storedtest.Check(t, store{}, sampleHome(c.Home), agent.Ref{ID: c.ID}, c)
			if c.PID != 0 && (c.Home != "one-pid-two-sessions" || c.Kind == "fork") {
				stale := agent.Ref{ID: "before-new"}
				storedtest.Identifies(t, Agent(), sampleHome(c.Home), agent.Pane{PIDs: []int{1, c.PID}, Claimed: stale}, c.ID)
			}
		})
	}
}

func input(text string, at time.Time) string {
	return storedtest.Line(`{"params":{"update":{"sessionUpdate":"user_message_chunk","content":{"text":%s}},"_meta":{"agentTimestampMs":%v}}}`, text, at.UnixMilli())
}

func TestALaterPromptIsTitledOnlyOnceTheTitleIsRefreshed(t *testing.T) {
	t.Parallel()
	ref := storedtest.NewMaker(t, t.TempDir()).Make("grok", storedtest.Made{Prompt: "continue", Title: "Carrying on"})
	storedtest.Append(t, filepath.Join(ref.Path, updatesFile), input("hello", time.Now())+input("migrate the orders", time.Now()))
	for count, want := range map[string]string{"0": "y--", "1": "yy-", "2": "yyy"} {
		storedtest.Write(t, filepath.Join(ref.Path, refreshFile), count)
		_, prompts := storedtest.Load(t, store{}, nil, ref)
		for i, p := range prompts {
			if p.Titled != (want[i] == 'y') {
				t.Errorf("after %s refreshes, %q: Titled = %v", count, p.Text, p.Titled)
			}
		}
	}
}

func TestAForkKeepsOnlyItsOwnName(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	name := func(id, name, more string) agent.Ref {
		storedtest.Write(t, filepath.Join(dir, id, summaryFile), storedtest.Line(`{"info":{},"generated_title":%s,"title_is_manual":true`+more+`}`, name))
		return agent.Ref{ID: id, Path: filepath.Join(dir, id)}
	}
	const forked = `,"session_kind":"fork","parent_session_id":"parent"`
	name("parent", "payroll", "")
	s, _ := storedtest.Load(t, store{}, nil, name("fork", "payroll", forked))
	name("parent", "renamed since", "")
	if s = storedtest.Reread(t, store{}, nil, s); s.Manual != "" {
		t.Errorf("inherited %q", s.Manual)
	}
	afresh, _ := storedtest.Load(t, store{}, nil, name("fork", "own", forked))
	if s = storedtest.Reread(t, store{}, nil, s); s.Manual != "own" || afresh.Manual != "own" {
		t.Errorf("Manual = %q with the memo, %q without", s.Manual, afresh.Manual)
	}
}

func TestIdentifyFollowsThePromptBetweenOpenSessions(t *testing.T) {
	t.Parallel()
	e, now := storedtest.Home(t), time.Now()
	maker := storedtest.NewMaker(t, e.Home())
	parent := maker.Make("grok", storedtest.Made{Number: 1, Prompt: "one", At: now})
	fork := maker.Make("grok", storedtest.Made{Number: 2, Prompt: "one", At: now})
	const entry = `{"session_id":%s,"pid":5,"opened_at":%s}`
	storedtest.Write(t, filepath.Join(Home(e), "active_sessions.json"), storedtest.Line("["+entry+","+entry+"]", parent.ID, now, fork.ID, now.Add(time.Second)))

	pane := agent.Pane{PIDs: []int{5}}
	pane.Previous = storedtest.Identifies(t, Agent(), e, pane, fork.ID)
	storedtest.Append(t, filepath.Join(parent.Path, updatesFile), input("back here", now.Add(time.Minute)))
	storedtest.Identifies(t, Agent(), e, pane, parent.ID)
	storedtest.Identifies(t, Agent(), e, agent.Pane{PIDs: []int{6}}, agent.ErrNoSession)
	storedtest.Identifies(t, Agent(), e, agent.Pane{PIDs: []int{5}, Since: now.Add(time.Hour)}, agent.ErrNoSession)
}

func TestHook(t *testing.T) {
	t.Parallel()
	payloads := strings.Split(storedtest.Read(t, "testdata/hook-payloads.jsonl"), "\n")
	event, err := parseHook(sampleHome("subagent"), []byte(payloads[1]))
	if err != nil || event.Prompt != "Use a subagent to survey the retry logic" || !disk.Exists(event.Ref.Path) {
		t.Errorf("%+v, %v", event, err)
	}
	if _, err := parseHook(sampleHome("subagent"), []byte(payloads[2])); !errors.Is(err, stored.ErrSubagent) {
		t.Errorf("a subagent: %v", err)
	}
	if event, _ := parseHook(sampleHome("plain"), []byte(`{"hook_event_name":"Stop","reason":"shutdown","session_id":"a"}`)); !event.Ended {
		t.Error("the Stop that follows SessionEnd revives the session")
	}
}

func FuzzStore(f *testing.F) {
	for _, home := range []string{"fork", "shell-first", "manual-rename"} {
		for entry := range (store{}).List(sampleHome(home)) {
			f.Add(storedtest.Read(f, filepath.Join(entry.Ref.Path, summaryFile)), storedtest.Read(f, filepath.Join(entry.Ref.Path, updatesFile)), `{"seen":true}`)
		}
	}
	e := storedtest.Home(f)
	dir := filepath.Join(sessions(e), "shop", "id")
	f.Fuzz(func(t *testing.T, summary, updates, memo string) {
		storedtest.Write(t, filepath.Join(dir, summaryFile), summary)
		storedtest.Write(t, filepath.Join(dir, updatesFile), updates)
		storedtest.Survive(t, store{}, e, agent.Ref{ID: "id", Path: dir}, memo)
	})
}
