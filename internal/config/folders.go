package config

import (
	"os"
	"path/filepath"
	"slices"

	"earmark/internal/disk"
	"earmark/internal/git"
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
	if repository := git.LinkedDir(git.Root(places[1])); repository != "" {
		places = append(places, repository, resolve(repository))
	}
	return slices.ContainsFunc(folders, func(folder string) bool {
		resolved := resolve(folder)
		return slices.ContainsFunc(places, func(place string) bool {
			return disk.Within(folder, place) || disk.Within(resolved, place)
		})
	})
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
