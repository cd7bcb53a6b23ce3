package opencode

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
)

// folders is the storage folder of the releases before SQLite: session/<project>/<id>.json,
// message/<id>/<message>.json and part/<message>/<part>.json. The names sort by time.
type folders string

// locateByPath takes a session's file or its folder of messages.
func locateByPath(path string) (agent.Ref, error) {
	id, parent := strings.TrimSuffix(filepath.Base(path), ".json"), filepath.Dir(path)
	switch {
	case !disk.Exists(path):
		return agent.Ref{}, agent.ErrNoSession
	case filepath.Base(parent) == "message":
		return agent.Ref{ID: id, Path: filepath.Dir(parent)}, nil
	case filepath.Base(filepath.Dir(parent)) == "session":
		return agent.Ref{ID: id, Path: filepath.Dir(filepath.Dir(parent))}, nil
	}
	return agent.Ref{}, fmt.Errorf("%s is not one opencode session: give the session's id, and a database in OPENCODE_DB", path)
}

func (f folders) path(parts ...string) string {
	return filepath.Join(string(f), filepath.Join(parts...))
}

// files returns the names, less ".json", of the files in a folder.
func (f folders) files(parts ...string) []string {
	var names []string
	for _, name := range stored.Names(f.path(parts...)) {
		if name, ok := strings.CutSuffix(name, ".json"); ok && stored.CheckID(name) == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (f folders) stamp(id string) string {
	paths := []string{stored.Below(f.path("session"), id+".json"), f.path("message", id)}
	if messages := f.files("message", id); len(messages) > 0 { // A message's parts are written after it.
		last := messages[len(messages)-1]
		for _, part := range f.files("part", last) {
			paths = append(paths, f.path("part", last, part+".json"))
		}
	}
	return stored.Hash(disk.Stamp(paths...))
}

func (f folders) find(id string) (record, error) {
	if err := stored.CheckID(id); err != nil {
		return record{}, err
	}
	info, err := stored.ReadJSON(stored.Below(f.path("session"), id+".json"))
	if errors.Is(err, agent.ErrNoSession) && disk.Exists(f.path("message", id)) {
		err = nil
	}
	return f.record(id, info), err
}

func (f folders) each(since time.Time, visit func(record) bool) error {
	for path, err := range stored.Walk(f.path("session"), 2) {
		if err != nil {
			return err
		}
		id, ok := strings.CutSuffix(filepath.Base(path), ".json")
		if !ok || stored.Modified(path).Before(since) {
			continue
		}
		if info, err := stored.ReadJSON(path); err == nil && !visit(f.record(id, info)) {
			break
		}
	}
	return nil
}

func (f folders) record(id string, info jsonl.Record) record {
	return record{
		id: id, dir: info.Text("directory"), title: info.Text("title"),
		created: info.Time("time.created"), updated: info.Time("time.updated"),
		unattended: info.Text("parentID") != "" || asksNothing(jsonl.Record{Result: info.Get("permission")}),
		turns:      func(backward bool, visit func(turn) bool) error { return f.turns(id, backward, visit) },
	}
}

// turns passes over files that cannot be read: opencode may be writing them.
func (f folders) turns(id string, backward bool, visit func(turn) bool) error {
	messages := f.files("message", id)
	if backward {
		slices.Reverse(messages)
	}
	for _, name := range messages {
		message, _ := stored.ReadJSON(f.path("message", id, name+".json"))
		if !message.Is("role", "user") {
			continue
		}
		t := newTurn(message)
		for _, partName := range f.files("part", name) {
			part, _ := stored.ReadJSON(f.path("part", name, partName+".json"))
			t.add(part)
		}
		if !visit(t) {
			break
		}
	}
	return nil
}
