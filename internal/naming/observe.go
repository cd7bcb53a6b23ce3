package naming

import (
	"time"

	"earmark/internal/agent"
	"earmark/internal/ledger"
	"earmark/internal/title"
)

const (
	// installSlack lets the prompt that caused the very first job count as after the install.
	installSlack = time.Second
	// recentTurns is how many of the latest prompts show whether the topic has changed.
	recentTurns = 12
)

// observe reads what is new in the store into the record.
func (j Job) observe(r *ledger.Record, stamp string, now time.Time) error {
	if stamp == r.Seen.Stamp && stamp != "" {
		return nil
	}
	session, err := j.Agent.Store.Read(j.Env, r.Ref, r.Seen.Memo)
	if err != nil {
		return err
	}
	// Asked for a live session too, as the first asking is what dates the install.
	installed, err := j.Ledger.Installed()
	if err != nil {
		return err
	}
	if err := j.absorb(r, session, installed.Add(-installSlack), now); err != nil {
		return err
	}
	r.Seen.At, r.Seen.Stamp, r.Seen.Memo = now, stamp, session.Memo
	return nil
}

// absorb takes a session's titles, and as many of its prompts as the record still has use for.
func (j Job) absorb(r *ledger.Record, session agent.Session, installed, now time.Time) error {
	l := j.ladder()
	l.see(r, session, now)
	if r.Seen.Unattended || r.Undone {
		return nil
	}

	// Whether the agent titles the first prompt can change until the name is final.
	wantFirst := r.Prompt == "" || r.Turn == 0 || !r.Final && !r.Climb.Asked && !r.Climb.Held
	// At first sight an old session is named without reading all of it.
	wantLive := r.Seen.Stamp != "" && (!r.Final || j.NeedSlug)
	wantRecent := l.follows(r)
	satisfied := func() bool { return !wantFirst && !wantRecent && (r.Live || !wantLive) }
	if satisfied() {
		return nil
	}

	var recent []string
	turn := 0
	for prompt, err := range j.Agent.Store.Prompts(j.Env, r.Ref) {
		if err != nil {
			return err
		}
		if turn++; prompt.Inherited {
			continue
		}
		r.Live = r.Live || prompt.At.After(installed)
		switch {
		case wantFirst && title.Trivial(prompt.Text):
			if r.Prompt == "" {
				r.Note(ledger.Step{At: now, Rung: "prompt", Verdict: "no task in the prompts so far; waiting for one"})
			}
		case wantFirst:
			wantFirst = false
			l.confirm(r, prompt.Text, now)
			l.offer(r, prompt.Text, prompt.Titled, now)
			r.Turn = turn
			l.judge(&r.Climb, prompt, session.Native)
		case wantRecent && turn > r.Turn:
			recent = append(recent[max(0, len(recent)+1-recentTurns):], prompt.Text)
		}
		if satisfied() {
			return nil
		}
	}
	l.follow(r, recent, turn, now)
	return nil
}
