package codex

import (
	"cmp"
	"iter"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
	"earmark/internal/env"
)

const idLength = 36

// store reads <home>/sessions/YYYY/MM/DD/rollout-<time>-<id>.jsonl, and the index of names.
type store struct {
	// listed is the index as List last read it, so that reading every session does not search it for each.
	listed atomic.Pointer[index]
}

// idOf returns the id in the name of a file that Codex made, or "".
func idOf(path string) string {
	name, ok := strings.CutSuffix(filepath.Base(path), ".jsonl")
	if !ok || !strings.HasPrefix(name, "rollout-") || len(name) < idLength {
		return ""
	}
	return name[len(name)-idLength:]
}

// created returns the time that a version 7 UUID starts with, or zero.
func created(id string) time.Time {
	if len(id) != idLength || id[14] != '7' {
		return time.Time{}
	}
	ms, err := strconv.ParseInt(id[:8]+id[9:13], 16, 64)
	if err != nil {
		return time.Time{}
	}
	return time.UnixMilli(ms)
}

func dayFolder(e env.Env, day time.Time) string {
	return filepath.Join(Home(e), "sessions", filepath.FromSlash(day.UTC().Format("2006/01/02")))
}

func (*store) Locate(e env.Env, ref agent.Ref) (agent.Ref, error) {
	found := agent.Ref{ID: cmp.Or(ref.ID, idOf(ref.Path)), Path: ref.Path}
	switch exists := disk.Exists(ref.Path); {
	case exists && found.ID == "":
		m, err := readMeta(ref.Path)
		return agent.Ref{ID: m.Text("payload.id"), Path: ref.Path}, err
	case exists:
		return found, nil
	case ref.ID == "":
		return found, agent.ErrNoSession
	}
	if err := stored.CheckID(ref.ID); err != nil {
		return agent.Ref{}, err
	}

	// The folders go by Codex's local time, which may not be ours.
	at := created(ref.ID)
	for _, dir := range []string{
		dayFolder(e, at), dayFolder(e, at.AddDate(0, 0, -1)), dayFolder(e, at.AddDate(0, 0, 1)), filepath.Join(Home(e), "archived_sessions"),
	} {
		for _, name := range stored.Names(dir) {
			if idOf(name) == ref.ID {
				return agent.Ref{ID: ref.ID, Path: filepath.Join(dir, name)}, nil
			}
		}
	}
	if at.IsZero() { // An id of another kind tells no date.
		for path := range stored.Walk(filepath.Join(Home(e), "sessions"), 4) {
			if strings.HasSuffix(path, "-"+ref.ID+".jsonl") {
				return agent.Ref{ID: ref.ID, Path: path}, nil
			}
		}
	}
	return found, agent.ErrNoSession
}

func (*store) Stamp(e env.Env, ref agent.Ref) string { return disk.Stamp(ref.Path, indexPath(e)) }

func (s *store) List(e env.Env) iter.Seq2[agent.Entry, error] {
	return func(yield func(agent.Entry, error) bool) {
		all, err := readIndex(indexPath(e))
		if err != nil {
			yield(agent.Entry{}, err)
			return
		}
		s.listed.Store(all)
		for entry, err := range stored.Transcripts(filepath.Join(Home(e), "sessions"), 4, idOf) {
			entry.Stamp += stored.Hash(current(all.names[entry.Ref.ID]))
			if !yield(entry, err) {
				return
			}
		}
	}
}
