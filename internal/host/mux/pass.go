package mux

import (
	"errors"
	"maps"
	"strings"
	"time"

	"earmark/internal/ledger"
	"earmark/internal/naming"
	"earmark/internal/title"
)

// pass brings every pane of a server up to date, once. It runs under the desk's lock.
type pass struct {
	*runner
	view    View
	notes   notes
	board   *ledger.Sheet
	now     time.Time
	tenants []*Tenant
	left    work
	// lost holds the surfaces that this pass takes from each session.
	lost map[ledger.Key][]string
}

// work is what a pass could not finish at once.
type work struct {
	waits []wait
	asks  []naming.Job
}

func (w work) empty() bool { return len(w.waits) == 0 && len(w.asks) == 0 }

func (r *runner) pass(ns notes) (left work, again bool, err error) {
	view, err := r.Look()
	if err != nil {
		return r.retry(), false, err
	}
	r.answered, r.lostAt = true, time.Time{}
	board, err := r.desk.Board()
	if err != nil {
		return work{}, false, err
	}
	p := &pass{runner: r, view: view, notes: ns, board: board, now: time.Now().UTC(), lost: map[ledger.Key][]string{}}
	p.seatAll(view.Panes())
	p.tellApart()
	r.report.Tenants = p.tenants
	for _, t := range p.tenants {
		p.awaitExit(t)
		board.Seats[t.ID] = t.seat
	}

	// What cannot be recorded is not written: it could never be told from the user's, or undone.
	writes := p.settleLabels()
	if err := board.Save(); err != nil {
		return work{}, false, err
	}
	for _, write := range writes {
		again = write() || again
	}
	more, err := view.Finish(p.tenants)
	return p.left, again || more, errors.Join(err, p.explain())
}

// seatAll finds each pane's seat, wherever the pane has moved, and forgets closed panes.
func (p *pass) seatAll(panes []Pane) {
	if len(panes) == 0 {
		return
	}
	old := p.board.Seats
	p.board.Seats = make(map[string]ledger.Seat, len(old))
	byTerminal := make(map[string]string, len(old))
	for id, seat := range old {
		byTerminal[seat.Terminal] = id
	}
	for _, pane := range panes {
		seat, known := old[pane.ID]
		if id, ok := byTerminal[pane.Terminal]; ok && id != pane.ID && seat.Terminal != pane.Terminal {
			seat, known = old[id], true
			p.moveMarks(id, pane.ID)
		}
		if known || pane.Agent != "" || p.notes.onPane(Hooked, pane.ID) {
			p.tenants = append(p.tenants, p.seat(pane, seat))
		}
	}
}

// moveMarks lets the labels of a pane itself follow it to a new id.
func (p *pass) moveMarks(from, to string) {
	for key, mark := range maps.Clone(p.board.Marks) {
		if surface, ok := strings.CutSuffix(key, markKey("", from)); ok {
			mark.Owner = to
			p.board.Marks[markKey(surface, to)] = mark
		}
	}
}

// tellApart gives each new name a form that no other live session has. Names
// that are on show already never change for a newcomer.
func (p *pass) tellApart() {
	var newcomers []*Tenant
	for _, t := range p.tenants {
		switch name := t.State.Name; {
		case name.Title == "" || t.State.Undone:
		case name == t.seat.Name:
			t.Name = t.seat.Shown
		default:
			newcomers = append(newcomers, t)
		}
	}
	for _, t := range newcomers {
		var siblings []title.Sibling
		for _, other := range p.tenants {
			if other.Named() && other.session != t.session {
				siblings = append(siblings, title.Sibling{Name: other.Name, Prompt: other.State.Prompt})
			}
		}
		if t.Name = t.State.Name; t.State.Rung != ledger.Manual {
			t.Name = title.Distinguish(t.Name, t.State.Prompt, siblings, t.Job.Settings.Names())
		}
		t.seat.Name, t.seat.Shown = t.State.Name, t.Name
		for _, away := range p.tenants {
			// A session that comes back to find its name taken is a newcomer itself.
			if shown := away.seat.Shown; !away.Named() && (shown.Title == t.Name.Title || shown.Label == t.Name.Label) {
				away.seat.Name, away.seat.Shown = title.Name{}, title.Name{}
			}
		}
	}
}

// explain keeps in each session's record where its name went.
func (p *pass) explain() error {
	var errs []error
	for session, surfaces := range p.lost {
		_, err := p.ledger.Update(session, func(r *ledger.Record) error {
			for _, surface := range surfaces {
				if r.Surfaces[surface] == Written {
					r.Surfaces[surface] = givenBack
				}
			}
			return nil
		})
		errs = append(errs, err)
	}
	for _, t := range p.tenants {
		if !t.Named() || t.State.Server == p.Server && maps.Equal(t.State.Surfaces, t.Surfaces) {
			continue
		}
		_, err := p.ledger.Update(t.session, func(r *ledger.Record) error {
			r.Server, r.Surfaces = p.Server, t.Surfaces
			return nil
		})
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
