package mux

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"earmark/internal/ledger"
	"earmark/internal/process"
)

// Runs reports whether the process is the named program, itself or through an interpreter.
func (p Process) Runs(program string) bool {
	words := 1
	if len(p.Args) > 0 && slices.Contains([]string{"node", "bun", "sh", "bash"}, filepath.Base(p.Args[0])) {
		words = 2
	}
	return slices.ContainsFunc(append([]string{p.Name}, p.Args[:min(words, len(p.Args))]...), func(word string) bool {
		rest, ok := strings.CutPrefix(strings.TrimPrefix(filepath.Base(word), "."), program)
		return ok && (rest == "" || !unicode.IsLetter(rune(rest[0])))
	})
}

// MayHold reports whether a process on the terminal can be running in the pane. Where either is unknown, it can.
func MayHold(view View, pane string, terminal int) bool {
	if terminal == 0 {
		return true
	}
	foreground := view.Foreground(pane)
	if len(foreground) == 0 {
		return true
	}
	info, err := process.Stat(foreground[0].PID)
	return err != nil || info.Terminal == terminal
}

// command returns how the pane's agent was started. Asking the server for its
// processes costs a call, so a pane that has its name keeps the last answer.
func (p *pass) command(t *Tenant) (process.Command, bool) {
	old := t.seat.Process
	settling := t.seat.Ref.ID+t.seat.Ref.Path == "" && (p.notes.onPane(Started, t.ID) || p.notes.onPane(Stirred, t.ID))
	if old.PID != 0 && !settling && !p.supplanted(t) {
		if command, err := process.CommandOf(old.PID); err == nil {
			return command, true
		}
	}
	if old.PID == 0 && !settling && running(old) {
		return process.Command{}, false
	}

	found := findAgent(t.Agent, p.view.Foreground(t.ID))
	if len(old.Foreground) > 0 && len(found.Foreground) > 0 && !slices.Contains(found.Foreground, old.Foreground[0]) {
		t.leave(p.now)
		t.seat.Agent = t.Agent
	} else if !old.Started.IsZero() {
		found.Started = old.Started
	}
	t.seat.Process = found
	command, err := process.CommandOf(found.PID)
	return command, err == nil
}

// supplanted reports that the pane's agent is suspended, and another of its kind has the terminal.
func (p *pass) supplanted(t *Tenant) bool {
	old := t.seat.Process.PID
	if info, err := process.Stat(old); err != nil || !info.Stopped {
		return false
	}
	now := findAgent(t.Agent, p.view.Foreground(t.ID)).PID
	return now != 0 && now != old
}

// awaitExit sees to it that a name is given back when no hook in the pane will
// say that its agent has left. A shared daemon keeps a session open after its TUI has quit.
func (p *pass) awaitExit(t *Tenant) {
	agent := &t.seat.Process
	if p.SyncAfter == nil || !t.Named() || !t.seat.Hooked.IsZero() || agent.Awaited || len(agent.Foreground) == 0 {
		return
	}
	err := p.SyncAfter(agent.Foreground[0])
	if agent.Awaited = err == nil; err != nil {
		p.log("pane %s: %v", t.ID, err)
	}
}

// findAgent picks the last process that bears the agent's name: those before it
// are wrappers, which may have set variables for it.
func findAgent(name string, foreground []Process) ledger.Process {
	var found ledger.Process
	for _, p := range foreground {
		found.Foreground = append(found.Foreground, p.PID)
		if p.Runs(name) {
			found.PID = p.PID
		}
		if info, err := process.Stat(p.PID); err == nil && (found.Started.IsZero() || info.Started.Before(found.Started)) {
			found.Started = info.Started.UTC()
		}
	}
	return found
}

func running(p ledger.Process) bool {
	if len(p.Foreground) == 0 {
		return false
	}
	_, err := process.Stat(p.Foreground[0])
	return err == nil
}
