package herdr_test

import (
	"testing"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/title"
)

// mine is a name that a user types.
const mine = "My Own name"

// command is a slash command. If it opens a dialog, text replaces what that offers.
type command struct{ line, dialog, text string }

func (s *scene) run(in tui, c command) {
	s.t.Helper()
	in.Prompt(c.line)
	if c.dialog == "" {
		return
	}
	s.AwaitText(in, c.dialog)
	if c.text != "" {
		in.Send(rig.CtrlU)
		in.Type(c.text)
	}
	in.Send(rig.Enter)
}

// TestAgent takes each agent through a day's work in one pane.
func TestAgent(t *testing.T) {
	for _, c := range []struct {
		name  string
		agent rig.Agent
		// bare leaves out herdr's integration, so that herdr knows no session.
		bare bool
		// calls is what the first name costs: only pi makes no title of its own.
		calls        int
		fresh        string
		fork, rename command
	}{
		{name: "claude", agent: rig.Claude, fresh: "/clear", fork: command{line: "/branch"}, rename: command{line: "/rename " + mine}},
		{
			name: "codex", agent: rig.Codex, fresh: "/clear",
			fork: command{line: "/fork", dialog: "Use current Git worktree"}, rename: command{line: "/rename " + mine},
		},
		{name: "pi", agent: rig.Pi, calls: 1, fresh: "/new", fork: command{line: "/clone"}, rename: command{line: "/name " + mine}},
		{
			name: "opencode", agent: rig.Opencode, fresh: "/new",
			fork: command{line: "/fork", dialog: "Full session"}, rename: command{line: "/rename", dialog: "Rename", text: mine},
		},
		{
			name: "opencode2", agent: rig.Opencode2, fresh: "/new",
			fork: command{line: "/fork", dialog: "Full session"}, rename: command{line: "/rename " + mine},
		},
		{name: "grok", agent: rig.Grok, fresh: "/new", fork: command{line: "/fork --no-worktree"}, rename: command{line: "/rename " + mine}},
		{name: "claude alone", agent: rig.Claude, bare: true, fresh: "/clear"},
		{name: "codex alone", agent: rig.Codex, bare: true, fresh: "/clear"},
		{name: "pi alone", agent: rig.Pi, bare: true, calls: 1, fresh: "/new"},
		{name: "opencode alone", agent: rig.Opencode, bare: true, fresh: "/new"},
		{name: "grok alone", agent: rig.Grok, bare: true, fresh: "/new"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var integrated []rig.Agent
			if !c.bare {
				integrated = append(integrated, c.agent)
			}
			s := open(t, integrated...)
			away, pane := s.h.First(), s.h.NewTab()
			in := s.start(pane, c.agent)

			t.Log("the offline name, then the agent's own title")
			release := s.begin(in, oauth)
			s.shows(pane, oauth.offline())
			session := pane.Info().Session
			release()
			s.finish(in, oauth)
			s.shows(pane, oauth.final())
			s.AwaitText(s.h.Client, "shop · "+oauth.final().Label)
			s.wantCalls(c.calls)
			if now := pane.Info().Session; c.calls > 0 && !c.bare && (now != session || now.Value == "") {
				t.Errorf("the naming call changed the pane's session from %v to %v", session, now)
			}

			t.Log("a new session, in Chinese")
			in.Prompt(c.fresh)
			s.work(in, chinese)
			s.shows(pane, chinese.final())
			s.wantCalls(2 * c.calls)
			last := chinese.final()

			if !c.bare {
				t.Log("a fork is named after its own first prompt")
				s.run(in, c.fork)
				s.work(in, invoices)
				s.shows(pane, invoices.final())

				t.Log("a name given in the agent")
				s.run(in, c.rename)
				s.visit(away, pane, mine)
				s.shows(pane, title.Name{Title: mine, Label: mine})

				t.Log("a prompt with no task, and then a task")
				in.Prompt(c.fresh)
				in.Ask("continue")
				s.AwaitText(in, model.Done)
				s.visit(away, pane, "")
				s.stays("the tab of a session with no task", "2", pane.TabLabel)
				s.work(in, flaky)
				last = flaky.final()
				s.shows(pane, last)
			}

			t.Log("the agent leaves")
			in.Quit()
			s.EventuallyEqual("$task", "", pane.Task)
			s.stays("the tab", last.Label, pane.TabLabel)
			if info := pane.Info(); info.Title != "" || info.DisplayAgent != "" || pane.Workspace().Tokens["task"] != "" {
				t.Errorf("metadata outlived the agent: %+v in %+v", info, pane.Workspace())
			}
			s.onlyBore(pane, []task{oauth, chinese, invoices, flaky}, "2", mine)
		})
	}
}

