package naming

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"earmark/internal/agent"
	"earmark/internal/ledger"
)

const (
	oauth    = "the OAuth login redirects to a 404, can you fix it?"
	chinese  = "给登录页面加上手机号验证码登录"
	reply    = "OAuth login redirect\noauth-login-redirect"
	replied  = "OAuth login redirect"
	byEngine = "claude"
)

func TestOneNameNowAndOneFinal(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	expect(t, step(t, j), "", "", AwaitPrompt)
	f.say("continue", false)
	expect(t, step(t, j), "", "", AwaitPrompt)
	f.say(oauth, true)
	expect(t, step(t, j), ledger.Local, "", AwaitNative)
	f.session.Native = "Fix OAuth login redirect"
	expect(t, step(t, j), ledger.Native, "Fix OAuth login redirect", Nothing)

	f.say("now speed up the CSV importer", false)
	f.session.Native = "OAuth login and CSV importer"
	expect(t, ask(t, j), ledger.Native, "Fix OAuth login redirect", Nothing)
	if len(f.calls) > 0 {
		t.Errorf("a model was asked: %q", f.calls)
	}
}

func TestModelWhenNoFitTitleIsComing(t *testing.T) {
	t.Parallel()
	for name, arrange := range map[string]func(*testing.T, Job, *fake){
		"the agent skips the prompt": func(_ *testing.T, _ Job, f *fake) { f.say(oauth, false) },
		"it titled an earlier one": func(_ *testing.T, _ Job, f *fake) {
			f.say("hello there", true)
			f.session.Native = "Login greeting"
			f.say(oauth, false)
		},
		"its title is junk": func(_ *testing.T, _ Job, f *fake) {
			f.say(oauth, true)
			f.session.Native = "I'm sorry, I can't help with that"
		},
		"it is late": func(t *testing.T, j Job, f *fake) {
			f.say(oauth, true)
			step(t, j)
			outwait(t, j)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j, f := newJob(t)
			f.answer(reply)
			arrange(t, j, f)
			expect(t, step(t, j), ledger.Local, "", AskModel)
			state := ask(t, j)
			expect(t, state, byEngine, replied, Nothing)
			if len(f.calls) != 1 || !strings.Contains(state.Sent, f.calls[0]) {
				t.Errorf("calls %q, recorded as %q", f.calls, state.Sent)
			}
			f.session.Native = "Fix OAuth login redirect"
			expect(t, step(t, j), byEngine, replied, Nothing)
		})
	}
}

func TestEngineListRunsAsWritten(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		engine, localOnly, reply, rung string
		calls                          int
	}{
		{engine: "local", rung: ledger.Local},
		{engine: "local,claude", rung: ledger.Local},
		{engine: "native,claude", rung: ledger.Native},
		{engine: "claude,native", reply: reply, rung: byEngine, calls: 1},
		{engine: "claude,native", reply: "Sorry, I cannot do that.", rung: ledger.Native, calls: 1},
		{engine: "claude", reply: "Sorry, I cannot do that.", rung: ledger.Local, calls: 1},
		{engine: "claude", localOnly: "/src", rung: ledger.Local},
		{engine: "claude", localOnly: "/other", reply: reply, rung: byEngine, calls: 1},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			j, f := newJob(t)
			j.Settings.Engine, j.Settings.LocalOnly = strings.Split(c.engine, ","), strings.Fields(c.localOnly)
			f.answer(c.reply)
			f.say(oauth, true)
			f.session.Native = "Fix OAuth login redirect"
			state := ask(t, j)
			if expect(t, state, c.rung, "", Nothing); !state.Final || len(f.calls) != c.calls {
				t.Errorf("final %v after %d calls, want %d", state.Final, len(f.calls), c.calls)
			}
		})
	}
}

func TestManualNameWinsWheneverItComes(t *testing.T) {
	t.Parallel()
	for _, when := range []string{"before", "during", "after"} {
		t.Run(when, func(t *testing.T) {
			t.Parallel()
			j, f := newJob(t)
			rename := func(now string) {
				if now == when {
					f.session.Manual = "mine, as I typed it & longer than any title"
				}
			}
			f.reply = func() (string, error) { rename("during"); return reply, nil }
			rename("before")
			f.say(oauth, false)
			ask(t, j)
			rename("after")
			expect(t, ask(t, j), ledger.Manual, f.session.Manual, Nothing)

			f.session.Manual = ""
			expect(t, step(t, j), ledger.Local, "", AskModel)
		})
	}
}

