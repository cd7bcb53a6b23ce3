// Package stored holds what the agents' stores have in common.
package stored

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/disk"
)

// SearchLimit is how far from the end of a transcript a first Read looks for titles.
const SearchLimit = 64 << 20

// TitlePatience is how long after the first prompt an unmarked title can still be the agent's own.
const TitlePatience = 2 * time.Minute

// CheckID refuses an id that could be anything but part of a file name.
func CheckID(id string) error {
	odd := func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune("-_.", r)
	}
	if id == "" {
		return agent.ErrNoSession
	}
	if len(id) > 128 || id[0] == '.' || id[0] == '-' || strings.ContainsFunc(id, odd) {
		return fmt.Errorf("%.60q is not a session id", id)
	}
	return nil
}

// Modified returns when a file was last written, or zero.
func Modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Names lists a folder. One that cannot be read is empty.
func Names(dir string) []string {
	names, _ := readNames(dir)
	return names
}

func readNames(dir string) ([]string, error) {
	f, err := os.Open(dir + string(filepath.Separator) + ".") // The dot keeps a pipe from blocking.
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return f.Readdirnames(-1)
}

// Below returns the first path that exists of the form dir/*/name, or "".
func Below(dir, name string) string {
	for _, folder := range Names(dir) {
		if path := filepath.Join(dir, folder, name); disk.Exists(path) {
			return path
		}
	}
	return ""
}

// Walk yields the paths that lie exactly depth levels under dir. A folder that
// is closed to the user yields an error; a missing one yields nothing.
func Walk(dir string, depth int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) { walk(dir, depth, yield) }
}

func walk(path string, depth int, yield func(string, error) bool) bool {
	if depth == 0 {
		return yield(path, nil)
	}
	names, err := readNames(path)
	if errors.Is(err, fs.ErrPermission) {
		return yield("", err)
	}
	for _, name := range names {
		if !walk(path+string(filepath.Separator)+name, depth-1, yield) {
			return false
		}
	}
	return true
}

// Transcripts lists the .jsonl files that lie depth levels under dir. Files for which id returns "" are left out.
func Transcripts(dir string, depth int, id func(path string) string) iter.Seq2[agent.Entry, error] {
	return func(yield func(agent.Entry, error) bool) {
		for path, err := range Walk(filepath.Clean(dir), depth) {
			var entry agent.Entry
			if err == nil {
				if entry.Ref = (agent.Ref{ID: id(path), Path: path}); !strings.HasSuffix(path, ".jsonl") || CheckID(entry.Ref.ID) != nil {
					continue
				}
				info, statErr := os.Stat(path)
				if statErr != nil {
					continue
				}
				entry.Updated, entry.Stamp = info.ModTime(), disk.StampOf(info)
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// Open opens an agent's transcript and returns its first record, which must
// pass the agent's test. A file with no whole record yet is no session.
func Open(path, agentName string, opens func(first jsonl.Record) bool) (*jsonl.File, jsonl.Record, error) {
	f, err := jsonl.Open(path)
	if err != nil {
		return nil, jsonl.Record{}, Missing(err)
	}
	first := f.First(0, 256)
	switch {
	case f.Err() != nil:
		err = f.Err()
	case !first.Exists() && f.Complete() == 0:
		err = fmt.Errorf("%s is empty or cut off in its first line: %w", path, agent.ErrNoSession)
	case !opens(first):
		err = fmt.Errorf("%s is not a %s transcript", path, agentName)
	default:
		return f, first, nil
	}
	f.Close()
	return nil, first, err
}

// ReadJSON reads a file that holds one JSON value.
func ReadJSON(path string) (jsonl.Record, error) {
	f, _, err := jsonl.OpenRegular(path)
	if err != nil {
		return jsonl.Record{}, Missing(err)
	}
	defer func() { _ = f.Close() }()
	r, err := jsonl.Document(f)
	if err == nil && !r.Exists() {
		err = fmt.Errorf("%s is cut off or is not JSON", path)
	}
	return r, err
}

// Missing adds agent.ErrNoSession to the error of a file that is not there.
func Missing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: %w", agent.ErrNoSession, err)
	}
	return err
}
