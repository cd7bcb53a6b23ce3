package herdr_test

import (
	"testing"

	"earmark/e2e/rig"
)

func TestGeneratedBranchIsRenamedOnce(t *testing.T) {
	s := prepare(t, rig.Claude)
	s.set("branch-prefix", "me")
	s.enter(s.Herdr())
	pane, other := s.h.NewWorktree(""), s.h.NewWorktree("")
	generated, slug := pane.Branch(), oauth.final().Slug
	tuis := s.startAll(rig.Claude, pane, other)
	in := tuis[0]

	release := s.begin(in, oauth)
	s.stays("the branch before the final name", generated, pane.Branch)
	release()
	s.finish(in, oauth)
	s.EventuallyEqual("the branch", "me/"+slug, pane.Branch)
	s.EventuallyEqual("the workspace", slug, func() string { return pane.Workspace().Label })
	s.EventuallyEqual("the sidebar's second row", oauth.title, func() string { return pane.Info().DisplayAgent })

	in.Prompt("/clear")
	s.work(in, invoices)
	s.stays("the branch in a second session", "me/"+slug, pane.Branch)
	s.wantCalls(0)

	t.Log("a slug that cannot be made offline costs one call")
	s.work(tuis[1], chinese)
	s.EventuallyEqual("the branch", "me/"+chinese.slug, other.Branch)
	s.shows(other, chinese.final())
	s.wantCalls(1)
}

func TestOtherBranchesAreKept(t *testing.T) {
	s := open(t, rig.Claude)
	pushed, named, clashing := s.h.NewWorktree(""), s.h.NewWorktree("worktree/my-idea"), s.h.NewWorktree("")
	generated, taken := pushed.Branch(), flaky.final().Slug
	s.Run("git", "init", "-q", "--bare", s.Path("origin.git"))
	s.Run("git", "remote", "add", "origin", s.Path("origin.git"))
	s.Run("git", "push", "-q", "origin", generated)
	s.Run("git", "commit", "-q", "--allow-empty", "-m", "More")
	s.Run("git", "branch", taken)

	for i, in := range s.startAll(rig.Claude, pushed, named, clashing) {
		s.work(in, []task{oauth, invoices, flaky}[i])
	}
	s.EventuallyEqual("the branch whose slug was in use", taken+"-2", clashing.Branch)
	s.stays("the pushed branch", generated, pushed.Branch)
	s.stays("the branch that the user named", "worktree/my-idea", named.Branch)
	if s.Run("git", "rev-parse", taken) != s.Run("git", "rev-parse", "main") {
		t.Errorf("%s was replaced", taken)
	}
	if got := s.Run("git", "-C", s.Path("origin.git"), "branch", "--format=%(refname:short)"); got != generated {
		t.Errorf("the remote has the branches %q", got)
	}
}
