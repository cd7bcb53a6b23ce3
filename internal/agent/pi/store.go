package pi

import (
	"cmp"
	"iter"
	"path/filepath"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
	"earmark/internal/env"
)

// store reads <home>/sessions/<folder>/<time>_<id>.jsonl.
type store struct{}

// sessions returns the folder of all sessions and how deep the files lie in it.
func sessions(e env.Env) (dir string, depth int) {
	if dir = e.Get("PI_CODING_AGENT_SESSION_DIR"); dir == "" {
		settings, _ := stored.ReadJSON(filepath.Join(Home(e), "settings.json"))
		dir = settings.Text("sessionDir")
	}
	if dir == "" {
		return filepath.Join(Home(e), "sessions"), 2
	}
	return e.Expand(dir), 1
}

// idOf returns the id in the name of a file that pi made, or "".
func idOf(path string) string {
	name, ok := strings.CutSuffix(filepath.Base(path), ".jsonl")
	if _, id, _ := strings.Cut(name, "Z_"); ok {
		return id
	}
	return ""
}

func (store) Locate(e env.Env, ref agent.Ref) (agent.Ref, error) {
	if ref.Path != "" {
		ref = agent.Ref{ID: cmp.Or(ref.ID, idOf(ref.Path)), Path: ref.Path}
		if !disk.Exists(ref.Path) {
			return ref, agent.ErrNoSession
		}
		if ref.ID != "" {
			return ref, nil
		}
		f, h, err := open(ref.Path) // `pi --session FILE` takes any name.
		if err != nil {
			return ref, err
		}
		f.Close()
		return agent.Ref{ID: h.Text("id"), Path: ref.Path}, nil
	}
	if err := stored.CheckID(ref.ID); err != nil {
		return agent.Ref{}, err
	}
	for path := range stored.Walk(sessions(e)) {
		if idOf(path) == ref.ID {
			return agent.Ref{ID: ref.ID, Path: path}, nil
		}
	}
	return agent.Ref{ID: ref.ID}, agent.ErrNoSession
}

func (store) Stamp(_ env.Env, ref agent.Ref) string { return disk.Stamp(ref.Path) }

func (store) List(e env.Env) iter.Seq2[agent.Entry, error] {
	dir, depth := sessions(e)
	return stored.Transcripts(dir, depth, idOf)
}

// header is a transcript's first record.
type header struct{ jsonl.Record }

func open(path string) (*jsonl.File, header, error) {
	f, first, err := stored.Open(path, "pi", func(first jsonl.Record) bool { return first.Is("type", "session") })
	return f, header{first}, err
}

// inherited reports whether a fork copied the record: copies keep their times.
func (h header) inherited(r jsonl.Record) bool {
	return h.Text("parentSession") != "" && r.Time("timestamp").Before(h.Time("timestamp"))
}
