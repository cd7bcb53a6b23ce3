package pi_test

import (
	"testing"

	"earmark/e2e/rig"
)

func TestHerdrShowsTheSameNameForOneModelCall(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Integrate(rig.Pi)
	h := w.Herdr()
	h.LinkPlugin(w.PluginRoot())
	pane := h.First()
	release := w.hold()
	pi := w.Start(pane, rig.Pi)
	both := func(name string) {
		t.Helper()
		w.AwaitText(pane, name)
		w.EventuallyEqual("herdr's name", name, pane.Task)
	}

	pi.Ask(task)
	both(localTitle())
	release()
	both(taskTitle)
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
