package rig

import (
	"os/exec"
	"strings"
)

// TmuxPane is a pane of the world's own tmux server, 130 columns by 40 lines.
type TmuxPane struct {
	// ID is tmux's name for the pane, such as %1.
	ID string

	w *World
}

// Tmux opens a window with a shell in Project. The first call starts the server, with tmux's defaults
// and the world's environment as it is then.
func (w *World) Tmux() *TmuxPane {
	w.t.Helper()
	w.Need("tmux")
	open := []string{"new-window"}
	if len(w.screens) == 0 {
		open = []string{"new-session", "-d", "-x", "130", "-y", "40"}
	}
	return w.openPane(open...)
}

// Split opens a second pane in the same window.
func (p *TmuxPane) Split() *TmuxPane {
	p.w.t.Helper()
	return p.w.openPane("split-window", "-h", "-t", p.ID)
}

func (w *World) openPane(open ...string) *TmuxPane {
	w.t.Helper()
	pane := &TmuxPane{w: w, ID: w.RunTmux(append(open, "-c", w.Project, "-P", "-F", "#{pane_id}")...)}
	w.screens = append(w.screens, pane)
	return pane
}

// RunTmux runs a tmux command against the world's server.
func (w *World) RunTmux(args ...string) string {
	w.t.Helper()
	return w.Output(w.tmuxCommand(args...))
}

func (w *World) tmuxCommand(args ...string) *exec.Cmd {
	w.t.Helper()
	return w.Command("tmux", append([]string{"-u", "-S", w.Dir + "/tmux.sock", "-f", "/dev/null"}, args...)...)
}

// Send implements Terminal. The text goes by a buffer because tmux reads syntax in arguments.
func (p *TmuxPane) Send(text string) {
	p.w.t.Helper()
	cmd := p.w.tmuxCommand("load-buffer", "-b", p.ID, "-", ";", "paste-buffer", "-d", "-r", "-b", p.ID, "-t", p.ID)
	cmd.Stdin = strings.NewReader(text)
	p.w.Output(cmd)
}

// Screen implements Terminal. It is empty once the pane has closed.
func (p *TmuxPane) Screen() string {
	p.w.t.Helper()
	return strings.TrimRight(p.w.Try(p.w.tmuxCommand("capture-pane", "-p", "-t", p.ID)).Stdout, "\n")
}

// Dir implements Terminal.
func (p *TmuxPane) Dir() string { return p.Format("#{pane_current_path}") }

// Title is the pane's title, which the program in it sets.
func (p *TmuxPane) Title() string { return p.Format("#{pane_title}") }

// Format expands a tmux format, such as #{window_name}, for the pane.
func (p *TmuxPane) Format(format string) string {
	p.w.t.Helper()
	return p.w.RunTmux("display-message", "-p", "-t", p.ID, format)
}
