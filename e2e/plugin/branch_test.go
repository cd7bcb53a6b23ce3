package plugin

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

const (
	generated = "worktree/calm-river-0a1b"
	oauthSlug = "fix-oauth-login-redirect"
)

func TestBranch(t *testing.T) {
	remote := func(w *world) {
		w.Run("git", "init", "-q", "--bare", w.Path("remote.git"))
		w.Run("git", "remote", "add", "origin", w.Path("remote.git"))
	}
	for name, c := range map[string]struct {
		from, want string
		arrange    func(*world)
	}{
		"generated":  {generated, oauthSlug, func(*world) {}},
		"hand-named": {"worktree/calm-river-idea", "worktree/calm-river-idea", func(*world) {}},
		"prefix":     {generated, "kim/" + oauthSlug, func(w *world) { w.Setenv("HERDR_NAMING_BRANCH_PREFIX", "kim") }},
		"off":        {generated, generated, func(w *world) { w.Setenv("EARMARK_RENAME_BRANCH", "false") }},
		"slug in use": {generated, oauthSlug + "-3", func(w *world) {
			w.Run("git", "branch", oauthSlug)
			w.Run("git", "branch", oauthSlug+"-2/try")
		}},
		"prefix is a branch": {generated, generated, func(w *world) { w.Setenv("EARMARK_BRANCH_PREFIX", "main") }},
		"pushed":             {generated, generated, func(w *world) { remote(w); w.Run("git", "push", "-q", "origin", generated) }},
		"pushed, and deleted there": {generated, generated, func(w *world) {
			remote(w)
			w.Run("git", "push", "-q", "-u", "origin", generated)
			w.Run("git", "push", "-q", "origin", ":"+generated)
		}},
		"tracking main": {generated, oauthSlug, func(w *world) {
			remote(w)
			w.Run("git", "push", "-q", "origin", "main")
			w.Run("git", "branch", "-u", "origin/main", generated)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			pane := w.worktree(c.from)
			folder := w.workspace(pane)
			c.arrange(w)
			w.named(pane, oauth, oauthTitle)
			w.equal("the branch", w.branch(pane), c.want)
			w.has("the tab", w.tab(pane), "OAuth")
			if c.want == c.from {
				w.equal("the workspace", w.workspace(pane), folder)
				return
			}
			w.equal("the workspace", w.workspace(pane), oauthSlug)
			w.named(pane, importer, "Speed up CSV importer")
			w.equal("the branch and the workspace after another session", w.branch(pane)+" "+w.workspace(pane), c.want+" "+oauthSlug)
		})
	}
}

func TestBranchWaits(t *testing.T) {
	w := newWorld(t)
	pane := w.worktree(generated)
	s := w.start(pane)
	s.PromptAt(oauth, time.Now().Add(-time.Hour))
	s.Title(oauthTitle)
	w.settle()
	w.equal("the name and the branch of a session from before the install", w.task(pane)+" "+w.branch(pane), oauthTitle+" "+generated)
	s.Prompt("go on")
	w.settle()
	w.equal("the branch", w.branch(pane), oauthSlug)

	pane = w.worktree("worktree/brave-stone-ffff")
	w.named(pane, "検索を速くして 🚀", "検索の高速化")
	w.settle()
	w.equal("the name and the branch with no model", w.task(pane)+" "+w.branch(pane), "検索の高速化 worktree/brave-stone-ffff")
}

func TestPaneThatReportsAHelpersFolder(t *testing.T) {
	w := newWorld(t)
	pane, other := w.worktree(generated), w.worktree("worktree/brave-stone-ffff")
	w.herdr.SetForegroundCwd(pane.ID, other.Cwd)
	w.named(pane, oauth, oauthTitle)
	w.equal("the branches", w.branch(pane)+" "+w.branch(other), oauthSlug+" worktree/brave-stone-ffff")
}

func TestBranchPushedBeforeItsNameCame(t *testing.T) {
	w := newWorld(t)
	pane := w.worktree(generated)
	s := w.start(pane)
	s.Prompt(oauth)
	w.working(pane)
	w.Run("git", "update-ref", "refs/remotes/origin/"+generated, generated)
	s.Title(oauthTitle)
	w.settle()
	w.equal("the task and the branch", w.task(pane)+" "+w.branch(pane), oauthTitle+" "+generated)
}

func TestBranchIsRenamedOnceGitCan(t *testing.T) {
	w := newWorld(t)
	pane := w.worktree(generated)
	lock := filepath.Join(w.Project, ".git", "refs", "heads", generated+".lock")
	w.Write(lock, "")
	w.named(pane, oauth, oauthTitle)
	w.equal("the branch", w.branch(pane), generated)
	if err := os.Remove(lock); err != nil {
		t.Fatal(err)
	}
	w.settle()
	w.equal("the branch", w.branch(pane), oauthSlug)
}
