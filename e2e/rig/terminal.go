package rig

import "strings"

// Terminal is a pane, of tmux or of herdr, that starts with a shell in it.
type Terminal interface {
	// Send types the text as it is, control characters included.
	Send(text string)
	// Screen is the visible text.
	Screen() string
	// Dir is the folder that the pane is in.
	Dir() string
}

// Keys, for Terminal.Send.
const (
	Enter  = "\r"
	Escape = "\x1b"
	CtrlC  = "\x03"
	CtrlU  = "\x15"
	Up     = "\x1b[A"
	Down   = "\x1b[B"
)

// shellPrompt tells an idle shell from an agent.
const shellPrompt = "shell$"

// AwaitText waits until the terminal shows the text.
func (w *World) AwaitText(terminal Terminal, text string) {
	w.t.Helper()
	if !within(patience, func() bool { return strings.Contains(terminal.Screen(), text) }) {
		w.t.Fatalf("timed out waiting for %q on this screen:\n%s", text, terminal.Screen())
	}
}

// AwaitShell waits until the terminal's shell is at its prompt.
func (w *World) AwaitShell(terminal Terminal) {
	w.t.Helper()
	w.Eventually("the shell's prompt", func() bool {
		return strings.HasSuffix(strings.TrimSpace(terminal.Screen()), shellPrompt)
	})
}

// Shell runs a command line in the terminal's shell, and waits until it is over.
func (w *World) Shell(terminal Terminal, line string) {
	w.t.Helper()
	w.AwaitShell(terminal)
	terminal.Send(line + `; echo "[ended $?]"` + Enter)
	w.AwaitText(terminal, "[ended 0]")
	terminal.Send("clear" + Enter)
	w.Eventually("a clear screen", func() bool { return strings.TrimSpace(terminal.Screen()) == shellPrompt })
}
