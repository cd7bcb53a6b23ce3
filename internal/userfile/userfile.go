// Package userfile rewrites files that belong to the user.
package userfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"earmark/internal/disk"
)

// Write replaces a file's content all at once, or not at all. A symlink stays a
// symlink and a file keeps its mode; a new file, and its folders, are private.
func Write(path string, data []byte) error {
	path, err := target(path)
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o600)
	if info, err := os.Stat(path); err == nil {
		// A rename would get round the protection that the user chose.
		if mode = info.Mode().Perm(); mode&0o200 == 0 {
			return errors.New("the file is read-only")
		}
	}
	return Replace(path, data, mode)
}

// Replace puts a new file in the place of path, all at once, and waits for the disk.
func Replace(path string, data []byte, mode fs.FileMode) error {
	return disk.Replace(path, data, func(f *os.File) error { return errors.Join(f.Chmod(mode), f.Sync()) })
}

// target follows symlinks, to a file that need not exist yet.
func target(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	link, _ := os.Readlink(path)
	switch {
	case link == "":
		return path, nil
	case filepath.IsAbs(link):
		return target(link)
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	return target(filepath.Join(dir, link))
}
