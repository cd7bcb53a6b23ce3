// Package userfile rewrites files that belong to the user.
package userfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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

// Replace puts a new file in the place of path, all at once.
func Replace(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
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
