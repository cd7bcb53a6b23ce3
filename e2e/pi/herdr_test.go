package pi_test

import (
	"strings"
	"testing"

	"earmark/e2e/rig"
)

func TestHerdrShowsTheSameNameForOneModelCall(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Integrate(rig.Pi)
	h := w.Herdr()
	h.LinkPlugin(w.PluginRoot())
	pane := h.NewWorktree("")
	release := w.hold()
	pi := w.Start(pane, rig.Pi)
	both := func(name string) {
		t.Helper()
		w.Eventually("pi to take the name "+name, func() bool { return strings.Contains(pane.Info().TerminalTitle, name) })
		w.EventuallyEqual("herdr's name", name, pane.Task)
	}

	pi.Ask(task)
	both(localTitle())
	release()
	both(taskTitle)
	w.EventuallyEqual("the branch", "oauth-redirect-loop", pane.Branch)
	pi.Ask("and add a test")
	w.equal("calls", len(w.asked()), 1)

	pi.Prompt("/name mine")
	both("mine")
	pi.Prompt("/clone")
	pi.Ask(other)
	w.awaitNoJob()
	both("mine")
	pi.Prompt("/retitle")
	both(otherTitle)
	w.equal("calls", len(w.asked()), 2)
}

func TestHerdrStillHasANameWhenTheJobCannotRun(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Write(".local/bin/earmark", "#!/bin/sh\nexit 1\n")
	w.Integrate(rig.Pi)
	h := w.Herdr()
	h.LinkPlugin(w.PluginRoot())
	pane := h.First()
	w.Start(pane, rig.Pi).Ask(task)
	w.Eventually("herdr's name", func() bool { return strings.Contains(pane.Task(), "OAuth") })
	w.equal("calls", len(w.asked()), 0)
}
