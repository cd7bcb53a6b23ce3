// Package cache keeps small facts for a while, for all earmark processes.
// It is best effort: a fact that cannot be saved is found out again.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"earmark/internal/disk"
)

// Dir is a folder with one file for each fact, named by the hash of its key
// and dated at its expiry. The empty Dir keeps nothing.
type Dir string

const suffix = ".json"

func (d Dir) path(key string) string {
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(string(d), hex.EncodeToString(sum[:12])+suffix)
}

// Get reads the fact under key into value, and reports whether there is one.
func (d Dir) Get(key string, value any) bool {
	if d == "" {
		return false
	}
	path := d.path(key)
	if info, err := os.Stat(path); err != nil || info.ModTime().Before(time.Now()) {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(data, value) == nil
}

// Put keeps value under key for the given time.
func (d Dir) Put(key string, value any, life time.Duration) {
	data, err := json.Marshal(value)
	if d == "" || err != nil {
		return
	}
	d.prune()
	_ = disk.Replace(d.path(key), data, func(f *os.File) error { return os.Chtimes(f.Name(), time.Time{}, time.Now().Add(life)) })
}

// Forget drops the fact under key.
func (d Dir) Forget(key string) {
	if d != "" {
		_ = os.Remove(d.path(key))
	}
}

func (d Dir) prune() {
	entries, _ := os.ReadDir(string(d))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && filepath.Ext(entry.Name()) == suffix && info.ModTime().Before(time.Now()) {
			_ = os.Remove(filepath.Join(string(d), entry.Name()))
		}
	}
}

// Through returns the fact under key, or else finds it out and keeps it.
func Through[T any](d Dir, key string, life time.Duration, find func() (T, error)) (T, error) {
	var value T
	if d.Get(key, &value) {
		return value, nil
	}
	value, err := find()
	if err == nil {
		d.Put(key, value, life)
	}
	return value, err
}
