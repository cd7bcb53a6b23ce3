// Package rig runs earmark and the real programs that it serves, sealed off from the machine.
//
// A package of end-to-end tests hands its TestMain to [Run], and each test makes a [World]:
//
//	func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }
//
//	func TestTitle(t *testing.T) {
//		t.Parallel()
//		w := rig.New(t)                        // a home, a git project, a model server, the agents' configs
//		w.InstallEarmark()                     // built once for the run, and put on the world's PATH
//		w.Model.Answer(model.Title, model.Reply{Text: "Fix OAuth redirect"})
//		pane := w.Tmux()                       // a shell in the world's own tmux server
//		claude := w.Start(pane, rig.Claude)    // the real TUI, ready for input
//		claude.Ask("fix the OAuth redirect")   // typed, sent and answered
//		w.Eventually("the title", func() bool { return strings.Contains(pane.Title(), "OAuth") })
//		out := w.Run("earmark", "list")
//	}
//
// [World.Herdr] starts a real herdr, whose panes take agents in the same way.
//
// No method returns an error: a failure ends the test, and a failed test logs every screen and what
// the model was asked. A test that needs a missing program, or a real agent where the network
// cannot be cut off, is skipped with the reason. When a test ends, so does every process of its world.
//
// The agents come from $EARMARK_TOOLS/bin, by default .tools/bin, where `scripts/tools agents` puts
// them; herdr and tmux come from PATH. EARMARK_KEEP=1 keeps the worlds' folders.
package rig
