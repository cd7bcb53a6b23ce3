// Package claudetest writes transcripts as Claude Code does, for tests that
// need more sessions, or finer timing, than the real program can give.
package claudetest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"
)

// Session is one transcript. Its methods panic when they cannot write.
type Session struct {
	ID, Dir, Path string
}

// New returns a session that works in dir, of the user whose home is given. It has no file yet.
func New(home, dir, id string) Session {
	return Session{ID: id, Dir: dir, Path: filepath.Join(home, ".claude", "projects", "project", id+".jsonl")}
}

// Prompt adds what the user typed just now.
func (s Session) Prompt(text string) { s.PromptAt(text, time.Now()) }

// PromptAt adds what the user typed at some time.
func (s Session) PromptAt(text string, at time.Time) {
	s.Append(map[string]any{
		"type": "user", "origin": map[string]string{"kind": "human"}, "cwd": s.Dir, "entrypoint": "cli",
		"timestamp": at.UTC().Format(time.RFC3339Nano), "message": map[string]string{"role": "user", "content": text},
	})
}

// Reply adds an answer of the model's.
func (s Session) Reply(text string) {
	s.Append(map[string]any{"type": "assistant", "message": map[string]any{
		"role": "assistant", "model": "claude-test", "content": []map[string]string{{"type": "text", "text": text}},
	}})
}

// Title adds the title that Claude Code made.
func (s Session) Title(text string) { s.Append(map[string]any{"type": "ai-title", "aiTitle": text}) }

// Rename adds the name that the user gave.
func (s Session) Rename(text string) {
	s.Append(map[string]any{"type": "custom-title", "customTitle": text})
}

// Append adds any record.
func (s Session) Append(record map[string]any) {
	record["sessionId"] = s.ID
	must(os.MkdirAll(filepath.Dir(s.Path), 0o700))
	file, err := os.OpenFile(s.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	must(err)
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	must(encoder.Encode(record))
	must(file.Close())
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
