package grok

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
	"earmark/internal/env"
)

// The files of a session's folder.
const (
	summaryFile = "summary.json"
	updatesFile = "updates.jsonl"
	// refreshFile counts the times that Grok has made the title again.
	refreshFile = "title_refresh_idx"
)

// store reads <home>/sessions/<folder>/<id>/.
type store struct{}

func sessions(e env.Env) string { return filepath.Join(Home(e), "sessions") }

func (store) Locate(e env.Env, ref agent.Ref) (agent.Ref, error) {
	if ref.Path != "" {
		dir := filepath.Clean(ref.Path)
		if ext := filepath.Ext(dir); ext == ".jsonl" || ext == ".json" {
			dir = filepath.Dir(dir)
		}
		found := agent.Ref{ID: cmp.Or(ref.ID, filepath.Base(dir)), Path: dir}
		if disk.Exists(dir) && (ref.ID != "" || disk.Exists(ref.Path)) {
			return found, nil
		} else if ref.ID == "" {
			return found, agent.ErrNoSession
		}
	}
	if err := stored.CheckID(ref.ID); err != nil {
		return agent.Ref{}, err
	}
	found := agent.Ref{ID: ref.ID, Path: stored.Below(sessions(e), ref.ID)}
	if found.Path == "" {
		return found, agent.ErrNoSession
	}
	return found, nil
}

func (store) Stamp(_ env.Env, ref agent.Ref) string {
	return disk.Stamp(filepath.Join(ref.Path, summaryFile), filepath.Join(ref.Path, updatesFile), filepath.Join(ref.Path, refreshFile))
}

func (store) List(e env.Env) iter.Seq2[agent.Entry, error] {
	return func(yield func(agent.Entry, error) bool) {
		for dir, err := range stored.Walk(sessions(e), 2) {
			var entry agent.Entry
			if err == nil {
				// Grok rewrites the summary with every message.
				info, statErr := os.Stat(filepath.Join(dir, summaryFile))
				if statErr != nil || stored.CheckID(filepath.Base(dir)) != nil {
					continue
				}
				entry = agent.Entry{Ref: agent.Ref{ID: filepath.Base(dir), Path: dir}, Updated: info.ModTime(), Stamp: disk.StampOf(info)}
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}
