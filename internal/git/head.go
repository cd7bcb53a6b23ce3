// Package git renames the branch of a worktree, locally and never over another.
package git

import (
	"os"
	"path/filepath"
	"strings"

	"earmark/internal/disk"
)

// Root returns the top of the checkout that holds dir, or "".
func Root(dir string) string {
	for ; filepath.IsAbs(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return ""
}

// LinkedDir returns the git folder that a linked worktree's top points to, and "" for any other folder.
func LinkedDir(top string) string {
	link, _ := os.ReadFile(filepath.Join(top, ".git"))
	if dir, linked := strings.CutPrefix(strings.TrimSpace(string(link)), "gitdir: "); linked && top != "" {
		return disk.Resolve(top, dir)
	}
	return ""
}

// WorktreeBranch returns the branch of a linked worktree, and "" for any other
// folder or a detached head. It is asked at every event, so where it can it
// reads two small files instead of starting git.
func (c Checkout) WorktreeBranch() string {
	gitDir := LinkedDir(c.Dir)
	if gitDir == "" {
		return ""
	}
	data, _ := os.ReadFile(filepath.Join(gitDir, "HEAD"))
	head := strings.TrimPrefix(strings.TrimSpace(string(data)), "ref: ")
	if head == headsPrefix+".invalid" { // the refs are in a reftable
		head, _ = c.run("symbolic-ref", "--quiet", "HEAD")
	}
	if branch, ok := strings.CutPrefix(head, headsPrefix); ok {
		return branch
	}
	return ""
}
