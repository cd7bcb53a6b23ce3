package claude

import (
	"errors"
	"path/filepath"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

func hook() *agent.Hook {
	return &agent.Hook{
		File:   func(e env.Env) string { return filepath.Join(Home(e), "settings.json") },
		Events: stored.HookEvents(),
		Async:  true,
		Parse:  parseHook,
	}
}

func parseHook(e env.Env, payload []byte) (agent.HookEvent, error) {
	event, r, err := stored.ParseHook(payload)
	switch {
	case e.Get("GROK_HOOK_EVENT") != "" || r.Get("hookEventName").Exists():
		return agent.HookEvent{}, errors.New("the event comes from Grok, which runs Claude Code's hooks too")
	case err != nil:
		return agent.HookEvent{}, err
	case r.Get("agent_id").Exists():
		return agent.HookEvent{}, stored.ErrSubagent
	case isHeadless(e.Get("CLAUDE_CODE_ENTRYPOINT")) || e.Get("CLAUDE_CODE_SESSION_ATTENDED") == "0":
		return agent.HookEvent{}, stored.ErrHeadless
	case injected(event.Prompt):
		event.Prompt = ""
	}
	return event, nil
}
