package naming

import (
	"errors"
	"strings"
	"time"

	"earmark/internal/ledger"
	"earmark/internal/redact"
	"earmark/internal/title"
)

// Source is what the user wants a session named after: their own Text, the
// whole Conversation, or else the first prompt.
type Source struct {
	Text         string
	Conversation bool
}

// Reasons why a session cannot be named again.
var (
	ErrNoTask  = errors.New("this session has no prompt with a task in it yet")
	ErrClaimed = errors.New("earmark's extension names this session: use /retitle or /summarize inside it")
)

// digestPrompts is the most prompts that stand for a whole conversation.
const digestPrompts = 16

// Retitle names the session again, whatever its name and with automatic naming
// off too. The present name stays on show until the new one is final.
func (j Job) Retitle(source Source) (State, error) {
	state, err := j.advance(func(r *ledger.Record, now time.Time) error {
		r.Undone, r.Live = false, true
		if source.Text != "" {
			return j.ladder().takeText(r, source.Text, now)
		}
		if j.Agent.Store == nil {
			return errors.New("earmark cannot read this session's prompts, so give the name yourself: earmark retitle TEXT")
		}
		if r.Seen.Claimed {
			return ErrClaimed
		}
		return j.restart(r, source.Conversation, now)
	})
	if err == nil && state.Name.Title == "" {
		err = ErrNoTask
	}
	return state, err
}

func (l ladder) takeText(r *ledger.Record, text string, now time.Time) error {
	name := title.Manual(redact.Excerpt(text, maxTitle), l.Names())
	if name.Title == "" {
		return errors.New("the name is blank")
	}
	r.Climb = ledger.Climb{Began: now, Asked: true}
	settle(r, name, ledger.Manual, "you gave the name", now)
	return nil
}

func (j Job) restart(r *ledger.Record, conversation bool, now time.Time) error {
	l := j.ladder()
	var picked sample
	climb := ledger.Climb{Began: now, Asked: true, Held: r.Name.Title != ""}
	turn := 0
	for prompt, err := range j.Agent.Store.Prompts(j.Env, r.Ref) {
		if unlessMissing(err) != nil {
			return err
		}
		if turn++; err != nil || prompt.Inherited || title.Trivial(prompt.Text) {
			continue
		}
		picked.add(prompt.Text)
		if !conversation {
			session, _ := j.Agent.Store.Read(j.Env, r.Ref, r.Seen.Memo) // with no title, the other rungs remain
			l.judge(&climb, prompt, session.Native)
			break
		}
	}
	text := picked.digest(l.MaxSource)
	name, ok := title.Offline(text, l.Names())
	if !ok {
		return ErrNoTask
	}
	l.begin(r, text, climb)
	if !climb.Held {
		r.Name, r.Rung = name, ledger.Local
	}
	r.Turn, r.Final = turn, false
	r.Note(ledger.Step{At: now, Rung: "retitle", Verdict: "you asked for another name"})
	return nil
}

// sample keeps prompts spread evenly over a conversation of any length, and its last.
type sample struct {
	kept []string
	last string
	// seen counts the prompts added; one in 2^thinned is kept.
	seen, thinned int
}

func (s *sample) add(prompt string) {
	s.last = prompt
	if s.seen%(1<<s.thinned) == 0 {
		s.kept, s.last = append(s.kept, prompt), ""
	}
	s.seen++
	if len(s.kept) == digestPrompts {
		for i := range digestPrompts / 2 {
			s.kept[i] = s.kept[2*i]
		}
		s.kept, s.last = s.kept[:digestPrompts/2], prompt
		s.thinned++
	}
}

// digest gives each prompt an equal share of limit characters.
func (s *sample) digest(limit int) string {
	prompts := s.kept
	if s.last != "" {
		prompts = append(prompts, s.last)
	}
	if len(prompts) == 1 {
		return prompts[0]
	}
	for i, prompt := range prompts {
		prompts[i] = redact.Excerpt(prompt, max(limit/len(prompts)-2, 40))
	}
	return strings.Join(prompts, "\n\n")
}
