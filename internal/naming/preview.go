package naming

import (
	"context"
	"time"

	"earmark/internal/agent"
	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/ledger"
)

// Preview climbs the whole ladder for a stored session, and keeps no record of it.
// The name is empty when there is nothing to name.
func Preview(ctx context.Context, j Job) (ledger.Record, error) {
	ref, err := j.Agent.Store.Locate(j.Env, j.Ref)
	if err != nil {
		return ledger.Record{}, err
	}
	session, err := j.Agent.Store.Read(j.Env, ref, "")
	if err != nil {
		return ledger.Record{}, err
	}
	session.Ref = ref
	r, err := j.draft(session)
	if err != nil {
		return r, err
	}
	r.Live = true
	for l := j.ladder(); l.climb(&r, time.Now()) == AskModel && ctx.Err() == nil; {
		l.take(&r, r, j.call(ctx, r), time.Now())
	}
	return r, ctx.Err()
}

// Glance returns a session's manual, native or offline title and its rung, with
// no state and no call. The title is empty when there is nothing to name.
func Glance(a agent.Agent, e env.Env, session agent.Session, s config.Settings) (title, rung string, err error) {
	s.Engine = []string{ledger.Native}
	s.LabelLength = s.MaxLength // so that no label has to be made
	j := Job{Agent: a, Env: e, Settings: s, skipLocal: session.Native != "" || session.Manual != ""}
	for {
		r, err := j.draft(session)
		j.ladder().climb(&r, time.Now())
		if r.Name.Title != "" || !j.skipLocal || err != nil {
			return r.Name.Title, r.Rung, err
		}
		j.skipLocal = false // the gate rejected its title
	}
}

// draft makes a record that is never saved, and whose wait for a native title is over.
func (j Job) draft(session agent.Session) (ledger.Record, error) {
	now := time.Now()
	r := ledger.Record{Agent: j.Agent.Name, Ref: session.Ref}
	j.Settings.Follow = false
	err := j.absorb(&r, session, now, now.Add(-nativePatience))
	return r, err
}
