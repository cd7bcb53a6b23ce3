package route

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/disk"
	"earmark/internal/git"
)

// ErrNoFolder is the reason for making no call when the project's settings cannot be looked for.
var ErrNoFolder = errors.New("the session's folder is unknown, so its project settings are too")

// ProjectFiles lists the files of the given names in dir, in the folders above
// it, and in the main checkout of a linked worktree. It leaves out those inside
// the user's own settings folders, which a naming call reads too.
func ProjectFiles(dir string, userDirs []string, names ...string) (found []string) {
	for _, folder := range projectFolders(dir) {
		for _, name := range names {
			path := filepath.Join(folder, name)
			if disk.Exists(path) && !slices.ContainsFunc(userDirs, func(own string) bool { return disk.Same(own, filepath.Dir(path)) }) {
				found = append(found, path)
			}
		}
	}
	return found
}

// UserDirs returns the folder of an agent's settings, and the usual one in the home folder.
// When a variable has moved them, the usual one is a project's only for a session in the home folder.
func UserDirs(s agent.Setup, current, usual string) []string {
	if disk.Same(s.Session.Dir, s.Env.Home()) {
		return []string{current}
	}
	return []string{current, filepath.Join(s.Env.Home(), usual)}
}

// CheckProject returns Unsure for the first of ProjectFiles that moves the endpoint, or cannot be read.
func CheckProject(dir string, userDirs []string, moves func(Settings) bool, names ...string) error {
	if dir == "" {
		return ErrNoFolder
	}
	for _, path := range ProjectFiles(dir, userDirs, names...) {
		if settings, err := Read(path); err != nil || moves(settings) {
			return Unsure(path)
		}
	}
	return nil
}

func projectFolders(dir string) []string {
	var above, checkouts []string
	for ; !slices.Contains(above, dir); dir = filepath.Dir(dir) {
		above = append(above, dir)
		if main, _, linked := strings.Cut(filepath.ToSlash(git.LinkedDir(dir)), "/.git/worktrees/"); linked {
			checkouts = append(checkouts, main)
		}
	}
	return append(above, checkouts...)
}
