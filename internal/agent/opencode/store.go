package opencode

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
	"earmark/internal/env"
)

// commitLag is how long after a write to the database's log its rows may still be unseen.
const commitLag = 200 * time.Millisecond

// record is a session as any of opencode's layouts keeps it.
type record struct {
	id, dir, title   string
	provider, model  string
	created, updated time.Time
	unattended       bool
	// agentless is set, here and in a turn, where 2.x records no agent.
	agentless bool
	// turns yields the session's user messages, first to last or the other way round.
	turns func(backward bool, visit func(turn) bool) error
}

// turn is a user message. Its text is empty if the user typed none of it.
type turn struct {
	text            string
	at              time.Time
	provider, model string
	agentless       bool
}

// layout is a database, or the folder of JSON files that came before.
type layout interface {
	// find returns agent.ErrNoSession for an id that it lacks.
	find(id string) (record, error)
	// each visits the sessions that were updated since a time.
	each(since time.Time, visit func(record) bool) error
}

// store reads opencode's databases and its older storage folder.
type store struct{ idle idleConn }

// places returns the paths of the layouts that exist, the current one first.
func places(e env.Env) []string {
	home := Home(e)
	var paths []string
	switch chosen := e.Get("OPENCODE_DB"); {
	case filepath.IsAbs(chosen):
		paths = []string{chosen}
	case chosen != "":
		paths = []string{filepath.Join(home, chosen)}
	default:
		paths = []string{filepath.Join(home, "opencode.db")}
		for _, name := range slices.Sorted(slices.Values(stored.Names(home))) {
			if strings.HasPrefix(name, "opencode-") && strings.HasSuffix(name, ".db") { // Other release channels.
				paths = append(paths, filepath.Join(home, name))
			}
		}
	}
	return slices.DeleteFunc(append(paths, filepath.Join(home, "storage")), func(path string) bool { return !disk.Exists(path) })
}

// with opens the layout at path for the length of a call.
func (s *store) with(path string, use func(layout) error) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return stored.Missing(err)
	case info.IsDir():
		return use(folders(path))
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	}
	db, err := s.idle.take(path)
	if err == nil {
		defer s.idle.put(db)
		err = use(db)
	}
	if err != nil && !errors.Is(err, agent.ErrNoSession) {
		return fmt.Errorf("opencode's database %s: %w", path, err)
	}
	return err
}

func (s *store) withRecord(ref agent.Ref, use func(record) error) error {
	return s.with(ref.Path, func(l layout) error {
		r, err := l.find(ref.ID)
		if err != nil {
			return err
		}
		return use(r)
	})
}

func (s *store) Locate(e env.Env, ref agent.Ref) (agent.Ref, error) {
	if ref.ID == "" && ref.Path != "" {
		return locateByPath(ref.Path)
	}
	if err := stored.CheckID(ref.ID); err != nil {
		return agent.Ref{}, err
	}
	if disk.Exists(ref.Path) {
		return agent.Ref{ID: ref.ID, Path: ref.Path}, nil
	}
	var failure error
	for _, path := range places(e) {
		found := agent.Ref{ID: ref.ID, Path: path}
		err := s.withRecord(found, func(record) error { return nil })
		if err == nil {
			return found, nil
		} else if !errors.Is(err, agent.ErrNoSession) {
			failure = cmp.Or(failure, err)
		}
	}
	return agent.Ref{ID: ref.ID}, cmp.Or(failure, agent.ErrNoSession)
}

func (*store) Stamp(_ env.Env, ref agent.Ref) string {
	stamp := ""
	for _, path := range []string{ref.Path, ref.Path + "-wal"} {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		if info.IsDir() {
			return folders(path).stamp(ref.ID)
		}
		stamp += disk.StampOf(info)
		// A commit shows to readers a little after its last write, and leaves no trace then.
		if age := time.Since(info.ModTime()); age >= 0 && age < commitLag {
			stamp += strconv.FormatInt(age.Milliseconds(), 36)
		}
	}
	return stamp
}

func (s *store) List(e env.Env) iter.Seq2[agent.Entry, error] {
	return func(yield func(agent.Entry, error) bool) {
		// An upgrade copies the sessions and leaves the old ones behind.
		seen := map[string]bool{}
		for _, path := range places(e) {
			// They are gathered first, so that a slow caller keeps no transaction open.
			var entries []agent.Entry
			err := s.with(path, func(l layout) error {
				return l.each(time.Time{}, func(r record) bool {
					if !seen[r.id] && stored.CheckID(r.id) == nil {
						seen[r.id] = true
						stamp := strconv.FormatInt(r.updated.UnixMilli(), 36) + stored.Hash(r.title)
						entries = append(entries, agent.Entry{Ref: agent.Ref{ID: r.id, Path: path}, Updated: r.updated, Stamp: stamp})
					}
					return true
				})
			})
			if err != nil && !yield(agent.Entry{}, err) {
				return
			}
			for _, entry := range entries {
				if !yield(entry, nil) {
					return
				}
			}
		}
	}
}
