package naming

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"earmark/internal/env"
	"earmark/internal/git"
	"earmark/internal/ledger"
	"earmark/internal/title"
)

const maxBranchFailures = 5

// BranchWaits says why a session cannot name a branch yet, or "" if it can.
func BranchWaits(s State) string {
	switch {
	case !s.Live:
		return "waiting: no prompt since earmark was installed"
	case !s.Final || s.Next == AskModel:
		return "waiting for the final name"
	case s.Name.Rough:
		return "kept: no readable slug can be made without a model"
	}
	return ""
}

// RenameBranch gives the branch in checkout the slug, once for a session. A
// rename that is recorded but not done is finished instead.
func (j Job) RenameBranch(r ledger.Record, checkout git.Checkout, slug string) (ledger.Record, error) {
	b := r.Branch
	if b.To == "" {
		b = ledger.Branch{Dir: checkout.Dir, From: checkout.WorktreeBranch(), Slug: slug, Failures: b.Failures}
	}
	checkout.Dir = b.Dir
	var failed error
	switch current := checkout.WorktreeBranch(); {
	case b.To != "" && current == b.To:
		b.Done = true
	case current != b.From:
		b.Kept = "the worktree is on another branch now"
	default:
		// git also fails for a moment, while another program holds one of its locks.
		if failed = j.moveBranch(r, checkout, &b); failed != nil {
			if b.Failures++; b.Failures == maxBranchFailures || errors.Is(failed, git.ErrPushed) {
				b.Kept = failed.Error()
			}
		}
	}
	return j.Ledger.Update(r.Key(), func(r *ledger.Record) error {
		verdict := fmt.Sprintf("renamed %s to %s", b.From, b.To)
		if b.Kept != "" {
			verdict = fmt.Sprintf("kept %s: %s", b.From, b.Kept)
		} else if failed != nil {
			verdict = fmt.Sprintf("will try again to rename %s: %v", b.From, failed)
		}
		r.Branch = b
		r.Note(ledger.Step{At: time.Now(), Rung: "branch", Verdict: verdict})
		return nil
	})
}

func (j Job) moveBranch(r ledger.Record, checkout git.Checkout, b *ledger.Branch) (err error) {
	if b.To, err = checkout.Vacancy(b.From, branchName(j.Settings.BranchPrefix, b.Slug, r.Ticket)); err != nil {
		return err
	}
	if _, err = j.Ledger.Update(r.Key(), func(r *ledger.Record) error { r.Branch = *b; return nil }); err != nil {
		return err
	}
	err = checkout.Rename(b.From, b.To)
	b.Done = err == nil
	return err
}

// branchName applies the branch-prefix setting: a plain prefix, or a template.
func branchName(prefix, slug, ticket string) string {
	if !strings.Contains(prefix, "{slug}") {
		prefix = strings.TrimRight(prefix, "/") + "/{slug}"
	}
	if ticket == "" {
		// With no ticket, its separator goes too.
		for _, part := range []string{"-{ticket}/", "_{ticket}/"} {
			prefix = strings.ReplaceAll(prefix, part, "/")
		}
		for _, part := range []string{"{ticket}-", "{ticket}_", "{ticket}/", "-{ticket}", "_{ticket}", "/{ticket}"} {
			prefix = strings.ReplaceAll(prefix, part, "")
		}
	} else if strings.Contains(prefix, "{ticket}") {
		if rest := strings.Trim(strings.Replace("-"+slug+"-", "-"+title.Slug(ticket)+"-", "-", 1), "-"); rest != "" {
			slug = rest
		}
	}
	return strings.TrimLeft(strings.NewReplacer("{slug}", slug, "{ticket}", ticket).Replace(prefix), "/")
}

// restoreBranch takes back a rename, unless the branch has been changed or pushed since.
func restoreBranch(b ledger.Branch, e env.Env) error {
	checkout := git.Checkout{Dir: b.Dir, Env: e}
	switch checkout.WorktreeBranch() {
	case b.From:
		return nil
	case b.To:
	default:
		return errors.New("the worktree is gone, or on another branch now")
	}
	if _, err := checkout.Vacancy(b.To, b.From); err != nil {
		return err
	}
	return checkout.Rename(b.To, b.From)
}
