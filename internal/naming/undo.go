package naming

import (
	"fmt"
	"time"

	"earmark/internal/env"
	"earmark/internal/ledger"
)

// Undo has a session left alone from now on. Its labels are the host's to put back.
func Undo(l ledger.Ledger, key ledger.Key) error {
	_, err := l.Update(key, func(r *ledger.Record) error {
		r.Undone = true
		r.Note(ledger.Step{At: time.Now(), Rung: "undo", Verdict: "you asked for this session to be left alone"})
		return nil
	})
	return err
}

// UndoBranch puts a session's branch back, if it was renamed, and says what became of it.
func UndoBranch(l ledger.Ledger, e env.Env, key ledger.Key) (branch string, err error) {
	r, err := l.Session(key.Agent, key.ID)
	b := r.Branch
	if err != nil || b.To == "" || b.Kept != "" {
		return "", err
	}

	branch = fmt.Sprintf("%s is %s again", b.To, b.From)
	if err := restoreBranch(b, e); err != nil {
		branch = fmt.Sprintf("%s keeps its name: %v", b.To, err)
	} else {
		b.Done, b.Kept = false, "you undid the rename"
	}
	_, err = l.Update(key, func(r *ledger.Record) error {
		r.Branch = b
		r.Note(ledger.Step{At: time.Now(), Rung: "branch", Verdict: branch})
		return nil
	})
	return branch, err
}
