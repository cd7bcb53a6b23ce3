package catalog

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/agent/stored/storedtest"
	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/ledger"
	"earmark/internal/title"
)

var (
	benchSessions = flag.Int("sessions", 5000, "how many sessions BenchmarkList stores")
	benchMB       = flag.Int("mb", 2000, "how large they are in all")
)

func list(t testing.TB, e env.Env, q Query) []Session {
	t.Helper()
	if q.Agents == nil {
		q.Agents = roster.All()
	}
	sessions, problems := List(e, config.Defaults(), q)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return sessions
}

func expect(t *testing.T, e env.Env, q Query, want ...string) {
	t.Helper()
	var got []string
	for _, s := range list(t, e, q) {
		got = append(got, s.Agent+" "+s.Source+" "+s.Name)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%+v (-want +got):\n%s", q.Words, diff)
	}
}

func TestANameIsManualElseOursElseNativeElseOffline(t *testing.T) {
	t.Parallel()
	const prompt = "add rate limiting to the login endpoint"
	e := storedtest.Home(t)
	maker := storedtest.NewMaker(t, e.Home())
	ref := maker.Make("codex", storedtest.Made{Prompt: prompt})
	offline, _ := title.Offline(prompt, config.Defaults().Names())
	expect(t, e, Query{}, "codex local "+offline.Title)

	maker.NameCodex(ref.ID, "Login rate limits", time.Now())
	expect(t, e, Query{}, "codex native Login rate limits")

	_, err := ledger.Open(e).Update(ledger.Key{Agent: "codex", ID: ref.ID}, func(r *ledger.Record) error {
		r.Ref, r.Name.Title, r.Rung = ref, "Throttle logins", "http"
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, e, Query{}, "codex http Throttle logins")

	maker.NameCodex(ref.ID, "payroll\x1b", time.Now())
	expect(t, e, Query{}, "codex manual payroll")
}

func TestARejectedTitleGivesWayToTheOfflineName(t *testing.T) {
	t.Parallel()
	const prompt = "add rate limiting to the login endpoint"
	e := storedtest.Home(t)
	storedtest.NewMaker(t, e.Home()).Make("codex", storedtest.Made{Prompt: prompt, Title: "Sorry, I can't help with that"})
	offline, _ := title.Offline(prompt, config.Defaults().Names())
	expect(t, e, Query{}, "codex local "+offline.Title)
}

func TestOrderAndFilters(t *testing.T) {
	t.Parallel()
	e := storedtest.Home(t)
	maker := storedtest.NewMaker(t, e.Home())
	var last agent.Ref
	for i, s := range []struct{ agent, dir, name string }{
		{"grok", "/src/shop", "Café menu"}, {"opencode", "/src/shop/api", "Cart total"}, {"claude", "/src/shopping", "Cart badge"}, {"codex", "/src/blog", "Dark mode"},
	} {
		last = maker.Make(s.agent, storedtest.Made{Number: i, At: time.Now().AddDate(0, 0, i-9), Dir: s.dir, Prompt: "please rework the " + s.name, Title: s.name})
		maker.Make(s.agent, storedtest.Made{Number: 10 + i, Prompt: "summarize the diff", Headless: true})
		maker.Make(s.agent, storedtest.Made{Number: 20 + i, Prompt: "hello"})
	}
	const menu, total, badge, dark = "grok native Café menu", "opencode native Cart total", "claude native Cart badge", "codex native Dark mode"
	expect(t, e, Query{}, dark, badge, total, menu)
	expect(t, e, Query{Words: []string{"CART"}}, badge, total)
	expect(t, e, Query{Words: []string{"api cart", "opencode"}}, total)
	expect(t, e, Query{Words: []string{"cafe\u0301"}}, menu)
	expect(t, e, Query{Words: []string{last.ID[:8]}}, dark)
	expect(t, e, Query{Under: "/src/shop"}, total, menu)
	expect(t, e, Query{Agents: roster.All()[:1]}, badge)
}

// unreadable is a store that can only list.
type unreadable struct{ agent.Store }

func (unreadable) Read(env.Env, agent.Ref, string) (agent.Session, error) {
	return agent.Session{}, errors.New("the session was read")
}

func TestTheCache(t *testing.T) {
	t.Parallel()
	secret := "ghp_" + strings.Repeat("aB3dE9", 6)
	e := storedtest.Home(t)
	maker := storedtest.NewMaker(t, e.Home())
	maker.Make("pi", storedtest.Made{Number: 1, Prompt: "deploy staging with " + secret})
	gone := maker.Make("pi", storedtest.Made{Number: 2, Prompt: "go", Title: "payroll " + secret})
	want := list(t, e, Query{})

	pi, _ := roster.Find("pi")
	pi.Store = unreadable{pi.Store}
	if got := list(t, e, Query{Agents: []agent.Agent{pi}}); len(got) != 2 || !cmp.Equal(got, want) {
		t.Errorf("from the cache: %+v", got)
	}
	narrow := config.Defaults()
	narrow.MaxLength = 10
	if _, problems := List(e, narrow, Query{Agents: []agent.Agent{pi}}); len(problems) != 2 {
		t.Errorf("names were kept under other settings: %v", problems)
	}

	list(t, e, Query{})
	path := filepath.Join(e.StateDir(), "list", "pi")
	whole := storedtest.Read(t, path)
	if info, _ := os.Stat(path); strings.Contains(whole, secret) || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v: %q", info.Mode(), whole)
	}
	for size := 0; size < len(whole); size += 7 {
		storedtest.Write(t, path, whole[:size])
		if got := list(t, e, Query{}); !cmp.Equal(got, want) {
			t.Errorf("cut at %d: %+v", size, got)
		}
	}
	if err := os.Remove(gone.Path); err != nil {
		t.Fatal(err)
	}
	if got := list(t, e, Query{}); len(got) != 1 || strings.Contains(storedtest.Read(t, path), "payroll") {
		t.Errorf("a deleted session lingers: %+v", got)
	}
}

