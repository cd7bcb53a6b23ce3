package hooks

import (
	"slices"
	"strings"
	"testing"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/title"
)

func realScene(t *testing.T, agents ...rig.Agent) *scene {
	t.Helper()
	s := newScene(t)
	s.Install(agents...)
	return s
}

// wantNothingSent fails if an agent passed on anything that a hook gave it.
func (s *scene) wantNothingSent(names ...title.Name) {
	s.t.Helper()
	marks := []string{"earmark", "UserPromptSubmit hook"}
	for _, name := range names {
		marks = append(marks, name.Title)
	}
	for _, request := range s.Model.Requests(model.Turn) {
		for _, mark := range marks {
			if i := strings.Index(request.Body, mark); i >= 0 {
				s.t.Fatalf("the model was sent %.300q", request.Body[max(0, i-100):])
			}
		}
	}
}

func TestAgentInTmux(t *testing.T) {
	for agent, c := range map[*rig.Agent]struct {
		renew  string
		resume []string
	}{
		&rig.Claude: {"/clear", []string{"--continue"}},
		&rig.Codex:  {"/clear", []string{"resume", "--last"}},
		&rig.Grok:   {"/new", []string{"--continue"}},
	} {
		t.Run(agent.Name, func(t *testing.T) {
			// Claude Code's hooks are there in each case, as Grok runs them too.
			s := realScene(t, rig.Claude, *agent)
			s.setUp()
			pane := s.Tmux()
			tui := s.Start(pane, *agent)
			release := s.holdTitles()
			tui.Prompt(oauth.prompt)
			s.shows(pane, oauth.offline())
			release()
			s.shows(pane, oauth.final())
			s.AwaitText(pane, model.Done)
			tui.Ask("now run the tests")
			s.has(s.fromTmux("why --pane "+pane.ID), "Session "+agent.Name, "(native: the agent's own title; final)", oauth.prompt)

			tui.Prompt(c.renew)
			tui.Ask(invoices.prompt)
			s.shows(pane, invoices.final())
			tui.Quit()
			s.shows(pane, title.Name{})

			s.Start(pane, *agent, c.resume...).Ask("now run the tests again")
			resumed := invoices
			if turns := s.Model.Requests(model.Turn); strings.Contains(turns[len(turns)-1].Body, oauth.prompt) {
				resumed = oauth // Grok keeps both open, and either may be its last.
			}
			s.shows(pane, resumed.final())
			s.Eventually("Ctrl-C to end it", func() bool {
				pane.Send(rig.CtrlC)
				time.Sleep(calm / 4)
				return pane.Format("#{pane_current_command}") == "bash"
			})
			s.shows(pane, title.Name{})
			s.wantCalls(0)
			s.wantNothingSent(oauth.offline(), invoices.offline())
		})
	}
}

// fromTmux runs earmark as a key binding does.
func (s *scene) fromTmux(args string) string {
	s.t.Helper()
	s.RunTmux("run-shell", "earmark "+args+" >~/out 2>&1 || true")
	return s.Read("out")
}

func TestCodexDaemonServesTwoPanes(t *testing.T) {
	s := realScene(t, rig.Codex)
	s.UseCodexDaemon()
	s.setUp()
	first, second := s.Tmux(), s.Tmux()
	one := s.Start(first, rig.Codex)
	two := s.Start(second, rig.Codex)

	// The daemon has the first pane's variables.
	release := s.holdTitles()
	two.Prompt(invoices.prompt)
	s.shows(second, invoices.offline())
	s.shows(first, title.Name{})
	release()
	one.Ask(oauth.prompt)
	s.shows(first, oauth.final())
	s.shows(second, invoices.final())

	two.Prompt("!earmark retitle payroll")
	s.shows(second, manual("payroll"))
	s.shows(first, oauth.final())

	one.Prompt("/clear")
	one.Ask(flaky.prompt)
	s.shows(first, flaky.final())

	// The daemon keeps the session open, so no hook says that it has ended.
	one.Quit()
	s.shows(first, title.Name{})
	s.stays("the second window", "payroll", window(second))
	two.Quit()
	s.shows(second, title.Name{})
	s.settle()
	s.wantCalls(0)
}

