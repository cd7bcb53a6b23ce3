package run

import (
	"errors"
	"os"
	"path/filepath"

	"earmark/internal/env"
)

// Scratch is the private, empty folder in which one call runs.
type Scratch struct {
	dir string
	// err is the first failure to set the folder up. Run returns it.
	err error
}

// NewScratch makes a folder under e's temporary folder. The caller must Close it.
func NewScratch(e env.Env) *Scratch {
	dir, err := os.MkdirTemp(e.Get("TMPDIR"), "em")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	return &Scratch{dir, err}
}

// Path returns the full path of a file in the folder.
func (s *Scratch) Path(name string) string { return filepath.Join(s.dir, name) }

// Write saves a file in the folder and returns its path.
func (s *Scratch) Write(name, content string) string {
	path := s.Path(name)
	if s.err == nil {
		s.err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
	}
	return path
}

// Close removes the folder.
func (s *Scratch) Close() { _ = os.RemoveAll(s.dir) }
