package config

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// covers reports whether dir belongs to one of the folders, by its own path or
// through a symlink or a linked worktree. An unknown dir might, so it counts.
func covers(folders []string, dir string) bool {
	if len(folders) == 0 {
		return false
	}
	if !filepath.IsAbs(dir) {
		return true
	}
	places := []string{dir, resolve(dir)}
	if repository := linkedRepository(places[1]); repository != "" {
		places = append(places, repository, resolve(repository))
	}
	return slices.ContainsFunc(folders, func(folder string) bool {
		resolved := resolve(folder)
		return slices.ContainsFunc(places, func(place string) bool {
			return within(folder, place) || within(resolved, place)
		})
	})
}

func within(folder, path string) bool {
	if runtime.GOOS == "darwin" {
		folder, path = strings.ToLower(folder), strings.ToLower(path)
	}
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}

// resolve follows the symlinks in as much of path as exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// lineage returns dir and its parents up to the root of its repository, or of
// the file system, outermost first.
func lineage(dir string) []string {
	dirs := []string{filepath.Clean(dir)}
	for {
		parent := filepath.Dir(dirs[0])
		if _, err := os.Lstat(filepath.Join(dirs[0], ".git")); err == nil || parent == dirs[0] {
			return dirs
		}
		dirs = slices.Insert(dirs, 0, parent)
	}
}

// linkedRepository returns the git folder of the worktree that holds dir, or "".
func linkedRepository(dir string) string {
	root := lineage(dir)[0]
	text, _ := readText(filepath.Join(root, ".git"))
	path, found := strings.CutPrefix(strings.TrimSpace(text), "gitdir: ")
	switch {
	case !found:
		return ""
	case filepath.IsAbs(path):
		return path
	}
	return filepath.Join(root, path)
}
