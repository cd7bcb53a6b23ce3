package naming

import (
	"slices"
	"time"

	"earmark/internal/gate"
	"earmark/internal/ledger"
	"earmark/internal/title"
)

// Borrow names a session that cannot be read after the title that its agent
// shows. Ref.ID stands for that title. The state is empty if it is unfit.
func (j Job) Borrow(shown string) (State, error) {
	l := j.ladder()
	if !l.Enabled || !slices.ContainsFunc(l.plan(&ledger.Record{}), func(s stage) bool { return s.native }) {
		return State{}, nil
	}
	record, err := j.Ledger.Session(j.Agent.Name, j.Ref.ID)
	if err != nil || record.Final {
		return State{Record: record}, err
	}
	if answer, unfit := gate.Judge(shown, gate.Context{Style: l.Style}); unfit == nil {
		record, err = j.Ledger.Update(j.Key(), func(r *ledger.Record) error {
			now := time.Now().UTC()
			r.Climb.Began = now
			settle(r, title.FromTitle(answer.Title, l.Names()), ledger.Native, "could not read the session, so took the terminal title", now)
			return nil
		})
	}
	return State{Record: record}, err
}
