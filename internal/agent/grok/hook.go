package grok

import (
	"path/filepath"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

func hook() *agent.Hook {
	return &agent.Hook{
		File:   func(e env.Env) string { return filepath.Join(Home(e), "hooks", "earmark.json") },
		Events: stored.HookEvents(),
		Parse:  parseHook,
	}
}

func parseHook(e env.Env, payload []byte) (agent.HookEvent, error) {
	event, r, err := stored.ParseHook(payload)
	if err != nil {
		return agent.HookEvent{}, err
	}
	if r.Get("subagentType").Exists() {
		return agent.HookEvent{}, stored.ErrSubagent
	}
	if ref, err := (store{}).Locate(e, event.Ref); err == nil {
		if sum, _ := readSummary(ref.Path); sum.unattended() {
			return agent.HookEvent{}, stored.ErrHeadless
		}
		event.Ref = ref
	}
	// One more Stop follows SessionEnd.
	event.Ended = event.Ended || r.Is("reason", "shutdown")
	return event, nil
}