func TestCodexDaemonStartedInHerdrServesTmuxToo(t *testing.T) {
	s := realScene(t, rig.Codex)
	s.UseCodexDaemon()
	s.InstallHerdr()
	s.setUp()
	h := s.Herdr()
	first, second, outer := h.First(), h.NewTab(), s.Tmux()
	one := s.Start(first, rig.Codex)
	s.Launch(second, rig.Codex)
	inner := s.innerTmux(outer)
	three, two := s.Start(outer, rig.Codex), s.Attach(second, rig.Codex)

	two.Ask(invoices.prompt)
	s.EventuallyEqual("the second tab", invoices.final().Label, second.TabLabel)
	three.Ask(flaky.prompt)
	s.EventuallyEqual("the window", flaky.final().Label, inner)
	s.equal("the first tab", first.TabLabel(), "1")
	one.Ask(oauth.prompt)
	s.EventuallyEqual("the first tab", oauth.final().Label, first.TabLabel)
	s.stays("the second tab", invoices.final().Label, second.TabLabel)
	s.shows(h.Client, title.Name{})
	s.wantCalls(0)
}

// innerTmux runs a plain `tmux` in a terminal, and returns a reader of its window's name.
func (s *scene) innerTmux(outer rig.Terminal) (window func() string) {
	s.t.Helper()
	s.AwaitShell(outer)
	outer.Send("clear; TMUX= tmux -f /dev/null new-session ';' set-option status off" + rig.Enter)
	read := func(text string) func() string {
		return func() string {
			return strings.TrimSpace(s.Try(s.Command("tmux", "display-message", "-p", text)).Stdout)
		}
	}
	s.EventuallyEqual("the inner tmux's status line", "off", read("#{status}"))
	s.Shell(outer, "true")
	return read("#{window_name}")
}

func TestRealAgentsShareAWindow(t *testing.T) {
	s := realScene(t, rig.Claude, rig.Grok)
	s.setUp()
	left := s.Tmux()
	right := left.Split()
	s.Launch(right, rig.Grok)
	claude, grok := s.Start(left, rig.Claude), s.Attach(right, rig.Grok)
	claude.Ask(oauth.prompt)
	s.shows(left, oauth.final())
	grok.Ask(invoices.prompt)
	s.EventuallyEqual("the second pane's @task", invoices.title, taskOf(right))
	s.shows(left, oauth.final())

	// No hook runs for a slash command.
	claude.Prompt("/rename login work")
	claude.Ask("now run the tests")
	s.shows(left, manual("login work"))
	claude.Quit()
	s.shows(right, invoices.final())

	s.RunTmux("rename-window", "-t", left.ID, "mine")
	grok.Quit()
	s.EventuallyEqual("@task", "", taskOf(right))
	s.stays("the user's window", "mine", window(left))
}

func TestHeadlessRunsNameNothing(t *testing.T) {
	s := realScene(t, rig.Claude, rig.Codex, rig.Grok)
	s.setUp()
	s.TrustCodexHooks()
	pane := s.Tmux()
	// tmux records each rename, however briefly it stands.
	s.RunTmux("set-hook", "-g", "after-rename-window", "set-option -g @renamed yes")
	for _, run := range []string{"claude -p", "codex exec", "grok -p"} {
		s.Shell(pane, run+" '"+oauth.prompt+"' </dev/null")
		s.settle()
		s.equal("the name after "+run, pane.Format("#{@renamed}#{@task}"), "")
	}
	s.has(s.log(), "headless run")
	s.wantCalls(0)
}

func TestSubagentsNameNothing(t *testing.T) {
	for agent, c := range map[*rig.Agent]struct{ tool, allow string }{
		&rig.Claude: {"Agent", "--allowedTools=Agent"}, &rig.Grok: {"spawn_subagent", "--always-approve"},
	} {
		t.Run(agent.Name, func(t *testing.T) {
			s := realScene(t, *agent)
			s.setUp()
			const start = "go ahead"
			s.Model.Script(model.Turn, func(r model.Request) model.Reply {
				if r.Prompt != start {
					return model.Reply{}
				}
				return model.Reply{Tool: c.tool, Arguments: map[string]any{"prompt": flaky.prompt, "description": "Look into it"}}
			})
			pane := s.Tmux()
			tui := s.Start(pane, *agent, c.allow)
			tui.Ask(start)
			s.Eventually("the subagent's turn", func() bool {
				return slices.ContainsFunc(s.Model.Requests(model.Turn), func(r model.Request) bool { return strings.Contains(r.Prompt, flaky.prompt) })
			})
			s.Consistently("no name", 2*calm, func() bool { return taskOf(pane)()+window(pane)() == "" })
			tui.Ask(oauth.prompt)
			s.Eventually("a name", func() bool { return strings.Contains(window(pane)(), "OAuth") })
		})
	}
}