func TestResumeCommandsWorkInAShell(t *testing.T) {
	t.Parallel()
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("no bash")
	}
	echo := agent.Agent{Resume: func(s agent.Session) []string { return []string{"printf", "%s", s.Ref.Path} }}
	for _, name := range []string{"plain", "it's $(here) & `now`; *", "商店 \"x\" \\", "two\nlines\tand\x1b\u202e"} {
		dir := filepath.Join(t.TempDir(), name)
		storedtest.Write(t, filepath.Join(dir, "mark"), "found")
		command := resumer{}.resume(echo, agent.Session{Dir: dir, Ref: agent.Ref{Path: name}})
		out, err := exec.Command(bash, "-c", command+" && cat mark").CombinedOutput()
		if string(out) != name+"found" || strings.ContainsAny(command, "\n\t\x1b\u202e") {
			t.Errorf("%s\ngave %q, %v", command, out, err)
		}
	}
	if got := (resumer{}).resume(echo, agent.Session{Dir: "/no/such/folder"}); got != "printf '%s' ''" {
		t.Errorf("for a folder that is gone: %s", got)
	}
}

// BenchmarkList lists a store shared evenly among the agents, with no cache and with one.
func BenchmarkList(b *testing.B) {
	e := storedtest.Home(b)
	storedtest.NewMaker(b, e.Home()).Fill(*benchSessions, *benchMB*1e6)
	for _, cached := range []bool{false, true} {
		b.Run(map[bool]string{false: "first", true: "again"}[cached], func(b *testing.B) {
			list(b, e, Query{})
			b.ReportAllocs()
			for b.Loop() {
				if !cached {
					_ = os.RemoveAll(e.StateDir())
				}
				if n := len(list(b, e, Query{})); n != *benchSessions {
					b.Fatalf("listed %d", n)
				}
			}
		})
	}
}
