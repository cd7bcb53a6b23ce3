package codex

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

func sample(t testing.TB, name string) string {
	return storedtest.Read(t, filepath.Join("testdata", name))
}

func TestRecordedSessions(t *testing.T) {
	t.Parallel()
	e := env.Env{"CODEX_HOME=testdata/other"}
	for name, c := range storedtest.Cases(t) {
		switch strings.TrimSuffix(name, ".jsonl") {
		case "fork":
			c.Native = ""
		case "init-command":
			c.First, c.Substantive = "/init", "/init"
		case "subagent-child":
			c.Unattended = true
		}
		if c.Native != "" {
			c.Titled = c.First
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := &store{}
			ref, _ := s.Locate(e, agent.Ref{Path: filepath.Join("testdata", name)})
			storedtest.Check(t, s, e, ref, c)
			ref.Path = filepath.Join(t.TempDir(), name)
			storedtest.Grow(t, s, e, ref, ref.Path, sample(t, name))
		})
	}
}

func TestANameLongAfterAnUntitledPromptIsTheUsers(t *testing.T) {
	t.Parallel()
	e := storedtest.Home(t)
	maker := storedtest.NewMaker(t, e.Home())
	ref := maker.Make("codex", storedtest.Made{Prompt: "add rate limits", At: time.Now().Add(-time.Hour)})
	maker.NameCodex(ref.ID, "mine", time.Now())
	if s, prompts := storedtest.Load(t, &store{}, e, ref); s.Manual != "mine" || s.Native != "" || prompts[0].Titled || s.Provider+"/"+s.Model != "mock/astra" {
		t.Errorf("%+v, %+v", s, prompts)
	}
}

func TestNamesAreFoundInALongIndex(t *testing.T) {
	t.Parallel()
	e, start := storedtest.Home(t), time.Now().AddDate(0, 0, -40)
	maker := storedtest.NewMaker(t, e.Home())
	var refs []agent.Ref
	for day := range 40 {
		at := start.AddDate(0, 0, day)
		refs = append(refs, maker.Make("codex", storedtest.Made{Number: day, At: at, Prompt: "a task", Title: "Its title"}))
		storedtest.Append(t, indexPath(e), strings.Repeat(storedtest.Line(`{"id":"other","thread_name":"Another","updated_at":%s}`, at), 100))
	}
	for i, ref := range refs {
		if s, _ := storedtest.Load(t, &store{}, e, agent.Ref{ID: ref.ID}); s.Native != "Its title" {
			t.Errorf("session %d: %+v", i, s)
		}
	}
}

func TestLocateLooksInOtherTimeZonesAndTheArchive(t *testing.T) {
	t.Parallel()
	const id = "01a2d7c2-b19d-7f41-a4b3-1b77ca2235b9"
	for _, folder := range []string{"sessions/2027/01/01", "sessions/2027/01/02", "sessions/2027/01/03", "archived_sessions"} {
		e := storedtest.Home(t)
		path := storedtest.Write(t, filepath.Join(Home(e), folder, "rollout-2027-01-02T18-56-30-"+id+".jsonl"), "")
		if ref, err := (&store{}).Locate(e, agent.Ref{ID: id}); ref.Path != path {
			t.Errorf("%s: %v, %v", folder, ref, err)
		}
	}
}

func TestOlderPromptEventsCountOnce(t *testing.T) {
	t.Parallel()
	old := `{"type":"event_msg","payload":{"type":"user_message","message":"fix the cart"}}` + "\n"
	path := storedtest.Write(t, filepath.Join(t.TempDir(), "s.jsonl"),
		`{"type":"session_meta","payload":{"id":"a"}}`+"\n"+strings.Repeat(old+storedtest.CodexPrompt(time.Now(), "fix the cart"), 2))
	if _, prompts := storedtest.Load(t, &store{}, storedtest.Home(t), agent.Ref{Path: path}); len(prompts) != 2 {
		t.Errorf("%+v", prompts)
	}
}

// shop is a folder in which several TUIs share the daemon.
type shop struct {
	*storedtest.Maker
	t     *testing.T
	e     env.Env
	since time.Time
	count int
}

