// Package readers checks the stores, Identify and the hook payloads against the real agents, in tmux.
package readers

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"earmark/e2e/rig"
	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/process"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == hookCommand {
		logHook(os.Args[2])
		return
	}
	os.Exit(rig.Run(m.Run))
}

// pane is a real agent, followed as a host would: with no claim, and with the last answer and memo.
type pane struct {
	*rig.Session
	t       *testing.T
	w       *rig.World
	tmux    *rig.TmuxPane
	agent   agent.Agent
	since   time.Time
	claimed agent.Ref
	session agent.Session
	// held lists every session that Identify ever gave.
	held map[string]bool
}

func start(t *testing.T, w *rig.World, a rig.Agent, args ...string) *pane {
	t.Helper()
	p := &pane{t: t, w: w, tmux: w.Tmux(), since: time.Now(), held: map[string]bool{}}
	p.agent, _ = roster.Find(a.Name)
	p.Session = w.Start(p.tmux, a, args...)
	return p
}

func (p *pane) pids() []int {
	shell, _ := strconv.Atoi(p.tmux.Format("#{pane_pid}"))
	pids := process.Children(shell)
	for i := 0; i < len(pids); i++ {
		pids = append(pids, process.Children(pids[i])...)
	}
	return pids
}

// look describes the pane's session: its prompts, with ^ after an inherited one
// and * after a titled one, then its native title and its manual name.
func (p *pane) look() string {
	e, store := p.w.Environ(), p.agent.Store
	ref, err := p.agent.Identify(e, agent.Pane{
		Claimed: p.claimed, Previous: p.session.Ref, PIDs: p.pids(), Since: p.since,
		Dir: p.tmux.Dir(), Title: p.tmux.Title(), Screen: p.tmux.Screen,
	})
	if errors.Is(err, agent.ErrUnsettled) {
		return "unsettled"
	}
	if ref.ID != p.session.Ref.ID {
		p.session = agent.Session{}
	}
	if p.session.Ref = ref; err == nil {
		p.held[ref.ID] = true
		ref, err = store.Locate(e, ref)
	}
	var s agent.Session
	if err == nil {
		s, err = store.Read(e, ref, p.session.Memo)
	}
	if errors.Is(err, agent.ErrNoSession) {
		return "||"
	} else if err != nil {
		return err.Error()
	}
	p.session.Memo = s.Memo

	var prompts []string
	for prompt, err := range store.Prompts(e, ref) {
		switch {
		case err != nil:
			return err.Error()
		case prompt.Inherited:
			prompt.Text += "^"
		case prompt.Titled && s.Manual == "":
			prompt.Text += "*"
		}
		prompts = append(prompts, prompt.Text)
	}
	if s.Manual != "" {
		s.Native = ""
	}
	return fmt.Sprintf("%s|%s|%s", strings.Join(prompts, ", "), s.Native, s.Manual)
}

func (p *pane) expect(want string) {
	p.t.Helper()
	p.w.EventuallyEqual("the session", want, p.look)
}

// ask waits for the whole turn, so that a command can follow.
func (p *pane) ask(prompt, want string) {
	p.t.Helper()
	p.Ask(prompt)
	p.expect(want)
}
