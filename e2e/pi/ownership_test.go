package pi_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
)

func TestNameGivenBeforeTheRequestStaysAcrossResumeAndFork(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	p := w.startRPC("--name", "mine")
	p.ask(task)
	p.ask("and add a test")
	p.quit()

	p = w.startRPC("--continue")
	p.ask(other)
	w.equal("name after a resume", p.name(), "mine")
	p.forkLast()
	p.ask(other)
	w.equal("name of the fork", p.name(), "mine")
	w.equal("calls", len(w.asked()), 0)
}

func TestNameGivenDuringTheRequestStays(t *testing.T) {
	t.Parallel()
	for about, name := range map[string]string{"another": "mine", "the one on show": localTitle()} {
		t.Run(about, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			release := w.hold()
			p := w.startRPC()
			p.turn(task)
			w.awaitAsked(1)
			p.call("set_session_name", "name", name)
			release()
			w.awaitNoJob()
			p.ask(other)
			w.equal("name", p.name(), name)
			w.equal("calls", len(w.asked()), 1)
		})
	}
}

func TestNameGivenAfterTheRequestStaysEvenWithoutTheStateFolder(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	p := w.startRPC()
	p.ask(task)
	p.awaitName(taskTitle)
	p.call("set_session_name", "name", "mine")
	p.ask("and add a test")
	p.quit()

	w.check(os.RemoveAll(w.Path(".local/state")))
	p = w.startRPC("--continue")
	p.ask(other)
	p.forkLast()
	p.ask(other)
	w.equal("name", p.name(), "mine")
	w.equal("calls", len(w.asked()), 1)
}

func TestForkIsNamedAfterItsOwnFirstPrompt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	p := w.startRPC()
	p.ask(task)
	p.awaitName(taskTitle)
	p.ask("and add a test")
	p.forkLast()
	p.ask("continue")
	w.equal("name before a task of its own", p.name(), taskTitle)
	p.ask(other)
	p.awaitName(otherTitle)
}

func TestAnswerForASwitchedOrClosedSessionIsDropped(t *testing.T) {
	t.Parallel()
	for about, late := range map[string]model.Reply{"a title": {Text: taskTitle}, "a 500": {Status: 500}} {
		t.Run(about, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			until := make(chan struct{})
			late.Until = until
			w.Model.Answer(model.Naming, late)
			p := w.startRPC()
			p.turn(task)
			w.awaitAsked(1)
			first := p.file()
			p.call("new_session")
			close(until)
			w.awaitNoJob()
			w.equal("name of the new session", p.name(), "")

			w.Model.Answer(model.Naming, model.Reply{Hang: true})
			p.turn(other)
			w.awaitAsked(2)
			p.call("switch_session", "sessionPath", first)
			w.awaitNoJob()
			w.equal("name of the first session", p.name(), localTitle())

			// Its name was not final, so the next prompt asks again; this time pi quits meanwhile.
			p.turn("continue")
			w.awaitAsked(3)
			p.quit()
			w.awaitNoJob()
		})
	}
}

func TestTerminalSpinnerReloadAndName(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Setenv("EARMARK_TIMEOUT", "5m")
	w.Model.Answer(model.Naming, model.Reply{Hang: true})
	pane := w.Tmux()
	pi := w.Start(pane, rig.Pi)
	pi.Ask(task)
	w.AwaitText(pane, "⠙ Naming session")
	w.AwaitText(pane, "⠴ Naming session")
	w.contains("the terminal title", pane.Title(), localTitle())

	pi.Prompt("/reload")
	w.AwaitText(pane, "Reloaded")
	w.awaitNoJob()
	w.lacks("the screen", pane.Screen(), "Naming session")

	release := w.hold()
	pi.Ask("continue with it")
	w.awaitAsked(2)
	pi.Prompt("/name mine")
	w.Eventually("the spinner to go", func() bool { return !strings.Contains(pane.Screen(), "Naming session") })
	release()
	w.Consistently("the name is mine", time.Second, func() bool { return strings.Contains(pane.Title(), "mine") })

	pi.Prompt("/retitle")
	w.AwaitText(pane, `Named this session "`+taskTitle+`"`)
	pi.Quit()
	w.equal("names", w.storedNames(), []string{localTitle(), "mine", taskTitle})
}