func newShop(t *testing.T) *shop {
	e := storedtest.Home(t)
	storedtest.Write(t, filepath.Join(Home(e), "app-server-control", "app-server-control.sock"), "")
	return &shop{Maker: storedtest.NewMaker(t, e.Home()), t: t, e: e, since: time.Now().Add(-time.Minute)}
}

func (s *shop) session(m storedtest.Made) agent.Ref {
	s.count++
	m.Number = s.count
	return s.Make("codex", m)
}

func (s *shop) expect(want any, title string, p agent.Pane) {
	s.t.Helper()
	if p.Title, p.Dir = title, "/home/user/shop"; p.Since.IsZero() {
		p.Since = s.since
	}
	if p.Screen == nil {
		p.Screen = storedtest.NoScreen(s.t)
	}
	storedtest.Identifies(s.t, Agent(), s.e, p, want)
}

func TestIdentifyTrustsTheTitleOverTheClaim(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.session(storedtest.Made{Prompt: "fix the cart", Title: "Fix cart", At: time.Now().AddDate(0, 0, -1)})
	s.session(storedtest.Made{Prompt: "fix the cart", Headless: true})
	s.session(storedtest.Made{Prompt: "fix the cart", Dir: "/home/user/blog"})
	cart := s.session(storedtest.Made{Prompt: "fix the\ncart"})
	long := s.session(storedtest.Made{Prompt: "Add rate  limiting | to the login endpoint and to every other"})
	named := s.session(storedtest.Made{Prompt: "给登录页面加上验证码", Title: `添加"验证码"登录`})
	wrong := agent.Pane{Claimed: agent.Ref{ID: named.ID}}

	s.expect(agent.ErrNoSession, "shop", wrong)
	s.expect(cart.ID, "⠹ fix the cart | shop", wrong)
	s.expect(long.ID, "[ ! ] Action Required | Add rate limiting | to the login endpoin... | shop", wrong)
	s.expect(named.ID, `添加"验证码"登录 | shop`, agent.Pane{})
	s.expect(agent.ErrUnsettled, "not on disk yet | shop", wrong)

	s.NameCodex(cart.ID, "Mend cart", time.Now())
	s.expect(cart.ID, "fix the cart | shop", agent.Pane{Previous: cart})
	s.expect(cart.ID, "Mend cart | shop", agent.Pane{Previous: cart})
	s.expect(agent.ErrNoSession, "shop", agent.Pane{Previous: cart, Screen: storedtest.Screen("› Ask Codex to do anything")})
	s.expect(long.ID, "Add rate limiting | to the login endpoin... | shop", agent.Pane{Previous: cart})
}

func TestIdentifyFindsResumedSessionsAndOtherFolders(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	old := s.session(storedtest.Made{Prompt: "fix the cart", Title: "Fix cart", At: time.Now().AddDate(-1, 0, 0)})
	s.expect(old.ID, "Fix cart | shop", agent.Pane{})
	s.expect(agent.ErrUnsettled, "⠹ Fix cart | shop", agent.Pane{Previous: old})
	blog := s.session(storedtest.Made{Prompt: "write a post", Dir: "/home/user/blog"})
	s.expect(blog.ID, "write a post | blog", agent.Pane{})
}

func TestIdentifyBreaksTies(t *testing.T) {
	t.Parallel()
	s, now := newShop(t), time.Now()
	first := s.session(storedtest.Made{Prompt: "continue", Title: "Continue", At: now.Add(-30 * time.Second)})
	second := s.session(storedtest.Made{Prompt: "continue", Title: "Continue", At: now.Add(-10 * time.Second)})
	same := storedtest.Screen("› continue", "• Done.")
	s.expect(agent.ErrUnsettled, "Continue | shop", agent.Pane{Screen: same})
	s.expect(first.ID, "Continue | shop", agent.Pane{Screen: same, Previous: first})
	s.expect(second.ID, "Continue | shop", agent.Pane{Screen: same, Since: now.Add(-20 * time.Second)})

	// A fork has its parent's name and shows its parent's prompts.
	storedtest.Append(t, second.Path, storedtest.CodexPrompt(now, "try a token bucket"))
	s.expect(first.ID, "Continue | shop", agent.Pane{Screen: same})
	s.expect(second.ID, "Continue | shop", agent.Pane{Previous: first, Screen: storedtest.Screen("› continue", "• Done.", "› try a token", "  bucket")})
}

