package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"earmark/internal/env"
)

// newWorktree returns a repository with the remotes origin and team/fork, and its linked worktree on the branch work.
func newWorktree(t *testing.T) (repo, worktree Checkout) {
	t.Helper()
	t.Parallel()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("no git")
	}
	home := t.TempDir()
	e := env.Env{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "GIT_CONFIG_NOSYSTEM=1"}
	repo, worktree = Checkout{filepath.Join(home, "shop"), e}, Checkout{filepath.Join(home, "tree"), e}
	do(t, Checkout{home, e}, "init -q -b main shop")
	do(t, repo, "-c user.name=t -c user.email=t@example.com commit -q --allow-empty -m first",
		"worktree add -q -b work ../tree", "remote add origin ../none", "remote add team/fork ../none")
	return repo, worktree
}

func do(t *testing.T, c Checkout, commands ...string) {
	t.Helper()
	for _, command := range commands {
		if _, err := c.run(strings.Fields(command)...); err != nil {
			t.Fatal(err)
		}
	}
}

func TestVacancy(t *testing.T) {
	t.Parallel()
	// An empty answer stands for ErrPushed.
	for ref, want := range map[string]string{
		"tags/fix":                "fix",
		"heads/Fix":               "fix-2",
		"heads/fix/try":           "fix-2",
		"remotes/origin/fix":      "fix-2",
		"remotes/team/fork/fix":   "fix-2",
		"remotes/origin/kim/work": "fix",
		"remotes/origin/work":     "",
		"remotes/team/fork/work":  "",
		"remotes/removed/work":    "",
	} {
		t.Run(ref, func(t *testing.T) {
			_, worktree := newWorktree(t)
			do(t, worktree, "update-ref refs/"+ref+" HEAD")
			got, err := worktree.Vacancy("work", "fix")
			if got != want || errors.Is(err, ErrPushed) != (want == "") {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
		})
	}
}

func TestRenameReplacesNothing(t *testing.T) {
	repo, worktree := newWorktree(t)
	worktree.Env = worktree.Env.With("GIT_DIR=" + filepath.Join(repo.Dir, "elsewhere"))
	for _, name := range []string{"main", "two words", "--force"} {
		if err := worktree.Rename("work", name); err == nil {
			t.Fatalf("took the name %q", name)
		}
	}
	if err := worktree.Rename("work", "kim/fix"); err != nil || worktree.WorktreeBranch() != "kim/fix" {
		t.Errorf("on %q: %v", worktree.WorktreeBranch(), err)
	}
}

func TestOnlyALinkedWorktreeHasABranch(t *testing.T) {
	repo, worktree := newWorktree(t)
	if got := worktree.WorktreeBranch() + "|" + repo.WorktreeBranch(); got != "work|" {
		t.Errorf("got %q", got)
	}
	do(t, worktree, "checkout -q --detach")
	if got := worktree.WorktreeBranch(); got != "" {
		t.Errorf("a detached head is on %q", got)
	}
	if got := Root(filepath.Join(worktree.Dir, "src", "cart")) + "|" + Root("tree"); got != worktree.Dir+"|" {
		t.Errorf("the roots are %q", got)
	}
}
