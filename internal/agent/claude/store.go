package claude

import (
	"iter"
	"path/filepath"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
	"earmark/internal/env"
)

// store reads <home>/projects/<folder>/<id>.jsonl.
type store struct{}

func projects(e env.Env) string { return filepath.Join(Home(e), "projects") }

func idOf(path string) string { return strings.TrimSuffix(filepath.Base(path), ".jsonl") }

func (store) Locate(e env.Env, ref agent.Ref) (agent.Ref, error) {
	ref.Proof = ""
	given := ref.ID != ""
	if !given && ref.Path != "" {
		ref.ID = idOf(ref.Path)
	}
	if disk.Exists(ref.Path) {
		return ref, nil
	}
	if !given {
		return ref, agent.ErrNoSession
	}
	if err := stored.CheckID(ref.ID); err != nil {
		return agent.Ref{}, err
	}
	path := stored.Below(projects(e), ref.ID+".jsonl")
	if path == "" {
		return ref, agent.ErrNoSession
	}
	return agent.Ref{ID: ref.ID, Path: path}, nil
}

func (store) Stamp(_ env.Env, ref agent.Ref) string { return disk.Stamp(ref.Path) }

func (store) List(e env.Env) iter.Seq2[agent.Entry, error] {
	return stored.Transcripts(projects(e), 2, idOf)
}

func open(path string) (*jsonl.File, error) {
	f, _, err := stored.Open(path, "Claude Code", func(first jsonl.Record) bool {
		switch first.Text("type") {
		case "user", "summary", "file-history-snapshot":
			return true
		case "":
			return false
		}
		return first.Get("sessionId").Exists()
	})
	return f, err
}
