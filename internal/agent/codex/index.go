package codex

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"earmark/internal/agent/jsonl"
	"earmark/internal/disk"
	"earmark/internal/env"
)

// naming is a line of session_index.jsonl, to which Codex appends every name that a session gets.
type naming struct {
	id, name string
	at       time.Time
}

// index is the whole of that file.
type index struct {
	path, stamp string
	names       map[string][]naming
}

func indexPath(e env.Env) string { return filepath.Join(Home(e), "session_index.jsonl") }

func current(names []naming) string {
	if len(names) == 0 {
		return ""
	}
	return names[len(names)-1].name
}

func readIndex(path string) (*index, error) {
	all := &index{path: path, stamp: disk.Stamp(path), names: map[string][]naming{}}
	return all, searchIndex(path, time.Time{}, func(n naming) { all.names[n.id] = append(all.names[n.id], n) })
}

// names returns the names that a session has had, oldest first.
func (s *store) names(e env.Env, id string) ([]naming, error) {
	path := indexPath(e)
	if all := s.listed.Load(); all != nil && all.path == path && all.stamp == disk.Stamp(path) {
		return all.names[id], nil
	}
	var names []naming
	err := searchIndex(path, created(id), func(n naming) {
		if n.id == id {
			names = append(names, n)
		}
	}, id)
	return names, err
}

// searchIndex visits the lines that hold one of the words, leaving out most of those from before since.
func searchIndex(path string, since time.Time, visit func(naming), words ...string) error {
	f, err := jsonl.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer f.Close()

	// The lines are in order of time, unless the clock was set back.
	back := int64(16 << 10)
	for ; back < f.Size(); back *= 4 {
		at := f.First(f.Size()-back, f.Size()-back+1024).Time("updated_at")
		if !at.IsZero() && at.Before(since.Add(-time.Hour)) {
			break
		}
	}
	for r := range f.Forward(f.Size()-back, f.Size(), words...) {
		visit(naming{r.Text("id"), strings.TrimSpace(r.Text("thread_name")), r.Time("updated_at")})
	}
	return f.Err()
}