func TestHeadlessRunInsideASession(t *testing.T) {
	s := realScene(t, rig.Claude, rig.Codex, rig.Grok)
	s.setUp()
	s.TrustCodexHooks()
	// Where the agent leaves the pane's title alone, that is named too.
	s.Setenv("CLAUDE_CODE_DISABLE_TERMINAL_TITLE", "1")
	pane := s.Tmux()
	claude := s.Start(pane, rig.Claude)
	claude.Ask(oauth.prompt)
	s.settle()
	named := pane.Format("#W, #T")
	s.equal("the pane's title", pane.Title(), taskOf(pane)())
	s.has(named, "OAuth")

	s.RunTmux("set-hook", "-g", "after-rename-window", "set-option -g @renamed yes")
	s.Write("nested", "for run in 'claude -p' 'codex exec' 'grok -p'; do $run '"+flaky.prompt+"' </dev/null || exit; done; echo ran >~/ran")
	claude.Prompt("!sh ~/nested")
	s.Eventually("the runs", func() bool { return s.Read("ran") != "" })
	s.stays("the names", named, format(pane, "#W, #T#{@renamed}"))
}

func TestHookAndPluginGiveOneName(t *testing.T) {
	for name, c := range map[string]struct {
		agent rig.Agent
		start func(*rig.World) *rig.Herdr
	}{
		"claude": {rig.Claude, (*rig.World).Herdr}, "claude inside tmux": {rig.Claude, (*rig.World).HerdrInTmux},
		"codex": {rig.Codex, (*rig.World).Herdr}, "grok inside tmux": {rig.Grok, (*rig.World).HerdrInTmux},
	} {
		t.Run(name, func(t *testing.T) {
			s := realScene(t, c.agent)
			s.InstallHerdr()
			s.setUp()
			// An unfit title of the agent's leads to a call, and a slow turn to herdr's event.
			s.Model.Answer(model.Title, model.Reply{Text: "I cannot help with that"})
			s.Model.Answer(model.Turn, model.Reply{Delay: 2 * calm})
			answer := make(chan struct{})
			s.Model.Answer(model.Naming, model.Reply{Text: oauth.title + "\nrepair-oauth", Until: answer})
			h := c.start(s.World)
			pane := h.First()
			tui := s.Start(pane, c.agent)
			tui.Ask(oauth.prompt)
			s.EventuallyEqual("$task", oauth.offline().Title, pane.Task)
			close(answer)
			s.EventuallyEqual("the tab", oauth.final().Label, pane.TabLabel)
			tui.Ask("now run the tests")
			s.stays("$task", oauth.title, pane.Task)
			s.wantCalls(1)
			s.shows(h.Client, title.Name{})

			tui.Prompt("!earmark why >~/why")
			s.Eventually("why", func() bool { return s.Read("why") != "" })
			s.has(s.Read("why"), "Surfaces in herdr", "("+c.agent.Name+": from a model; final)")
		})
	}
}

func TestTmuxInsideHerdr(t *testing.T) {
	s := realScene(t, rig.Claude)
	s.InstallHerdr()
	s.setUp()
	outer := s.Herdr().First()
	inner := s.innerTmux(outer)
	claude := s.Start(outer, rig.Claude)
	claude.Ask(oauth.prompt)
	s.EventuallyEqual("the window", oauth.final().Label, inner)
	claude.Prompt("!earmark retitle payroll")
	s.EventuallyEqual("the window", "payroll", inner)
	s.stays("herdr's tab, which shows all the windows", "1", outer.TabLabel)
	s.wantCalls(0)
}
