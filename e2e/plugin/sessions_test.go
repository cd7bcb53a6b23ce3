//go:build unix

package plugin

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"

	"earmark/internal/host/herdr/api"
)

func TestUsersWordOutlastsAnUnknownAgentsTitles(t *testing.T) {
	for want, command := range map[string][]string{"payroll": {"retitle", "payroll"}, "": {"undo"}} {
		t.Run(command[0], func(t *testing.T) {
			w := newWorld(t)
			w.herdr.SetAgent(w.first.ID, "gemini")
			w.herdr.SetTerminalTitle(w.first.ID, oauthTitle)
			w.settle()
			w.Run("earmark", append(command, "--pane", w.first.ID)...)
			w.herdr.SetTerminalTitle(w.first.ID, "Speed up CSV importer")
			w.settle()
			w.equal("the task", w.task(w.first), want)

			w.herdr.SetAgent(w.first.ID, "")
			w.settle()
			w.herdr.SetAgent(w.first.ID, "gemini")
			w.settle()
			w.equal("the next agent's task", w.task(w.first), "Speed up CSV importer")
		})
	}
}

func TestSessionThatReturnsToATakenName(t *testing.T) {
	w := newWorld(t)
	s := w.named(w.first, "fix the login bug on Android", "Fix login bug")
	w.herdr.SetAgent(w.first.ID, "")
	w.settle()
	second := w.herdr.AddTab(w.first.WorkspaceID)
	w.named(second, "fix the login bug on iOS", "Fix login bug")
	w.resume(w.first, s)
	w.settle()
	w.equal("the name that was on show", w.task(second), "Fix login bug")
	w.has("the returning session's name", w.task(w.first), "Android")
}

func TestSecondAgentWhileTheFirstIsSuspended(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("macOS hides the environment of its own programs")
	}
	w := newWorld(t)
	launch := func(prompt, title string) (pid int) {
		agent := w.Command("sleep", "600")
		if err := agent.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = agent.Process.Kill(), agent.Wait() })
		pid = agent.Process.Pid
		s := w.start(w.first)
		s.Prompt(prompt)
		s.Title(title)
		w.Write(fmt.Sprintf(".claude/sessions/%d.json", pid), fmt.Sprintf(`{"sessionId":%q,"entrypoint":"cli"}`, s.ID))
		w.herdr.SetProcesses(w.first.ID, api.ProcessInfo{Foreground: []api.Process{{PID: pid, Name: "claude"}}})
		w.working(w.first)
		w.settle()
		w.equal("the task", w.task(w.first), title)
		return pid
	}
	if err := syscall.Kill(launch(oauth, oauthTitle), syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	launch(importer, "Speed up CSV importer")
}

func TestLateAnswerForTheLastSessionIsNotShown(t *testing.T) {
	w := newWorld(t)
	old := w.start(w.first)
	old.Prompt(oauth)
	w.working(w.first)
	w.named(w.first, importer, "Speed up CSV importer")
	old.Title(oauthTitle)
	w.settle()
	w.equal("the task", w.task(w.first), "Speed up CSV importer")
	w.has("the tab", w.tab(w.first), "CSV")
}
