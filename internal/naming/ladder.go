package naming

import (
	"fmt"
	"time"

	"earmark/internal/agent"
	"earmark/internal/config"
	"earmark/internal/gate"
	"earmark/internal/ledger"
	"earmark/internal/redact"
	"earmark/internal/title"
)

const (
	// nativePatience is how long the agent gets to make its own title.
	nativePatience = 10 * time.Second
	// maxCalls ends the retries of a model job that keeps being killed.
	maxCalls = 3
	// Bounds on the text in a record, in characters.
	minPrompt, maxPrompt = 2000, 12000
	maxTitle             = 400
)

// ladder holds the rules. Its methods change a record and touch nothing else.
type ladder struct {
	config.Settings
	dir       string
	needSlug  bool
	skipLocal bool
}

// see takes in a session's titles. A manual name counts when it changes, so
// that a rename which the user asks of us can follow one made in the agent.
func (l ladder) see(r *ledger.Record, s agent.Session, now time.Time) {
	r.Seen.Dir = s.Dir
	if r.Seen.Unattended = s.Unattended; s.Unattended {
		r.Name = title.Name{}
		r.Note(ledger.Step{At: now, Rung: "session", Verdict: "a headless run or a subagent: not named"})
		return
	}

	if manual := redact.Excerpt(s.Manual, maxTitle); manual != r.Seen.Manual {
		r.Seen.Manual = manual
		if name := title.Manual(manual, l.Names()); name.Title != "" {
			settle(r, name, ledger.Manual, "named in the agent", now)
		} else if r.Rung == ledger.Manual {
			unname(r)
			r.Note(ledger.Step{At: now, Rung: ledger.Manual, Verdict: "the name was cleared in the agent"})
		}
	}

	if r.Seen.Claimed = s.Claim != nil; r.Seen.Claimed && *s.Claim != r.Seen.Claim {
		r.Seen.Claim = *s.Claim
		adopt(r, *s.Claim, now)
	}
}

// adopt follows the name that earmark's extension gave inside the agent. The
// extension shares this record, which can therefore be ahead of its claim.
func adopt(r *ledger.Record, c agent.Claim, now time.Time) {
	name := title.Name{Title: title.Printable(c.Title), Label: title.Printable(c.Label), Slug: title.Slug(c.Slug), Rough: c.Rough}
	if name.Title == "" || r.Seen.Manual != "" || r.Final && !c.Final || name == r.Name && r.Final == c.Final {
		return
	}
	settle(r, name, c.Rung, "named by the extension", now)
	r.Final = c.Final
}

// offer makes prompt the source of the name, if there is none yet and it holds a task.
func (l ladder) offer(r *ledger.Record, prompt string, titled bool, now time.Time) {
	if r.Prompt != "" || prompt == "" || r.Seen.Unattended || r.Undone {
		return
	}
	climb := ledger.Climb{Began: now, Titled: titled}
	if l.skipLocal {
		l.begin(r, prompt, climb)
		return
	}
	name, ok := title.Offline(prompt, l.Names())
	if !ok {
		return
	}
	l.begin(r, prompt, climb)
	if r.Name.Title == "" {
		r.Name, r.Rung = name, ledger.Local
		r.Note(ledger.Step{At: now, Rung: ledger.Local, Verdict: fmt.Sprintf("named %q at once", name.Title)})
	}
}

// confirm puts the store's first prompt in the place of one that only a hook
// has seen. They differ when that one was blocked, or taken back.
func (l ladder) confirm(r *ledger.Record, stored string, now time.Time) {
	if r.Turn > 0 || r.Prompt == "" || r.Prompt == l.excerpt(stored) {
		return
	}
	l.begin(r, stored, r.Climb)
	if name, ok := title.Offline(stored, l.Names()); ok && r.Rung == ledger.Local && name != r.Name {
		unname(r)
		r.Note(ledger.Step{At: now, Rung: "prompt", Verdict: "the agent took another prompt than its hook saw"})
	}
}

func (l ladder) excerpt(prompt string) string {
	return redact.Excerpt(prompt, min(max(l.MaxSource, minPrompt), maxPrompt))
}

func (l ladder) begin(r *ledger.Record, prompt string, climb ledger.Climb) {
	r.Prompt = l.excerpt(prompt)
	r.Ticket, r.Climb = title.Ticket(r.Prompt), climb
}

// judge holds the agent's title against the whole prompt that it was made from:
// only there can a password be told from any other word.
func (l ladder) judge(c *ledger.Climb, prompt agent.Prompt, native string) {
	c.Titled, c.Native, c.Unfit = prompt.Titled, "", ""
	if !c.Titled || native == "" {
		return
	}
	// The agent's title does not follow our instructions, so it needs its footing even with them.
	answer, err := gate.Judge(native, gate.Context{Prompt: prompt.Text, Style: l.Style})
	switch {
	case err == nil:
		c.Native = answer.Title
	case len(redact.Values(prompt.Text)) > 0:
		c.Unfit = fmt.Sprintf("rejected its title: %v", err)
	default:
		c.Unfit = fmt.Sprintf("rejected %q: %v", redact.Excerpt(native, maxTitle), err)
	}
}

