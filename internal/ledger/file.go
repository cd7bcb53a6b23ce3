package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Version is the format of every file that the ledger writes.
const Version = 1

// ErrNewer means that a later earmark wrote a file. It is left as it is.
var ErrNewer = errors.New("written by a newer earmark")

type envelope[T any] struct {
	Version int `json:"version"`
	Data    T   `json:"data"`
}

// load reads a file. A missing or damaged one reads as empty: without a record
// every label counts as the user's, so forgetting is the safe side.
func load[T any](l Ledger, path string) (T, error) {
	var file, none envelope[T]
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return none.Data, nil
	}
	if err != nil {
		return none.Data, err
	}
	err = json.Unmarshal(data, &file)
	if file.Version > Version {
		return none.Data, fmt.Errorf("%s: %w", path, ErrNewer)
	}
	if err != nil {
		l.Log("%s is damaged, and starts afresh: %v", path, err)
		_ = os.Remove(path)
		return none.Data, nil
	}
	return file.Data, nil
}

// save replaces a file in one step. It does not wait for the disk, which would
// cost more than the whole naming: load copes with what a power cut leaves.
func save[T any](path, temp string, value T) error {
	data, err := json.Marshal(envelope[T]{Version, value})
	if err != nil {
		return err
	}
	if err = inFolder(temp, func() error { return os.WriteFile(temp, data, 0o600) }); err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

func touch(path string) error {
	return inFolder(path, func() error { return os.WriteFile(path, nil, 0o600) })
}

// inFolder runs create, and again after making path's folder if that was missing.
func inFolder(path string, create func() error) error {
	err := create()
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return create()
}

// prune keeps the most recently changed entries of a folder, and its lock.
func prune(dir string, keep int) {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockName })
	if len(entries) <= keep {
		return
	}
	changed := make(map[string]time.Time, len(entries))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			changed[entry.Name()] = info.ModTime()
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return changed[b.Name()].Compare(changed[a.Name()]) })
	for _, entry := range entries[keep:] {
		_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
	}
}