// Such a turn can be over before herdr reads the screen, which it does not for the first seconds.
func TestPromptOnTheCommandLine(t *testing.T) {
	s := open(t, rig.Claude, rig.Codex)
	for agent, k := range map[*rig.Agent]task{&rig.Claude: oauth, &rig.Codex: invoices} {
		pane := s.h.NewTab()
		s.hold(k)()
		s.Launch(pane, *agent, k.prompt)
		s.shows(pane, k.final())
	}
	s.wantCalls(0)
}

// Claude Code shows herdr no sign of a turn when it believes itself in tmux.
func TestHerdrInsideTmux(t *testing.T) {
	s := prepare(t, rig.Claude)
	s.enter(s.HerdrInTmux())
	pane := s.h.First()
	in := s.start(pane, rig.Claude)
	s.Consistently("no name before a prompt", 7*calm, func() bool { return pane.Task() == "" }) // past the wait that a launch earns
	s.work(in, oauth)
	s.shows(pane, oauth.final())

	in.Prompt("/clear")
	s.work(in, invoices)
	s.shows(pane, invoices.final())
	in.Prompt("/rename " + mine)
	s.shows(pane, title.Name{Title: mine, Label: mine})
	s.wantCalls(0)
}

func TestUnknownAgentIsNamedByItsTerminalTitle(t *testing.T) {
	s := open(t)
	away, pane := s.h.First(), s.h.NewTab()
	s.Write("agent", "#!/bin/sh\nwhile read -r title; do printf '\\033]0;%s\\007' \"$title\"; done\n")
	s.AwaitShell(pane)
	pane.Send("HERDR_AGENT=gemini ~/agent" + rig.Enter)
	s.EventuallyEqual("the agent that herdr sees", "gemini", func() string { return pane.Info().Agent })
	show := func(text string) {
		pane.Send(text + rig.Enter)
		s.EventuallyEqual("the terminal title", text, func() string { return pane.Info().TerminalTitle })
		away.Focus()
		pane.Focus()
	}

	for _, status := range []string{"◇  Ready (shop)", "Gemini CLI", "user@box: ~/shop"} {
		show(status)
		s.stays("the name from "+status, "", pane.Task)
	}
	show("✦ " + postgres.title)
	s.shows(pane, postgres.final())
	show("✦  Working… (shop)")
	s.stays("the name", postgres.title, pane.Task)
	s.onlyBore(pane, []task{postgres})
	s.wantCalls(0)
}

func TestHeadlessRunNamesNothing(t *testing.T) {
	s := open(t, rig.Claude)
	pane := s.h.First()
	release := s.hold(oauth)
	s.Launch(pane, rig.Claude, "-p", oauth.prompt)
	s.Eventually("the turn", func() bool { return len(s.Model.Requests(model.Turn)) > 0 })
	s.EventuallyEqual("the agent that herdr sees", "claude", func() string { return pane.Info().Agent })
	s.h.NewTab()
	s.stays("$task", "", pane.Task)
	release()
	s.AwaitShell(pane)
	if labels := s.labels(pane); len(labels) > 0 {
		t.Errorf("the tab was named %q", labels)
	}
	s.wantCalls(0)
}

func TestRelayInThePaneAloneGetsTheCall(t *testing.T) {
	s := open(t, rig.Claude)
	relay := model.Start()
	defer relay.Close()
	s.script(relay)
	relay.Answer(model.Title, model.Reply{Text: "I'm sorry, I can't help with that"})

	pane := s.h.First()
	s.Shell(pane, "export ANTHROPIC_BASE_URL="+relay.URL)
	s.work(s.start(pane, rig.Claude), oauth)
	if got := len(relay.Requests(model.Naming)); got != 1 {
		t.Errorf("the relay got %d naming calls, want 1", got)
	}
	if got := s.Model.Requests(); len(got) > 0 {
		t.Errorf("the default endpoint got %d requests", len(got))
	}
	s.onlyBore(pane, []task{oauth})
}
