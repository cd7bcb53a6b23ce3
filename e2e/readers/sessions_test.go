package readers

import (
	"strings"
	"testing"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/agent/roster"
)

// world titles every session "Titled", once release is called.
func world(t *testing.T) (w *rig.World, release func()) {
	w = rig.New(t)
	held := make(chan struct{})
	w.Model.Answer(model.Title, model.Reply{Text: "Titled", Until: held})
	return w, func() { close(held) }
}

func TestClaude(t *testing.T) {
	w, release := world(t)
	release()
	p := start(t, w, rig.Claude)
	p.expect("||")
	p.ask("continue", "continue||")
	p.ask("add rate limits", "continue, add rate limits*|Titled|")
	w.EventuallyEqual("the terminal title", "Titled", func() string { return p.agent.TerminalTitle(p.tmux.Title()) })

	p.Prompt("/branch")
	p.expect("continue^, add rate limits^||")
	p.Prompt("/rename mine")
	p.expect("continue^, add rate limits^||mine")
	p.Prompt("/clear")
	p.expect("||")
	p.ask("add dark mode", "add dark mode||")
	p.Quit()

	fork := start(t, w, rig.Claude, "--resume", p.session.Ref.ID, "--fork-session")
	fork.ask("try high contrast", "add dark mode^, try high contrast||")
	fork.Quit()
	start(t, w, rig.Claude, "--resume", p.session.Ref.ID).ask("add a toggle", "add dark mode, add a toggle||")
}

func TestCodexPanesThatShareTheDaemon(t *testing.T) {
	w, release := world(t)
	w.UseCodexDaemon()
	prompts := []string{
		"work through the checklist of this repository for the ticket on rate limits",
		"work through the checklist of this repository for the ticket on dark mode",
		"给登录页面加上验证码",
	}
	panes := []*pane{start(t, w, rig.Codex), start(t, w, rig.Codex), start(t, w, rig.Codex)}
	for i, p := range panes {
		p.expect("||")
		p.ask(prompts[i], prompts[i]+"*||")
		panes[0].claimed = p.session.Ref // As herdr has it.
		panes[0].expect(prompts[0] + "*||")
	}
	release()
	for i, p := range panes {
		w.EventuallyEqual("the terminal title", "Titled", func() string { return p.agent.TerminalTitle(p.tmux.Title()) })
		if p.expect(prompts[i] + "*|Titled|"); len(p.held) != 1 {
			t.Errorf("pane %d was given %v", i, p.held)
		}
		p.session.Ref.ID, p.session.Ref.Path = "", "" // As after a restart of the host.
		p.expect(prompts[i] + "*|Titled|")
	}

	p := panes[1]
	p.Prompt("/fork")
	w.AwaitText(p, "Use current Git worktree")
	p.Send(rig.Enter)
	w.AwaitText(p, "Fork created")
	p.ask("try a token bucket", "try a token bucket||")
	p.Prompt("/rename mine")
	p.expect("try a token bucket||mine")
	p.Prompt("/clear")
	p.expect("||")
	p.ask("speed up search", "speed up search*|Titled|")
	panes[0].expect(prompts[0] + "*|Titled|")

	p.Prompt("/clear")
	p.expect("||")
	w.Model.Answer(model.Turn, model.Reply{Hang: true})
	p.Prompt("/goal get the tests green")
	p.expect("get the tests green||")
}

func TestPiWithoutAnIntegration(t *testing.T) {
	w := rig.New(t)
	first, second := start(t, w, rig.Pi), start(t, w, rig.Pi)
	first.ask("add rate limits", "add rate limits||")
	second.ask("add dark mode", "add dark mode||")
	first.Prompt("/name mine")
	first.expect("add rate limits||mine")
	w.EventuallyEqual("the terminal title", "mine", func() string { return first.agent.TerminalTitle(first.tmux.Title()) })
	first.Prompt("/new")
	first.expect("||")
	first.ask("speed up search", "speed up search||")
}

func TestOpencode(t *testing.T) {
	for _, line := range []rig.Agent{rig.Opencode, rig.Opencode2} {
		t.Run(line.Tool, func(t *testing.T) {
			w, release := world(t)
			first, second := start(t, w, line), start(t, w, line)
			long := "add rate limits" + strings.Repeat(" to every endpoint", 8)
			first.ask(long, long+"*||")
			second.expect("||")
			second.ask("add dark mode", "add dark mode*||")
			release()
			first.expect(long + "*|Titled|")
			second.expect("add dark mode*|Titled|")
			if len(first.held) != 1 || len(second.held) != 1 {
				t.Errorf("the panes were given %v and %v", first.held, second.held)
			}

			first.Prompt("/new")
			first.expect("||")
			first.ask("speed up search", "speed up search*|Titled|")
			if line.Tool == rig.Opencode2.Tool {
				second.Prompt("/rename mine")
			} else { // 1.x asks for the name in a dialog.
				second.Prompt("/rename")
				w.AwaitText(second, "submit")
				second.Send(rig.CtrlU + "mine")
				w.AwaitText(second, "mine")
				second.Send(rig.Enter)
			}
			second.expect("add dark mode||mine")
		})
	}
}

func TestGrok(t *testing.T) {
	w, release := world(t)
	release()
	p := start(t, w, rig.Grok)
	p.expect("||")
	p.ask("continue", "continue*|Titled|")
	turn := make(chan struct{})
	w.Model.Answer(model.Turn, model.Reply{Until: turn})
	p.Prompt("add rate limits")
	p.expect("continue*, add rate limits|Titled|")
	w.Eventually("the title of a busy pane", func() bool {
		title := p.tmux.Title()
		return title != "Titled - grok" && p.agent.TerminalTitle(title) == "Titled"
	})
	close(turn)
	w.Eventually("the refreshed title", func() bool { return strings.HasPrefix(p.look(), "continue*, add rate limits*|") })

	p.Prompt("/rename mine")
	p.expect("continue, add rate limits||mine")
	p.Prompt("/fork")
	w.Eventually("the fork", func() bool {
		if strings.Contains(p.Screen(), "worktree") {
			p.Send("2")
		}
		return p.look() == "continue^, add rate limits^||"
	})
	p.ask("try a token bucket", "continue^, add rate limits^, try a token bucket||")
}

func TestHeadlessRunsAreUnattended(t *testing.T) {
	for line, args := range map[*rig.Agent][]string{
		&rig.Claude: {"-p"}, &rig.Codex: {"exec"}, &rig.Grok: {"-p"}, &rig.Opencode: {"run"}, &rig.Opencode2: {"run"},
	} {
		t.Run(line.Tool, func(t *testing.T) {
			w := rig.New(t)
			w.Install(*line)
			w.Trust(w.Project)
			a, _ := roster.Find(line.Name)
			events := installHook(t, w, a)
			w.Run(line.Name, append(args, "add rate limits")...)

			count := 0
			for entry, err := range a.Store.List(w.Environ()) {
				s, readErr := a.Store.Read(w.Environ(), entry.Ref, "")
				if count++; err != nil || readErr != nil || !s.Unattended {
					t.Errorf("%+v, %v, %v", s, err, readErr)
				}
			}
			if count != 1 {
				t.Errorf("%d sessions", count)
			}
			if got := events(); a.Hook != nil && got != "the event comes from a headless run" {
				t.Errorf("the hooks gave: %s", got)
			}
		})
	}
}
