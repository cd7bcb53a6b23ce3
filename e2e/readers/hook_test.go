package readers

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earmark/e2e/rig"
	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/agent/stored/storedtest"
)

// hookCommand makes the test binary act as an agent's hook.
const hookCommand = "log-hook"

func logHook(agentName string) {
	a, _ := roster.Find(agentName)
	payload, _ := io.ReadAll(os.Stdin)
	event, err := a.Hook.Parse(os.Environ(), payload)
	line := fmt.Sprintf("%q ended=%v shared=%v", event.Prompt, event.Ended, event.Shared)
	if err != nil {
		line = err.Error()
	}
	if log, err := os.OpenFile(filepath.Join(os.Getenv("HOME"), agentName+".hooks"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		_, _ = fmt.Fprintln(log, line)
		_ = log.Close()
	}
}

// installHook returns a function that tells what the hook has made of its events, less repeats.
func installHook(t *testing.T, w *rig.World, a agent.Agent) (events func() string) {
	if a.Hook != nil {
		self, err := os.Executable()
		if err != nil {
			t.Fatal(err)
		}
		hooks, file := map[string]any{}, map[string]any{}
		for _, event := range a.Hook.Events {
			hooks[event] = []any{map[string]any{"hooks": []any{map[string]any{"type": "command", "command": self + " " + hookCommand + " " + a.Name}}}}
		}
		path := a.Hook.File(w.Environ())
		_ = json.Unmarshal([]byte(w.Read(path)), &file)
		file["hooks"] = hooks
		storedtest.Write(t, path, storedtest.Line("%s", file))
		if a.Name == "codex" {
			w.Install(rig.Codex)
			w.TrustCodexHooks()
		}
	}
	return func() string {
		return strings.Join(slices.Compact(strings.Split(strings.TrimSpace(w.Read(a.Name+".hooks")), "\n")), "; ")
	}
}

func TestHooksOfATUI(t *testing.T) {
	const turn = `"add rate limits" ended=false shared=false; "" ended=false shared=false`
	for _, line := range []rig.Agent{rig.Claude, rig.Codex, rig.Grok} {
		t.Run(line.Tool, func(t *testing.T) {
			w := rig.New(t)
			a, _ := roster.Find(line.Name)
			events := installHook(t, w, a)
			claude, _ := roster.Find("claude")
			borrowed := installHook(t, w, claude)

			tui := w.Start(w.Tmux(), line)
			tui.Ask("add rate limits")
			w.EventuallyEqual("the hooks", turn, events)
			tui.Quit()
			w.EventuallyEqual("the hooks", turn+`; "" ended=true shared=false`, events)
			if got := borrowed(); line.Name == "grok" && got != "the event comes from Grok, which runs Claude Code's hooks too" {
				t.Errorf("Claude Code's hook gave: %s", got)
			}
		})
	}
}

func TestCodexHooksKnowTheDaemon(t *testing.T) {
	w := rig.New(t)
	w.UseCodexDaemon()
	a, _ := roster.Find("codex")
	events := installHook(t, w, a)
	w.Start(w.Tmux(), rig.Codex).Ask("add rate limits")
	w.Start(w.Tmux(), rig.Codex, "--no-daemon").Ask("add dark mode")
	w.Eventually("both hooks", func() bool {
		return strings.Contains(events(), `"add rate limits" ended=false shared=true`) && strings.Contains(events(), `"add dark mode" ended=false shared=false`)
	})
}
