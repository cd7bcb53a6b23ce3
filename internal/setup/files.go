package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// readFile returns "" for a file that does not exist.
func readFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	return string(data), unlessMissing(err)
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// exists is true of a broken symlink too.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func sameContent(a, b string) bool {
	x, errA := readFile(a)
	y, errB := readFile(b)
	return errA == nil && errB == nil && x == y
}

// readLink returns "" for anything but a symlink.
func readLink(path string) string {
	target, _ := os.Readlink(path)
	return target
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
