package mux

import (
	"errors"
	"slices"

	"earmark/internal/ledger"
)

// What `earmark why` says of a surface.
const (
	Written    = "written"
	NotATarget = "skipped: not among the targets"
	NotOurs    = "skipped: you or another program named it"
	givenBack  = "given back"
	notItsOwn  = "skipped: it speaks for another pane"
)

// settleLabels puts the new marks on the board, and returns the writes that
// they call for. A write reports whether it met a label that had changed.
func (p *pass) settleLabels() (writes []func() (changed bool)) {
	labels := p.view.Labels(p.tenants)
	if len(labels) == 0 {
		return nil
	}
	old := p.board.Marks
	p.board.Marks = make(map[string]ledger.Mark, len(old))
	for _, label := range labels {
		mark := old[label.key()]
		if !mark.Held && len(label.Tenants) == 0 {
			continue
		}
		bids, before := p.bids(label), mark
		mark, write := settle(mark, label, bids, p.news(label, mark), p.now)
		if before.Held && !before.Returned && mark.Held && (mark.Returned || mark.Session != before.Session) {
			p.lost[before.Session] = append(p.lost[before.Session], label.Surface)
		}
		if mark.Held || mark.Owner != "" {
			p.board.Marks[label.key()] = mark
		}
		owner := award(label, bids, mark)
		if write {
			writes = append(writes, func() bool { return p.write(label, mark, owner) })
		}
	}
	return writes
}

func (p *pass) bids(label Label) []bid {
	bids := make([]bid, len(label.Tenants))
	for i, t := range label.Tenants {
		// A label that goes with its session is free when that ends, though the agent has yet to exit.
		released := t.seat.Ended && label.Life == WhileNamed
		bids[i] = bid{
			pane: t.ID, session: t.session, present: t.Job != nil && !released, vacant: t.vacant,
			seated: t.seat.Seated, left: t.seat.Left,
			forced: !label.Sheltered && p.notes.onSession(Forced, t.session),
		}
		if t.Named() {
			bids[i].text = label.Text(t)
		}
	}
	return bids
}

func (p *pass) news(label Label, mark ledger.Mark) news {
	n := news{undone: p.notes.onSession(Undone, mark.Session), restarted: p.notes.onPane(Restarted, "")}
	for _, note := range p.notes {
		if note.Kind == Renamed && note.Surface == label.Surface && note.ID == label.ID {
			n.renames = append(n.renames, note.Label)
		}
	}
	if !mark.Held {
		return n
	}
	for _, t := range p.tenants {
		if t.session == mark.Session {
			n.undone = n.undone || t.State.Undone
			n.moved = n.moved || !slices.Contains(label.Tenants, t)
		}
	}
	return n
}

// award tells each tenant of a label how it has fared, and returns the one that holds it.
func award(label Label, bids []bid, mark ledger.Mark) (owner *Tenant) {
	for i, t := range label.Tenants {
		switch {
		case bids[i].text == "":
			t.Surfaces[label.Surface] = NotATarget
		case mark.Held && !mark.Returned && mark.Owner == t.ID:
			t.Surfaces[label.Surface], t.Holds[label.Surface], owner = Written, mark.Wrote, t
		case !mark.Held && !label.Free || mark.Returned && mark.Taken != "":
			t.Surfaces[label.Surface] = NotOurs
		default:
			t.Surfaces[label.Surface] = notItsOwn
		}
	}
	return owner
}

func (p *pass) write(label Label, mark ledger.Mark, owner *Tenant) (changed bool) {
	err := label.Write(mark.Wrote, mark.Returned)
	if err == nil {
		if mark.Returned {
			p.report.Returned = append(p.report.Returned, label.Surface)
		}
		return false
	}
	p.log("%s %s: %v", label.Surface, label.ID, err)
	if owner != nil {
		owner.Surfaces[label.Surface] = "failed: " + err.Error()
		delete(owner.Holds, label.Surface)
	}
	return errors.Is(err, ErrChanged)
}