// follows reports whether a change of topic would rename the session.
func (l ladder) follows(r *ledger.Record) bool {
	return l.Follow && r.Final && r.Rung != ledger.Manual && r.Prompt != "" && !r.Seen.Claimed
}

// follow starts again from a new topic. The old name stays until the new one is final.
func (l ladder) follow(r *ledger.Record, recent []string, turn int, now time.Time) {
	if len(recent) == 0 {
		return
	}
	prompt, drifted := title.Drifted(r.Name.Title+"\n"+r.Prompt, recent)
	if !drifted {
		return
	}
	l.begin(r, prompt, ledger.Climb{Began: now, Held: true})
	r.Turn, r.Final = turn, false
	if r.Branch == (ledger.Branch{}) {
		r.Branch.Kept = "a change of topic never renames the branch"
	}
	r.Note(ledger.Step{At: now, Rung: "follow", Verdict: "the last prompts have left the topic"})
}

// climb goes through the stages until one gives the final name, or has to wait.
func (l ladder) climb(r *ledger.Record, now time.Time) Next {
	switch {
	case r.Undone || r.Seen.Unattended:
		return Nothing
	case r.Prompt == "" && !r.Final:
		return AwaitPrompt
	case r.Seen.Claimed && !r.Final && now.Sub(r.Climb.Began) < nativePatience:
		return AwaitNative
	case r.Seen.Claimed:
		return Nothing
	}
	for plan := l.plan(r); !r.Final; r.Climb.Stage++ {
		if r.Climb.Stage >= len(plan) {
			l.keepLocal(r, now)
			break
		}
		try := l.tryModel
		if plan[r.Climb.Stage].native {
			try = l.tryNative
		}
		if next, over := try(r, now); !over {
			return next
		}
	}
	if _, ok := l.modelStage(r); ok {
		return AskModel
	}
	return Nothing
}

func (l ladder) tryNative(r *ledger.Record, now time.Time) (next Next, over bool) {
	var verdict string
	switch {
	case !r.Climb.Titled:
		verdict = "the agent makes no title from this prompt"
	case r.Climb.Native != "":
		settle(r, title.FromTitle(r.Climb.Native, l.Names()), ledger.Native, "took the agent's title", now)
		return Nothing, true
	case r.Climb.Unfit != "":
		verdict = r.Climb.Unfit
	case r.Climb.Asked:
		verdict = "the agent has made no title"
	case !r.Live:
		return Nothing, false
	case now.Sub(r.Climb.Began) < nativePatience:
		return AwaitNative, false
	default:
		verdict = fmt.Sprintf("no title from the agent within %v", nativePatience)
	}
	r.Note(ledger.Step{At: now, Rung: ledger.Native, Took: now.Sub(r.Climb.Began), Verdict: verdict})
	return Nothing, true
}

func (ladder) tryModel(r *ledger.Record, now time.Time) (next Next, over bool) {
	switch {
	case !r.Live:
		r.Note(ledger.Step{At: now, Rung: "model", Verdict: "no call until you prompt this session or ask for a name"})
		return Nothing, false
	case r.Turn == 0 && now.Sub(r.Climb.Began) < nativePatience:
		return AwaitNative, false
	case r.Turn == 0:
		// Another hook may have blocked it, to keep it from any model.
		r.Note(ledger.Step{At: now, Rung: "model", Verdict: "no call until the agent has stored the prompt"})
		return Nothing, false
	case r.Climb.Calls >= maxCalls:
		r.Note(ledger.Step{At: now, Rung: "model", Verdict: "the call was cut short too often"})
		return Nothing, true
	}
	return AskModel, false
}

func (l ladder) keepLocal(r *ledger.Record, now time.Time) {
	name := r.Name
	if r.Climb.Held {
		if fresh, ok := title.Offline(r.Prompt, l.Names()); ok {
			name = fresh
		}
	}
	reason := "nothing better came, so kept the offline name"
	if len(l.plan(r)) == 0 {
		reason = "engine or local-only allows no other than the offline name"
	}
	settle(r, name, ledger.Local, reason, now)
}

// settle makes name the final one.
func settle(r *ledger.Record, name title.Name, rung, reason string, now time.Time) {
	r.Name, r.Rung, r.Final, r.Climb.Held = name, rung, true, false
	step := ledger.Step{At: now, Rung: rung, Verdict: fmt.Sprintf("%s: %q", reason, name.Title)}
	if rung == ledger.Native {
		step.Took = now.Sub(r.Climb.Began)
	}
	r.Note(step)
}

// unname has the session named afresh from its first prompt.
func unname(r *ledger.Record) { r.Name, r.Rung, r.Final, r.Prompt = title.Name{}, "", false, "" }

func failure(now time.Time, rung string, err error) ledger.Step {
	return ledger.Step{At: now, Rung: rung, Verdict: redact.Excerpt(err.Error(), maxTitle)}
}