func TestOneCallForManyProcesses(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	f.answer(reply)
	f.say(oauth, false)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if state, err := j.Ask(t.Context()); err != nil || state.Name.Title != replied {
				t.Errorf("got %q, %v", state.Name.Title, err)
			}
		})
	}
	if group.Wait(); len(f.calls) != 1 {
		t.Errorf("%d calls", len(f.calls))
	}
}

func TestSessionFromBeforeTheInstall(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	f.answer(reply)
	f.prompts = []agent.Prompt{{Text: oauth, At: time.Now().Add(-time.Hour)}}
	state := ask(t, j)
	if expect(t, state, ledger.Local, "", Nothing); len(f.calls) > 0 || BranchWaits(state) == "" {
		t.Fatalf("calls %q; the branch waits for %q", f.calls, BranchWaits(state))
	}
	f.say("go on", false)
	expect(t, ask(t, j), byEngine, replied, Nothing)
}

func TestWhatIsNotNamed(t *testing.T) {
	t.Parallel()
	for name, arrange := range map[string]func(*Job, *fake){
		"headless":       func(_ *Job, f *fake) { f.session.Unattended = true },
		"naming is off":  func(j *Job, _ *fake) { j.Settings.Enabled = false },
		"copied by fork": func(_ *Job, f *fake) { f.prompts[0].Inherited = true },
	} {
		j, f := newJob(t)
		f.say(oauth, false)
		arrange(&j, f)
		if state := ask(t, j); state.Name.Title != "" || len(f.calls) > 0 {
			t.Errorf("%s: named %q after %d calls", name, state.Name.Title, len(f.calls))
		}
	}
}

func TestTypedPromptYieldsToAStoredOne(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	j.Typed = oauth
	first := step(t, j)
	expect(t, first, ledger.Local, "", AwaitNative)

	j.Ref.ID, j.Typed = "resumed", "now speed up the CSV importer"
	f.say(oauth, true)
	expect(t, step(t, j), ledger.Local, first.Name.Title, AwaitNative)
}

func TestBranchAsksOnceForASlug(t *testing.T) {
	t.Parallel()
	for _, needed := range []bool{false, true} {
		j, f := newJob(t)
		j.NeedSlug = needed
		f.answer("验证码登录\nphone-otp-login")
		f.say(chinese, true)
		f.session.Native = "手机验证码登录"
		ask(t, j)
		state := ask(t, j)
		expect(t, state, ledger.Native, "手机验证码登录", Nothing)
		if needed != (state.Name.Slug == "phone-otp-login") || needed != (len(f.calls) == 1) || needed != (BranchWaits(state) == "") {
			t.Errorf("needed %v: slug %q after %d calls; %s", needed, state.Name.Slug, len(f.calls), BranchWaits(state))
		}
	}
}

func TestClaimIsFollowedWithNoCall(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	f.say(oauth, false)
	f.session.Claim = &agent.Claim{}
	expect(t, ask(t, j), ledger.Local, "", AwaitNative)
	outwait(t, j)
	expect(t, ask(t, j), ledger.Local, "", Nothing)
	f.session.Claim = &agent.Claim{Title: "Fix the OAuth login that redirects to a 404", Label: "OAuth login", Rung: "pi", Final: true}
	expect(t, ask(t, j), "pi", f.session.Claim.Title, Nothing)
	if _, err := j.Retitle(Source{}); !errors.Is(err, ErrClaimed) || len(f.calls) > 0 {
		t.Errorf("retitle gave %v, after %d calls", err, len(f.calls))
	}
}

func TestFollowRenamesOnce(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	j.Settings.Follow = true
	f.answer("Worker memory leak\nworker-memory-leak")
	f.say("fix the typo in the README heading", true)
	f.session.Native = "Fix README typo"
	titles := []string{ask(t, j).Name.Title}
	for _, prompt := range []string{
		"run the tests", "commit", "try it on staging",
		"the worker process has a memory leak, find it", "take a heap profile of the worker memory",
		"the leak seems to be in the worker cache", "bound the worker cache to stop the memory leak",
		"check that the memory leak is gone", "add a test for the worker leak",
	} {
		f.say(prompt, false)
		for _, state := range []State{step(t, j), ask(t, j)} {
			if state.Name.Title != titles[len(titles)-1] {
				titles = append(titles, state.Name.Title)
			}
		}
	}
	if got := strings.Join(titles, " > "); got != "Fix README typo > Worker memory leak" || step(t, j).Branch.Kept == "" {
		t.Errorf("names: %s; branch %+v", got, step(t, j).Branch)
	}
}

