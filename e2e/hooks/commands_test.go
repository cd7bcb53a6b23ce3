package hooks

import (
	"testing"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/title"
)

func (s *scene) answer(text string) { s.Model.Answer(model.Naming, model.Reply{Text: text}) }

func TestCommandsInTmux(t *testing.T) {
	s := puppetScene(t, false)
	pane, shell := s.Tmux(), s.Tmux()
	p := s.puppet(pane)
	p.ask("hello")
	p.stop()
	s.has(p.earmark("why"), "no task in the prompts so far")
	p.work(oauth)
	s.has(p.earmark("why"), "Named from prompt 2 "+oauth.prompt, "window written", "Sent to a model nothing")

	s.has(p.earmark("undo"), "Put back: pane @task, pane title, window.")
	p.ask(invoices.prompt)
	p.stop()
	s.shows(pane, title.Name{})
	s.has(p.earmark("why"), "you undid it")

	s.answer("Stop OAuth login loop")
	s.equal("the name", p.earmark("retitle"), "Stop OAuth login loop")
	s.equal("@task", taskOf(pane)(), "Stop OAuth login loop")

	// From another pane, and from outside tmux.
	shell.Send("earmark why" + rig.Enter)
	s.AwaitText(shell, "--pane "+pane.ID)
	s.Shell(shell, "earmark retitle --pane "+pane.ID+" payroll")
	s.shows(pane, manual("payroll"))
	s.Run("earmark", "retitle", "--agent", "claude", "--session", p.ID, "--", "-n flag")
	s.shows(pane, manual("-n flag"))
	s.Run("earmark", "undo", "--agent", "claude", "--session", p.ID)
	s.shows(pane, title.Name{})
	s.shows(shell, title.Name{})
	s.has(s.fromTmux("why --pane %99"), "tmux has no pane %99")
}

func TestFollow(t *testing.T) {
	s := puppetScene(t, true)
	s.Run("earmark", "config", "set", "follow", "true")
	s.answer("Invoice CSV export")
	p, pane, _ := s.inWorktree(s.Herdr(), oauth)
	play := func(want title.Name, prompts ...string) {
		t.Helper()
		for _, prompt := range prompts {
			p.ask(prompt)
			p.stop()
			s.equal("the names after "+prompt, pane.Task()+", "+pane.TabLabel()+", "+pane.Branch(), want.Title+", "+want.Label+", "+oauth.final().Slug)
		}
	}
	play(oauth.final(), "Run the tests", "commit", "try it on staging", invoices.prompt, "the invoice export should have a totals column")
	s.wantCalls(0)
	play(invoices.final(), "use semicolons in the invoice CSV", "quote the commas in the CSV export", "run the tests", "put the invoice date first")
	s.wantCalls(1)
	s.has(p.earmark("why"), "have left the topic", "Named from "+invoices.prompt)

	p.earmark("retitle mine")
	play(manual("mine"), flaky.prompt, "the checkout test times out", "mock the clock in the checkout test")
}

// inWorktree starts a puppet on a branch that herdr generated, and has it named.
func (s *scene) inWorktree(h *rig.Herdr, k task) (p *puppet, pane *rig.HerdrPane, generated string) {
	s.t.Helper()
	pane = h.NewWorktree("")
	generated = pane.Branch()
	p = s.puppet(pane)
	p.work(k)
	s.equal("the tab, the branch and the workspace", names(pane), k.final().Label+", "+k.final().Slug+", "+k.final().Slug)
	return p, pane, generated
}

func names(pane *rig.HerdrPane) string {
	return pane.TabLabel() + ", " + pane.Branch() + ", " + pane.Workspace().Label
}

