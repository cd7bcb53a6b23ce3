package rig_test

import (
	"slices"
	"strings"
	"testing"

	"earmark/e2e/model"
	"earmark/e2e/rig"
)

func TestAgentAnswersAndTitles(t *testing.T) {
	const prompt = "please fix the OAuth login redirect loop; it's back"
	for _, agent := range rig.Agents() {
		t.Run(agent.Tool, func(t *testing.T) {
			t.Parallel()
			w := rig.New(t)
			pane := w.Tmux()
			session := w.Start(pane, agent)
			session.Ask(prompt)
			w.AwaitText(pane, model.Done)
			if got := w.Model.Requests(model.Turn)[0].Prompt; got != prompt {
				t.Errorf("the turn's prompt is %q, want %q", got, prompt)
			}
			if agent.Name != rig.Pi.Name {
				w.Eventually("the agent's own title", func() bool {
					return strings.Contains(pane.Title(), "Fix OAuth login redirect loop")
				})
			}
			session.Quit()
		})
	}
}

// The tests that a naming call runs no tool rest on this: an agent does run the scripted command.
func TestAgentRunsScriptedCommand(t *testing.T) {
	headless := map[string][]string{
		"claude":    {"--allowedTools=Bash", "-p"},
		"codex":     {"exec", "-s", "danger-full-access"},
		"pi":        {"-p"},
		"opencode":  {"run"},
		"opencode2": {"run"},
		"grok":      {"--always-approve", "-p"},
	}
	for _, agent := range rig.Agents() {
		t.Run(agent.Tool, func(t *testing.T) {
			t.Parallel()
			w := rig.New(t)
			w.Install(agent)
			w.Model.Answer(model.Turn, model.Reply{Shell: "echo ran > mark"})
			out := w.Run(agent.Name, append(headless[agent.Tool], "leave a mark")...)
			if mark := w.Read("shop/mark"); mark != "ran\n" || !strings.Contains(out, model.Done) {
				t.Errorf("the mark is %q and the output %q", mark, out)
			}
		})
	}
}

func TestCodexDaemonOutlivesItsTUI(t *testing.T) {
	t.Parallel()
	w := rig.New(t)
	w.UseCodexDaemon()
	codex := w.Start(w.Tmux(), rig.Codex)
	codex.Ask("fix the OAuth login redirect loop")
	codex.Quit()
	if left := w.Processes(); !slices.ContainsFunc(left, func(p rig.Process) bool { return slices.Contains(p.Args, "app-server") }) {
		t.Errorf("no daemon among %v", left)
	}
}
