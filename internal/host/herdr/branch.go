package herdr

import (
	"cmp"
	"slices"
	"strings"

	"earmark/internal/git"
	"earmark/internal/host/herdr/api"
	"earmark/internal/host/mux"
	"earmark/internal/naming"
)

// generated reports whether herdr made up a branch's name. People use the
// prefix too, so only the whole pattern counts.
func generated(branch string) bool {
	adjectives := []string{"brave", "calm", "clear", "green", "lucky", "quiet", "rapid", "silver"}
	nouns := []string{"river", "cloud", "field", "forest", "harbor", "meadow", "stone", "valley"}
	name, ok := strings.CutPrefix(branch, "worktree/")
	words := strings.Split(name, "-")
	return ok && len(words) == 3 && slices.Contains(adjectives, words[0]) && slices.Contains(nouns, words[1]) &&
		len(words[2]) == 4 && strings.Trim(words[2], "0123456789abcdef") == ""
}

// checkout returns the working tree that a pane is in. The foreground's folder
// can be a helper's, so it gives way where the shell and the session agree.
func (v *view) checkout(pane *api.Pane, sessionDir string) git.Checkout {
	if root := git.Root(pane.Cwd); root != "" && root == git.Root(sessionDir) {
		return git.Checkout{Dir: root, Env: v.env}
	}
	return git.Checkout{Dir: git.Root(cmp.Or(pane.ForegroundCwd, pane.Cwd)), Env: v.env}
}

// branchRule says why a pane's branch is not ours to rename, or "" if it is.
func (v *view) branchRule(pane *api.Pane, sessionDir string) string {
	if !v.workspaces[pane.WorkspaceID].Worktree.Linked {
		return "skipped: not in a linked worktree"
	}
	checkout := v.checkout(pane, sessionDir)
	if checkout.Dir == "" || !generated(checkout.WorktreeBranch()) {
		return "skipped: not a branch that herdr generated"
	}
	return ""
}

// nameBranch renames the tenant's branch when its time has come.
func (v *view) nameBranch(t *mux.Tenant) (renamed bool, err error) {
	pane, b := v.panes[t.ID], t.State.Branch
	if unfinished := b.To != ""; !b.Done && b.Kept == "" {
		reason := "skipped: rename-branch is off"
		if t.Job.Settings.RenameBranch {
			reason = cmp.Or(v.branchRule(pane, t.State.Seen.Dir), naming.BranchWaits(t.State))
		}
		if reason != "" && !unfinished {
			t.Surfaces[branch] = reason
			return false, nil
		}
		record, err := t.Job.RenameBranch(t.State.Record, v.checkout(pane, t.State.Seen.Dir), t.Name.Slug)
		if err != nil {
			return false, err
		}
		b, renamed = record.Branch, record.Branch.Done
	}
	if t.Surfaces[branch] = mux.Written; !b.Done {
		t.Surfaces[branch] = "kept: " + cmp.Or(b.Kept, "git failed, and is tried again at the next event")
	}
	return renamed, nil
}
