package rig

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"earmark/e2e/model"
)

// Session is an agent's TUI, running in a terminal.
type Session struct {
	Terminal

	w     *World
	agent Agent
	// commanded says that the last input was a slash command, which may be replacing the editor.
	commanded bool
}

// Start runs the agent's TUI from the terminal's shell, and waits until it takes input.
// The agent is installed, and the folder and Codex's hooks are trusted, on the way.
func (w *World) Start(terminal Terminal, agent Agent, args ...string) *Session {
	w.t.Helper()
	w.Launch(terminal, agent, args...)
	return w.Attach(terminal, agent)
}

// Launch is the first half of Start: it does not wait, so that several agents can start together.
func (w *World) Launch(terminal Terminal, agent Agent, args ...string) {
	w.t.Helper()
	w.Install(agent)
	w.AwaitShell(terminal)
	w.Trust(terminal.Dir())
	if agent.Name == Codex.Name {
		w.TrustCodexHooks()
	}
	line := "clear; " + agent.Name
	for _, arg := range slices.Concat(agent.args, args) {
		line += " " + quote(arg)
	}
	terminal.Send(line + Enter)
	w.Eventually("the shell to run "+agent.Name, func() bool { return !strings.Contains(terminal.Screen(), shellPrompt) })
}

// Attach is the second half of Start: it waits for an agent that was launched, or that herdr resumed.
func (w *World) Attach(terminal Terminal, agent Agent) *Session {
	w.t.Helper()
	w.AwaitText(terminal, agent.ready)
	if agent.early != "" {
		w.Eventually(agent.Name+" to load", func() bool { return !strings.Contains(terminal.Screen(), agent.early) })
	}
	return &Session{Terminal: terminal, w: w, agent: agent}
}

// Ask sends a prompt and waits until the model has answered the turn.
func (s *Session) Ask(prompt string) {
	s.w.t.Helper()
	sent := s.Prompt(prompt)
	s.w.Eventually("the model to answer "+s.agent.Name, func() bool {
		return slices.ContainsFunc(s.w.Model.Requests(model.Turn), func(r model.Request) bool {
			return r.Received.After(sent) && !r.Answered.IsZero() && strings.Contains(letters(r.Prompt), tail(prompt))
		})
	})
	time.Sleep(settle)
}

// Prompt types a prompt or a slash command and presses Enter. It returns when, and waits for nothing.
func (s *Session) Prompt(text string) time.Time {
	s.w.t.Helper()
	s.Type(text)
	sent := time.Now()
	s.Send(Enter)
	s.commanded = strings.HasPrefix(text, "/")
	return sent
}

// settle is a pause after which an agent no longer takes Enter for a part of pasted text.
const settle = 400 * time.Millisecond

// Type puts text in the agent's editor, so that Enter will send it. Text of several lines, or a long
// one, is pasted.
func (s *Session) Type(text string) {
	s.w.t.Helper()
	if s.commanded {
		s.awaitCalm()
	}
	before := s.Screen()
	if strings.Contains(text, "\n") || len(text) > 500 {
		s.Send("\x1b[200~" + text + "\x1b[201~")
		s.w.Eventually("the paste to show", func() bool { return s.Screen() != before })
	} else {
		s.Send(text)
		s.w.Eventually("the typed text to show", func() bool {
			screen := s.Screen()
			return screen != before && strings.Contains(letters(screen), tail(text))
		})
	}
	time.Sleep(settle)
}

// awaitCalm waits until the screen stops changing, but not for long: a spinner never stops.
func (s *Session) awaitCalm() {
	within(10*settle, func() bool {
		before := s.Screen()
		time.Sleep(2 * settle)
		return s.Screen() == before
	})
}

// Quit ends the TUI as a user does, and waits for the shell.
func (s *Session) Quit() {
	s.w.t.Helper()
	s.Prompt(s.agent.quit)
	s.w.AwaitShell(s.Terminal)
}

// letters drops what a TUI adds when it wraps text: blanks and borders.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// tail is the end of the text's letters.
func tail(text string) string {
	runes := []rune(letters(text))
	return string(runes[max(0, len(runes)-16):])
}
