package pi

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/stored/storedtest"
)

func sample(t testing.TB, name string) string {
	return storedtest.Read(t, filepath.Join("testdata", name))
}

func TestRecordedSessions(t *testing.T) {
	t.Parallel()
	for name, c := range storedtest.Cases(t) {
		// PI WEB's names look like the user's, and blocks that pi adds are dropped.
		c.Manual, c.Native = cmp.Or(c.Manual, c.Native), ""
		if strings.HasPrefix(c.First, "<") {
			c.First = c.Substantive
		}
		if name == "fork.jsonl" {
			c.Manual, c.AfterFork = "", "Try a materialized view instead"
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storedtest.Check(t, store{}, nil, agent.Ref{Path: filepath.Join("testdata", name)}, c)
			path := filepath.Join(t.TempDir(), name)
			storedtest.Grow(t, store{}, nil, agent.Ref{Path: path}, path, sample(t, name))
		})
	}
}

const (
	beforeFork = "2027-01-02T19:12:26.014Z"
	afterFork  = "2027-01-02T19:13:00.000Z"
)

func claim(at, data string) string {
	return `{"type":"custom","customType":"earmark","data":` + data + `,"timestamp":"` + at + `"}` + "\n"
}

func named(at, name string) string {
	return storedtest.Line(`{"type":"session_info","timestamp":%s,"name":%s}`, at, name)
}

func TestClaims(t *testing.T) {
	t.Parallel()
	ref := agent.Ref{Path: storedtest.Write(t, filepath.Join(t.TempDir(), "s.jsonl"), sample(t, "fork.jsonl"))}
	along := agent.Session{Ref: ref}
	for i, step := range []struct {
		added, manual string
		claim         *agent.Claim
	}{
		{added: claim(beforeFork, `{"title":"Parent's","final":true}`) + named(beforeFork, "Parent's")},
		{added: claim(afterFork, `{}`), claim: &agent.Claim{}},
		{added: claim(afterFork, `{"title":"First","rung":"local","extra":[1]}`) + named(afterFork, "First"), claim: &agent.Claim{Title: "First", Rung: "local"}},
		{added: claim(afterFork, `{"title":"Second","final":true}`), claim: &agent.Claim{Title: "Second", Final: true}},
		{added: named(afterFork, "mine"), manual: "mine", claim: &agent.Claim{Title: "Second", Final: true}},
		{added: named(afterFork, ""), claim: &agent.Claim{Title: "Second", Final: true}},
		{added: named(afterFork, "help me") + claim(afterFork, `{"placeholder":"help me"}`), claim: &agent.Claim{}},
	} {
		storedtest.Append(t, ref.Path, step.added)
		along = storedtest.Reread(t, store{}, nil, along)
		afresh, _ := storedtest.Load(t, store{}, nil, ref)
		for _, s := range []agent.Session{along, afresh} {
			if s.Manual != step.manual || (s.Claim == nil) != (step.claim == nil) || s.Claim != nil && *s.Claim != *step.claim {
				t.Errorf("step %d: Manual = %q, Claim = %+v", i, s.Manual, s.Claim)
			}
		}
	}
	if along.Provider != "mock" || along.Model != "m1" {
		t.Errorf("runs on %s/%s", along.Provider, along.Model)
	}
}

func TestSessionFolderSettings(t *testing.T) {
	t.Parallel()
	e := storedtest.Home(t)
	path := storedtest.Write(t, filepath.Join(e.Home(), "flat", "2027-01-02T19-12-26-019Z_abc.jsonl"), sample(t, "plain.jsonl"))
	if ref, _ := (store{}).Locate(e.With("PI_CODING_AGENT_SESSION_DIR="+filepath.Dir(path)), agent.Ref{ID: "abc"}); ref.Path != path {
		t.Errorf("by the variable: %v", ref)
	}
	storedtest.Write(t, filepath.Join(Home(e), "settings.json"), "\ufeff{\r\n\"sessionDir\": \"~/flat\"\r\n}")
	if ref, _ := (store{}).Locate(e, agent.Ref{ID: "abc"}); ref.Path != path {
		t.Errorf("by the setting: %v", ref)
	}
}

func TestIdentify(t *testing.T) {
	t.Parallel()
	e := storedtest.Home(t)
	pane := agent.Pane{Dir: "/home/user/shop", Since: time.Now(), Screen: storedtest.NoScreen(t)}
	storedtest.Identifies(t, Agent(), e, pane, agent.ErrNoSession)

	maker := storedtest.NewMaker(t, e.Home())
	cart := maker.Make("pi", storedtest.Made{Number: 1, Prompt: "fix the cart"})
	total := maker.Make("pi", storedtest.Made{Number: 2, Prompt: "fix the cart total"})
	storedtest.Identifies(t, Agent(), e, agent.Pane{Claimed: agent.Ref{Path: cart.Path}}, cart.ID)
	storedtest.Identifies(t, Agent(), e, agent.Pane{Claimed: agent.Ref{Path: "/not/yet/2027-01-02T19-12-26-019Z_new.jsonl"}}, "new")

	pane.Screen = storedtest.Screen(" fix the cart", " total", "Done.")
	storedtest.Identifies(t, Agent(), e, pane, total.ID)
	pane.Screen = storedtest.Screen("I could fix the cart")
	storedtest.Identifies(t, Agent(), e, pane, agent.ErrUnsettled)
}

func FuzzStore(f *testing.F) {
	for _, name := range []string{"fork", "skill", "at-file-argument"} {
		f.Add(sample(f, name+".jsonl")+claim(afterFork, `{"title":"x"}`), `{"at":9,"name":4,"claim":200}`)
	}
	path := filepath.Join(f.TempDir(), "s.jsonl")
	f.Fuzz(func(t *testing.T, text, memo string) {
		storedtest.Survive(t, store{}, nil, agent.Ref{Path: storedtest.Write(t, path, text)}, memo)
	})
}
