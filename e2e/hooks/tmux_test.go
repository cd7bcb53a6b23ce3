package hooks

import (
	"strings"
	"testing"

	"earmark/e2e/rig"
	"earmark/internal/title"
)

func manual(text string) title.Name { return title.Name{Title: text, Label: text} }

// awkward holds what tmux would read as syntax. A command in it leaves a file called ran.
var awkward = []string{
	"#(touch ~/ran)", "#{pane_id} #H ##", "a; kill-server", "ends in;", `ends in\;`, ";", `it's "so"`, `C:\new\\dir\`, `$HOME \$x ${y}`,
	"100%s %H %%", "-t x", "--", "a,b} {c", "~ `touch ~/ran`", "修复购物车 价格", "a.b:c",
}

// is reports whether a format's value is the text. tmux compares, as what it prints is not always what it has.
func (s *scene) is(pane *rig.TmuxPane, variable, text string) bool {
	s.t.Helper()
	s.RunTmux("set-option", "-g", "--", "@want", text+".")
	return pane.Format("#{==:#{"+variable+"}.,#{@want}}") == "1"
}

// storedAs is what tmux makes of a window's name. It puts a backslash before some characters.
func (s *scene) storedAs(spare *rig.TmuxPane, name string) string {
	s.t.Helper()
	s.renameWindow(spare, name)
	return window(spare)()
}

func (s *scene) renameWindow(pane *rig.TmuxPane, name string) {
	s.t.Helper()
	s.RunTmux("rename-window", "-t", pane.ID, "--", strings.NewReplacer("#", "##", ";", "#{l:;}").Replace(name))
}

func TestAwkwardNamesStayTextAndOurs(t *testing.T) {
	s := puppetScene(t, false)
	pane, spare := s.Tmux(), s.Tmux()
	// Formats run their commands only when a client draws them.
	s.RunTmux("set-option", "-g", "status-right", "#{W:#{@task} #T}")
	s.RunTmux("set-option", "-g", "status-right-length", "200")
	client := s.attach(pane)

	p := s.puppet(pane)
	p.work(oauth)
	for _, name := range awkward {
		p.Rename(name)
		p.stop()
		s.equal("the window", window(pane)(), s.storedAs(spare, name))
		s.RunTmux("refresh-client", "-S", "-t", client.Format("#{pane_tty}"))
		if !s.is(pane, "@task", name) || !s.is(pane, "pane_title", name) {
			t.Fatalf("%q became %q", name, pane.Format("#{@task} and #T"))
		}
	}
	p.Rename("#[fg=red]alarm")
	p.stop()
	s.shows(pane, manual("# [fg=red]alarm"))
	s.AwaitText(client, "[fg=red]alarm")

	p.quit()
	s.shows(pane, title.Name{})
	s.equal("the pane's title", pane.Title(), pane.Format("#{host}"))
	s.equal("what ran, and what is left", s.Run("sh", "-c", "ls ~ | grep -x ran; true")+s.leftovers(pane), "")
}

// leftovers lists the options of ours that a pane, its window and its server have.
func (s *scene) leftovers(pane *rig.TmuxPane) (found string) {
	s.t.Helper()
	for _, scope := range []string{"-p", "-w", "-g"} {
		for line := range strings.Lines(s.RunTmux("show-options", scope, "-t", pane.ID)) {
			if strings.HasPrefix(line, "@earmark") || strings.HasPrefix(line, "@task") {
				found += line
			}
		}
	}
	return found
}

func TestAwkwardTitleOfTheAgents(t *testing.T) {
	s := puppetScene(t, false)
	pane := s.Tmux()
	p := s.puppet(pane)
	p.work(task{"fix #{user} and #(id); they break the parser", "Fix #{user} #(id); parser"})
	s.has(p.earmark("why"), "Name "+taskOf(pane)()+" (native", "window written")
	s.has(taskOf(pane)(), "#{user}")
}

func TestUsersAwkwardWindowNameComesBack(t *testing.T) {
	s := puppetScene(t, false)
	pane := s.Tmux()
	p := s.puppet(pane)
	p.work(oauth)
	for _, name := range awkward {
		s.renameWindow(pane, name)
		mine := window(pane)()
		p.earmark("retitle ours")
		s.equal("the window", window(pane)(), "ours")
		p.earmark("undo")
		s.equal("the window", window(pane)(), mine)
	}
}

func TestUsersNamesInTmuxStay(t *testing.T) {
	s := puppetScene(t, false)
	before, after := s.Tmux(), s.Tmux()
	s.renameWindow(before, "mine")
	s.RunTmux("select-pane", "-t", before.ID, "-T", "my title")
	p := s.puppet(before)
	p.work(oauth)
	s.equal("the names", before.Format("#W, #T, #{@task}"), "mine, my title, "+oauth.title)
	s.has(p.earmark("why"), "window skipped: you or another program named it", "pane @task written")

	// Turning automatic-rename on again hands the window over.
	s.RunTmux("set-option", "-w", "-t", before.ID, "automatic-rename", "on")
	p.stop()
	s.shows(before, oauth.final())

	q := s.puppet(after)
	q.ask(invoices.prompt)
	s.shows(after, invoices.offline())
	s.renameWindow(after, "later")
	q.Title(invoices.title)
	s.shows(after, title.Name{Title: invoices.title, Label: "later"})
	q.quit()
	s.shows(after, title.Name{Label: "later"})
}

func TestAutomaticRenameOffEverywhere(t *testing.T) {
	s := puppetScene(t, false)
	named := s.Tmux()
	s.RunTmux("set-option", "-g", "automatic-rename", "off")
	s.renameWindow(named, "mine")
	plain, automatic := s.Tmux(), s.Tmux()
	s.RunTmux("set-option", "-w", "-t", automatic.ID, "automatic-rename", "on")
	former := window(plain)()

	for pane, want := range map[*rig.TmuxPane][2]string{
		named: {"mine", "mine"}, plain: {oauth.final().Label, former}, automatic: {oauth.final().Label, ""},
	} {
		for range 2 {
			p := s.puppet(pane)
			p.work(oauth)
			s.equal("the window", window(pane)(), want[0])
			p.quit()
			s.shows(pane, title.Name{Label: want[1]})
			s.equal("what is left", s.leftovers(pane), "")
		}
	}
}

func TestNewServerOnTheSameSocket(t *testing.T) {
	s := puppetScene(t, false)
	pane := s.Tmux()
	s.renameWindow(pane, "mine")
	p := s.puppet(pane)
	p.work(oauth)
	p.earmark("retitle work")

	// The new window has the ids of the old, and a name of the user's that was once ours.
	s.RunTmux("kill-server")
	s.Eventually("a new server", func() bool {
		return s.Try(s.Command("tmux", "-S", s.Dir+"/tmux.sock", "-f", "/dev/null", "new-session", "-d", "-n", "work")).Code == 0
	})
	s.has(s.fromTmux("undo --pane "+pane.ID), "no named session")
	p = s.puppet(pane)
	p.work(invoices)
	s.shows(pane, title.Name{Title: invoices.title, Label: "work"})
	p.quit()
	s.shows(pane, title.Name{Label: "work"})
}

func TestAgentThatEndsWithNoHook(t *testing.T) {
	s := puppetScene(t, false)
	pane, other := s.Tmux(), s.Tmux()
	p := s.puppet(pane)
	p.work(oauth)
	p.crash()
	s.puppet(other).work(invoices)
	s.shows(pane, title.Name{})
	s.has(s.fromTmux("why --pane "+pane.ID), "no agent is running", "window given back")
}

func TestSecondAgentTakesOverAtOnce(t *testing.T) {
	s := puppetScene(t, false)
	left := s.Tmux()
	right := left.Split()
	p := s.puppet(left)
	p.work(oauth)
	s.puppet(right).work(invoices)
	s.shows(left, oauth.final())
	// An agent is still running when its last hook is, and no other comes after.
	p.fire("SessionEnd", "")
	s.shows(right, invoices.final())
}

func TestOwnerLeavesWithItsPane(t *testing.T) {
	s := puppetScene(t, false)
	shell := s.Tmux()
	pane := shell.Split()
	p := s.puppet(pane)
	p.work(oauth)
	s.RunTmux("break-pane", "-s", pane.ID)
	p.stop()
	s.shows(pane, oauth.final())
	s.shows(shell, title.Name{})

	s.RunTmux("join-pane", "-s", pane.ID, "-t", shell.ID)
	p.stop()
	s.EventuallyEqual("the window", oauth.final().Label, window(shell))
	p.fire("SessionEnd", "")
	s.RunTmux("kill-pane", "-t", pane.ID)
	s.shows(shell, title.Name{})
}

func TestPayloadsThatNameNothing(t *testing.T) {
	s := puppetScene(t, false)
	pane := s.Tmux()
	p := s.puppet(pane)
	good := p.payload("UserPromptSubmit", oauth.prompt)
	with := func(field string) string { return "{" + field + "," + good[1:] }
	for _, c := range []struct{ line, payload, reason string }{
		{"earmark hook claude", "", "not a JSON object"},
		{"earmark hook codex", good[:len(good)/2], "not a JSON object"},
		{"earmark hook grok", "\x00\xff[]", "not a JSON object"},
		{"earmark hook claude", `{"prompt":7,"session_id":null}`, "no session_id"},
		{"earmark hook claude", strings.ReplaceAll(good, p.ID, "../../x"), "payload"},
		{"earmark hook claude", with(`"pad":"` + strings.Repeat("x", 9<<20) + `"`), "over 8 MB"},
		{"earmark hook", good, "no agent"},
		{"earmark hook --help", good, "no agent"},
		{"earmark hook claude", with(`"agent_id":"a1"`), "subagent"},
		{"earmark hook codex", with(`"agent_id":"a1"`), "subagent"},
		{"earmark hook grok", with(`"subagentType":"explore"`), "subagent"},
		{"CLAUDE_CODE_ENTRYPOINT=sdk-cli earmark hook claude", good, "headless"},
		{"TMUX=$TMPDIR/gone,1,0 earmark hook claude", good, "gone"},
		{"TMUX= earmark hook claude", good, ""},
		{"EARMARK_NESTED=1 earmark hook claude", good, ""},
	} {
		before := s.log()
		if result := p.run(c.line, c.payload); result != (rig.Result{}) {
			t.Fatalf("%s ended with %+v", c.line, result)
		}
		s.has(strings.TrimPrefix(s.log(), before), c.reason)
		s.equal("the name after "+c.line, taskOf(pane)()+window(pane)(), "")
	}
	p.ask(oauth.prompt)
	s.shows(pane, oauth.offline())
}

func TestTheManualsConfiguration(t *testing.T) {
	s := puppetScene(t, false)
	var lines string
	for _, block := range strings.Split(s.Read(s.Checkout()+"/docs/tmux.md"), "```tmux\n")[1:] {
		text, _, _ := strings.Cut(block, "```")
		lines += text
	}
	s.Write("tmux.conf", lines)
	pane := s.Tmux()
	s.RunTmux("source-file", s.Path("tmux.conf"), ";", "set-option", "-g", "assume-paste-time", "0")
	client := s.attach(pane)
	s.puppet(pane).work(oauth)
	s.AwaitText(client, oauth.title+" ─")

	const prefix = "\x02"
	s.answer("Stop OAuth login loop")
	client.Send(prefix + "N")
	s.AwaitText(client, "Stop OAuth login loop ─")
	client.Send(prefix + "W")
	s.AwaitText(client, "Surfaces in tmux")
	client.Send("q")
	s.EventuallyEqual("the pane's mode", "", format(pane, "#{pane_mode}"))
	client.Send(prefix + "U")
	s.AwaitText(client, "Put back")
	s.shows(pane, title.Name{})
}

// attach returns a terminal in which a client shows the pane, with its borders and the status line.
func (s *scene) attach(pane *rig.TmuxPane) *rig.TmuxPane {
	s.t.Helper()
	client := s.Tmux()
	s.RunTmux("new-session", "-d", "-s", "client", ";", "move-window", "-s", client.ID, "-t", "client:9", ";", "select-window", "-t", pane.ID)
	s.AwaitShell(client)
	client.Send("TMUX= tmux -u -S " + s.Dir + "/tmux.sock attach -t " + pane.ID + rig.Enter)
	s.AwaitText(client, "[0]")
	return client
}
