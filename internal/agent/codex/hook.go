package codex

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
	"earmark/internal/env"
	"earmark/internal/process"
)

func hook() *agent.Hook {
	return &agent.Hook{
		File:     hookFile,
		Reviewed: reviewed,
		Events:   stored.HookEvents(),
		Async:    true,
		Parse:    parseHook,
	}
}

func hookFile(e env.Env) string { return filepath.Join(Home(e), "hooks.json") }

// parseHook reads the rollout's first line too: the payload is the same from a TUI and from `codex exec`.
func parseHook(e env.Env, payload []byte) (agent.HookEvent, error) {
	event, r, err := stored.ParseHook(payload)
	if err != nil {
		return agent.HookEvent{}, err
	}
	head, _ := readMeta(event.Ref.Path)
	switch {
	case r.Get("agent_id").Exists() || head.isSubagent():
		return agent.HookEvent{}, stored.ErrSubagent
	case event.Ref.Path == "" || head.isHeadless(): // A run that saves nothing has no path.
		return agent.HookEvent{}, stored.ErrHeadless
	}
	event.Prompt = typed(event.Prompt)
	event.Shared = daemonRuns(e) && !underTUI()
	return event, nil
}

// underTUI reports that a TUI started this hook, as with --no-daemon.
func underTUI() bool {
	command, err := process.CommandOf(starter())
	return err == nil && !slices.Contains(command.Args, "app-server")
}

// caller does not go by the variable alone, which a server that Codex once started passes on for ever.
func caller(e env.Env) string {
	if id := e.Get("CODEX_THREAD_ID"); id != "" && starter() != 0 {
		return id
	}
	return ""
}

// starter returns the Codex process that started this one, or 0. Shells may stand between them.
func starter() int {
	pid := os.Getppid()
	for range 3 {
		info, err := process.Stat(pid)
		if err != nil {
			break
		}
		if strings.HasPrefix(info.Name, "codex") {
			return pid
		}
		pid = info.Parent
	}
	return 0
}

// daemonRuns reports whether the app server that all Codex TUIs share by default is up.
func daemonRuns(e env.Env) bool {
	return disk.Exists(filepath.Join(Home(e), "app-server-control", "app-server-control.sock"))
}