func TestRetitle(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	if _, err := j.Retitle(Source{}); !errors.Is(err, ErrNoTask) {
		t.Fatalf("with no prompt: %v", err)
	}
	j.Settings.Enabled = false
	f.answer(reply)
	f.say(oauth, true)
	f.session.Manual = "mine"
	for i := range 100 {
		f.say(fmt.Sprintf("add endpoint number%d to the billing API. %s", i, strings.Repeat("More detail. ", 100)), false)
	}
	retitle := func(source Source) State {
		t.Helper()
		state, err := j.Retitle(source)
		if err != nil {
			t.Fatal(err)
		}
		return state
	}
	expect(t, retitle(Source{}), ledger.Manual, "mine", AskModel)
	expect(t, ask(t, j), byEngine, replied, Nothing)

	retitle(Source{Conversation: true})
	ask(t, j)
	digest := f.calls[1]
	if !strings.Contains(digest, "OAuth") || !strings.Contains(digest, "number99") || len(digest) > j.Settings.MaxSource+200 {
		t.Errorf("digest of %d bytes: %s", len(digest), digest)
	}

	expect(t, retitle(Source{Text: "payroll"}), ledger.Manual, "payroll", Nothing)
	f.session.Manual = "mine again"
	expect(t, step(t, j), ledger.Manual, "mine again", Nothing)
}

func TestUnreadableStoreKeepsTheName(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	f.say(oauth, true)
	before := step(t, j)
	f.say("go on", false)
	f.broken = errors.New("database is locked")
	state, err := j.Step()
	if !errors.Is(err, f.broken) || state.Name != before.Name || state.Steps[len(state.Steps)-1].Verdict != "database is locked" {
		t.Errorf("got %v and %+v", err, state.Record)
	}
}

func TestNoSecretIsSentOrStored(t *testing.T) {
	t.Parallel()
	secret := "ghp_" + strings.Repeat("a1B2c3", 6)
	j, f := newJob(t)
	f.reply = func() (string, error) { return "", errors.New("bad key " + secret) }
	f.say("deploy staging with "+secret, true)
	f.session.Native = "Deploy with " + secret
	seen := fmt.Sprint(ask(t, j), f.calls)
	f.session.Manual = "mine " + secret
	seen += fmt.Sprint(step(t, j))
	err := filepath.WalkDir(j.Ledger.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		seen += string(data)
		return err
	})
	if err != nil || len(f.calls) != 1 || strings.Contains(seen, secret[4:]) {
		t.Errorf("%v; %d calls; saw %s", err, len(f.calls), seen)
	}
}

func TestNativeTitleCannotRepeatAPassword(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	j.Settings.Engine = []string{ledger.Native}
	f.say(`the staging database login fails with password "marmalade"`, true)
	f.session.Native = "Staging marmalade login"
	if state := step(t, j); state.Rung != ledger.Local || strings.Contains(fmt.Sprint(state), "marmalade") {
		t.Errorf("got %+v", state)
	}
}

func TestPreviewKeepsNoRecord(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	f.answer(reply)
	f.say(oauth, true)
	record, err := Preview(t.Context(), j)
	if kept, _ := j.Ledger.Session(j.Agent.Name, j.Ref.ID); err != nil || record.Name.Title != replied || kept.Agent != "" {
		t.Errorf("got %q, %v, and the record %+v", record.Name.Title, err, kept)
	}
}

func TestThePlaceInTheStoreIsSavedOnlyAtRest(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	f.say(oauth, true)
	f.session.Native = replied
	step(t, j)
	f.say("and add a test", false)
	for _, j.Resting = range []bool{false, true} {
		if saved := step(t, j).Seen.Stamp == j.Stamp(); saved != j.Resting {
			t.Errorf("resting is %v, and saved is %v", j.Resting, saved)
		}
	}
}
