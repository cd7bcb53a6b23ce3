package hooks

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"earmark/e2e/rig"
	"earmark/internal/agent/claude/claudetest"
)

// puppetScript stands in for Claude Code. It runs each script whose path is typed, as an agent runs a hook.
const puppetScript = `#!/bin/sh
test $# = 0 || exit
echo puppet ready
while read -r job && test "$job" != quit; do
	sh "$job" <"$job.in" >"$job.out" 2>"$job.err"
	echo $? >"$job.code"
done
`

// puppetScene has a puppet for its Claude Code. A puppet cannot answer a naming call, so an endpoint does.
func puppetScene(t *testing.T, herdr bool) *scene {
	t.Helper()
	s := newScene(t)
	s.Write(s.Dir+"/bin/claude", puppetScript)
	if herdr {
		s.InstallHerdr()
	}
	s.Write(".config/earmark/config.toml", fmt.Sprintf("engine = 'native,http'\nhttp-url = '%s/v1'\nhttp-model = 'small'\n", s.Model.URL))
	s.setUp()
	return s
}

type puppet struct {
	claudetest.Session
	s        *scene
	terminal rig.Terminal
}

// puppet starts one in a terminal, with a new session.
func (s *scene) puppet(terminal rig.Terminal) *puppet {
	s.t.Helper()
	s.AwaitShell(terminal)
	terminal.Send("claude" + rig.Enter)
	s.AwaitText(terminal, "puppet ready")
	p := &puppet{s: s, terminal: terminal}
	p.newSession()
	return p
}

func (p *puppet) newSession() {
	p.s.serial++
	p.Session = claudetest.New(p.s.Home, p.terminal.Dir(), fmt.Sprintf("00000000-0000-4000-8000-%012d", p.s.serial))
}

// run runs a shell line inside the agent.
func (p *puppet) run(line, stdin string) rig.Result {
	s := p.s
	s.t.Helper()
	s.serial++
	job := s.Dir + "/jobs/" + strconv.Itoa(s.serial)
	s.Write(job, line)
	s.Write(job+".in", stdin)
	p.terminal.Send(job + rig.Enter)
	s.Eventually(line, func() bool { return s.Read(job+".code") != "" })
	code, _ := strconv.Atoi(strings.TrimSpace(s.Read(job + ".code")))
	return rig.Result{Stdout: s.Read(job + ".out"), Stderr: s.Read(job + ".err"), Code: code}
}

// earmark runs a command that must succeed, as the user does with a leading "!".
func (p *puppet) earmark(args string) string {
	p.s.t.Helper()
	result := p.run("earmark "+args, "")
	if result.Code != 0 {
		p.s.t.Fatalf("earmark %s: %+v", args, result)
	}
	return strings.TrimSpace(result.Stdout)
}

func (p *puppet) payload(event, prompt string) string {
	payload, _ := json.Marshal(map[string]string{"hook_event_name": event, "session_id": p.ID, "transcript_path": p.Path, "prompt": prompt})
	return string(payload)
}

// fire runs the hook that setup installed for an event.
func (p *puppet) fire(event, prompt string) {
	p.s.t.Helper()
	line := gjson.Get(p.s.Read(".claude/settings.json"), "hooks."+event+`.#.hooks.0.command|#(%"*earmark*")`).Str
	if result := p.run(line, p.payload(event, prompt)); line == "" || result != (rig.Result{}) {
		p.s.t.Fatalf("the %s hook %q ended with %+v", event, line, result)
	}
}

// ask plays a prompt. Its hook runs before it is on disk.
func (p *puppet) ask(prompt string) {
	p.s.t.Helper()
	p.fire("UserPromptSubmit", prompt)
	p.Prompt(prompt)
}

// work plays a first turn, with the agent's own title.
func (p *puppet) work(k task) {
	p.s.t.Helper()
	p.ask(k.prompt)
	p.Title(k.title)
	p.stop()
}

// stop ends a turn, and waits until earmark has done all that follows from it.
func (p *puppet) stop() {
	p.s.t.Helper()
	p.fire("Stop", "")
	p.s.settle()
}

func (p *puppet) quit() {
	p.s.t.Helper()
	p.fire("SessionEnd", "")
	p.crash()
}

// crash ends the agent with no hook.
func (p *puppet) crash() {
	p.s.t.Helper()
	p.terminal.Send("quit" + rig.Enter)
	p.s.Shell(p.terminal, "true")
}
