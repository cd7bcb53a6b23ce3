package stored

import (
	"bytes"
	"errors"
	"fmt"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
)

// Why a hook's event names nothing.
var (
	ErrHeadless = errors.New("the event comes from a headless run")
	ErrSubagent = errors.New("the event comes from a subagent")
)

// HookEvents returns the events that Claude Code, Codex and Grok all call by these names.
func HookEvents() []string { return []string{"UserPromptSubmit", "Stop", "SessionEnd"} }

// ParseHook reads the fields that those agents' payloads share.
func ParseHook(payload []byte) (agent.HookEvent, jsonl.Record, error) {
	r, err := jsonl.Document(bytes.NewReader(payload))
	if err != nil || !r.IsObject() {
		return agent.HookEvent{}, r, errors.New("the hook's payload is not a JSON object")
	}
	event := agent.HookEvent{
		Ref:   agent.Ref{ID: r.Text("session_id"), Path: r.Text("transcript_path")},
		Ended: r.Is("hook_event_name", "SessionEnd"),
	}
	if event.Ref.ID == "" {
		return agent.HookEvent{}, r, errors.New("the hook's payload has no session_id")
	}
	if err := CheckID(event.Ref.ID); err != nil {
		return agent.HookEvent{}, r, fmt.Errorf("the hook's payload: %w", err)
	}
	if r.Is("hook_event_name", "UserPromptSubmit") {
		event.Prompt = Clip(r.Text("prompt"))
	}
	return event, r, nil
}
