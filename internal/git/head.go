// Package git renames the branch of a worktree, locally and never over another.
package git

import (
	"os"
	"path/filepath"
	"strings"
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

// WorktreeBranch returns the branch of a linked worktree, and "" for any other
// folder or a detached head. It is asked at every event, so where it can it
// reads two small files instead of starting git.
func (c Checkout) WorktreeBranch() string {
	link, _ := os.ReadFile(filepath.Join(c.Dir, ".git"))
	gitDir, linked := strings.CutPrefix(strings.TrimSpace(string(link)), "gitdir: ")
	if !linked {
		return ""
	}
	if !filepath.IsAbs(gitDir) {
		gitDir = filepath.Join(c.Dir, gitDir)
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