func TestIdentifyWaitsForTheFirstPromptOfAFork(t *testing.T) {
	t.Parallel()
	s, now := newShop(t), time.Now()
	parent := s.session(storedtest.Made{Prompt: "fix the cart", Title: "Fix cart", At: now.Add(-30 * time.Second)})
	fork := s.session(storedtest.Made{Title: "Fix cart", At: now.Add(-10 * time.Second)})
	pane := agent.Pane{Previous: parent, Screen: storedtest.Screen("› fix the cart", "• Done.", "› add dark mode")}
	s.expect(parent.ID, "Fix cart | shop", pane)
	s.expect(agent.ErrUnsettled, "⠹ Fix cart | shop", pane)

	storedtest.Append(t, fork.Path, storedtest.CodexPrompt(now, "add dark mode"))
	s.expect(fork.ID, "⠹ Fix cart | shop", pane)
}

func TestIdentifyWithoutATitle(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cart := s.session(storedtest.Made{Prompt: "fix the cart"})
	other := s.session(storedtest.Made{Prompt: "add dark mode"})
	storedtest.Write(t, filepath.Join(Home(s.e), "config.toml"), `tui.terminal_title = ["project"]`)
	s.expect(cart.ID, "shop", agent.Pane{Claimed: other, Screen: storedtest.Screen("› fix the cart")})
	s.expect(cart.ID, cart.ID[:shownID]+"...", agent.Pane{Previous: cart, Screen: storedtest.Screen("› fix the cart")})
	s.expect(agent.ErrUnsettled, "shop", agent.Pane{Claimed: other, Screen: storedtest.Screen()})

	if err := os.RemoveAll(filepath.Join(Home(s.e), "app-server-control")); err != nil {
		t.Fatal(err)
	}
	s.expect(other.ID, "shop", agent.Pane{Claimed: other})
}

func TestHook(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	payload := strings.Split(sample(t, "other/hook-payloads.jsonl"), "\n")[1]
	if event, err := parseHook(s.e, []byte(payload)); err != nil || !event.Shared || event.Prompt != "Add rate limiting to the login endpoint" {
		t.Errorf("with the daemon: %+v, %v", event, err)
	}
	if event, err := parseHook(storedtest.Home(t), []byte(payload)); err != nil || event.Shared {
		t.Errorf("without: %+v, %v", event, err)
	}
	for path, want := range map[string]error{
		s.session(storedtest.Made{Headless: true}).Path: stored.ErrHeadless,
		"":                              stored.ErrHeadless,
		"testdata/subagent-child.jsonl": stored.ErrSubagent,
	} {
		if _, err := parseHook(s.e, []byte(storedtest.Line(`{"session_id":"a","transcript_path":%s}`, path))); !errors.Is(err, want) {
			t.Errorf("%q: %v", path, err)
		}
	}
}

func FuzzStore(f *testing.F) {
	const id = "01a2d7c2-c6d9-7873-9fb4-7d2117f83118"
	for _, name := range []string{"fork", "goal-command", "review-command"} {
		var short strings.Builder
		for line := range strings.Lines(sample(f, name+".jsonl")) {
			if short.Len() == 0 || short.Len() < 2500 && (strings.Contains(line, "UserMessage") || strings.Contains(line, "goal_updated") || strings.Contains(line, "task_started")) {
				short.WriteString(line)
			}
		}
		f.Add(short.String(), sample(f, "other/session_index.jsonl")[:400], `{"at":9}`, "⠹ Add login rate... | app")
	}
	e := storedtest.Home(f)
	path := filepath.Join(dayFolder(e, time.Now()), "rollout-"+id+".jsonl")
	f.Fuzz(func(t *testing.T, rollout, names, memo, title string) {
		storedtest.Write(t, path, rollout)
		storedtest.Write(t, indexPath(e), names)
		ref := agent.Ref{ID: id, Path: path}
		storedtest.Survive(t, &store{}, e, ref, memo)
		_, _ = Agent().Identify(e, agent.Pane{Title: title, Claimed: ref, Screen: storedtest.Screen(memo)})
	})
}