func TestUndoInHerdr(t *testing.T) {
	s := puppetScene(t, true)
	h := s.Herdr()
	p, pane, generated := s.inWorktree(h, oauth)
	s.has(p.earmark("why"), "renamed "+generated, "branch written", "agent skipped: not among the targets")
	s.has(p.earmark("undo"), "tab", "workspace", generated)
	undone := names(pane)
	s.has(undone, "1, "+generated+", worktree-")
	p.ask(flaky.prompt)
	p.stop()
	s.equal("the names after another prompt", names(pane)+pane.Task()+pane.Info().Title, undone)
	s.has(p.earmark("undo"), "left alone")
	p.earmark("retitle payroll")
	s.has(names(pane), "payroll, "+generated)

	p, pane, _ = s.inWorktree(h, invoices)
	s.Run("git", "init", "-q", "--bare", s.Path("remote.git"))
	s.Run("git", "remote", "add", "origin", s.Path("remote.git"))
	s.Run("git", "-C", pane.Dir(), "push", "-q", "origin", "HEAD")
	h.Call("tab.rename", rig.Params{"tab_id": pane.Info().TabID, "label": "mine"})
	s.has(p.earmark("undo"), "pushed", "named it: tab")
	s.has(names(pane), "mine, "+invoices.final().Slug)

	p, pane, _ = s.inWorktree(h, flaky)
	s.Run("git", "-C", pane.Dir(), "branch", "-m", "my-branch")
	s.has(p.earmark("undo"), "another branch")
	s.has(names(pane), "1, my-branch")
}

func TestRetitleInHerdr(t *testing.T) {
	s := puppetScene(t, true)
	h := s.Herdr()
	pane, shell := h.First(), h.NewTab()
	h.Call("tab.rename", rig.Params{"tab_id": pane.Info().TabID, "label": "mine"})
	p := s.puppet(pane)
	p.work(oauth)
	s.equal("the tab", pane.TabLabel(), "mine")

	s.Shell(shell, "earmark retitle --pane "+pane.ID+" payroll")
	s.stays("the tab", "payroll", pane.TabLabel)
	s.answer("Stop OAuth login loop")
	s.equal("the name", p.earmark("retitle"), "Stop OAuth login loop")
	s.has(pane.TabLabel(), "OAuth")
	p.earmark("undo")
	s.stays("the tab", "mine", pane.TabLabel)
	s.equal("$task", pane.Task(), "")
}

func TestActions(t *testing.T) {
	s := puppetScene(t, true)
	h := s.Herdr()
	act := func(name string) { s.Run("herdr", "plugin", "action", "invoke", "earmark."+name) }
	popup := func(parts ...string) {
		t.Helper()
		s.AwaitText(h.Client, "key closes")
		s.has(h.Screen(), parts...)
		h.Client.Send("q")
		s.settle()
	}
	act("why")
	popup("no named session")

	pane := h.NewTab()
	p := s.puppet(pane)
	act("retitle")
	popup("no named session")
	p.work(oauth)
	act("why")
	popup(oauth.title+" (native", oauth.prompt)

	s.answer("Stop OAuth login loop")
	act("retitle")
	s.EventuallyEqual("$task", "Stop OAuth login loop", pane.Task)
	p.ask(invoices.prompt)
	s.answer("OAuth and invoice export")
	act("summarize")
	s.EventuallyEqual("$task", "OAuth and invoice export", pane.Task)
	s.has(s.Model.Requests(model.Naming)[1].Body, oauth.prompt, invoices.prompt)
	s.wantCalls(2)

	act("undo")
	popup("Put back", "left alone")
	s.equal("the tab and $task", pane.TabLabel()+pane.Task(), "2")
}

func TestNameAllAfterAFreshInstall(t *testing.T) {
	s := realScene(t, rig.Claude)
	s.Model.Answer(model.Title, model.Reply{Text: "I cannot help with that"})
	s.answer(oauth.title)
	h := s.Herdr()
	busy, idle := h.First(), h.NewTab()
	s.Launch(idle, rig.Claude)
	s.Start(busy, rig.Claude).Ask(oauth.prompt)
	s.Attach(idle, rig.Claude)
	s.Consistently("the tab has its number", 2*calm, func() bool { return busy.TabLabel() == "1" })

	s.setUp()
	s.wantCalls(0)
	s.Run("herdr", "plugin", "action", "invoke", "earmark.name-all")
	s.EventuallyEqual("the tab", oauth.final().Label, busy.TabLabel)
	s.AwaitText(h.Client, "key closes")
	s.has(h.Screen(), idle.ID, "no prompt")
	s.wantCalls(1)
}
