package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"earmark/e2e/rig"
	"earmark/internal/agent/claude/claudetest"
)

// standInScript sits in a pane as an agent does. Told to work, it puts a spinner in its title.
// It takes any other line for a payload, runs the prompt hook, and notes when that started and ended.
const standInScript = `#!/bin/bash
mkdir -p ~/.claude/sessions
echo "{\"sessionId\":\"$1\",\"cwd\":\"$PWD\"}" >~/.claude/sessions/$$.json
echo "ready for input"
while read -r payload; do
	[ "$payload" = work ] && printf '\e]0;⠂ Claude Code\a' && continue
	began=$EPOCHREALTIME
	earmark hook "${0##*/}" <<<"$payload"
	echo "$began $EPOCHREALTIME" >~/"$1.times"
done
`

// standIn is a session whose files and events we time ourselves, which no real agent allows.
type standIn struct {
	claudetest.Session
	w        *world
	terminal rig.Terminal
}

func (w *world) standIn(terminal rig.Terminal, agent rig.Agent) standIn {
	w.sessions++
	s := standIn{claudetest.New(w.Home, w.Project, fmt.Sprintf("00000000-0000-4000-8000-%012d", w.sessions)), w, terminal}
	w.Write(w.Dir+"/stand-ins/"+agent.Name, standInScript)
	w.AwaitShell(terminal)
	terminal.Send(w.Dir + "/stand-ins/" + agent.Name + " " + s.ID + rig.Enter)
	w.AwaitText(terminal, "ready for input")
	return s
}

// eachStandIn opens a tab of herdr for each of n sessions, ten at a time. Once the
// plugin is at rest it hands them to use in turn, and closes each afterwards.
func (w *world) eachStandIn(n int, agent rig.Agent, use func(standIn, *rig.HerdrPane)) {
	for ; n > 0; n -= 10 {
		panes, sessions := make([]*rig.HerdrPane, min(n, 10)), []standIn{}
		for i := range panes {
			panes[i] = w.herdr.NewTab()
			sessions = append(sessions, w.standIn(panes[i], agent))
		}
		for i, pane := range panes {
			w.Eventually("herdr to see the agent", func() bool { return pane.Info().Agent == agent.Name })
			w.herdr.Call("pane.report_agent_session", rig.Params{
				"pane_id": pane.ID, "source": "herdr:" + agent.Name, "agent": agent.Name, "agent_session_id": sessions[i].ID,
			})
		}
		for i, pane := range panes {
			w.awaitCalm()
			use(sessions[i], pane)
			pane.Close()
		}
	}
}

// startTurn has herdr see a turn start, which takes it a moment.
func (s standIn) startTurn() { s.terminal.Send("work" + rig.Enter) }

// changes does something, waits until the pane shows a name, and returns when herdr fired an event
// for a change of status or of metadata since. That is herdr's own record, to the millisecond:
// polling fast enough to tell would slow it down.
func (w *world) changes(pane *rig.HerdrPane, do func()) (times []time.Time) {
	began := time.Now().UnixMilli()
	do()
	w.Eventually("a name", func() bool { time.Sleep(40 * time.Millisecond); return pane.Task() != "" })
	for _, entry := range w.herdr.PluginLog() {
		if at := entry.Get("started_unix_ms").Int(); at >= began && entry.Get("event").Str == "pane.agent_status_changed" {
			times = append(times, time.UnixMilli(at).Add(time.Millisecond/2))
		}
	}
	if len(times) == 0 {
		w.Fatalf("herdr logged no event")
	}
	return times
}

// submit starts the prompt hook.
func (s standIn) submit() {
	payload, err := json.Marshal(map[string]string{
		"hook_event_name": "UserPromptSubmit", "session_id": s.ID, "transcript_path": s.Path, "cwd": s.Dir, "prompt": prompt,
	})
	s.w.check(err)
	s.terminal.Send(string(payload) + rig.Enter)
}

// hookTimes returns when the hook started and ended.
func (s standIn) hookTimes() (began, ended time.Time) {
	var line string
	s.w.Eventually("the hook to end", func() bool { line = s.w.Read(s.ID + ".times"); return line != "" })
	var from, to int64
	_, err := fmt.Sscan(strings.ReplaceAll(line, ".", ""), &from, &to)
	s.w.check(err)
	return time.UnixMicro(from), time.UnixMicro(to)
}

// finish gives the session a final name, so that nothing is awaited for it.
func (s standIn) finish() {
	s.Prompt(prompt)
	s.Title(title)
}
