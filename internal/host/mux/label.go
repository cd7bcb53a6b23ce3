package mux

import (
	"errors"
	"slices"
	"time"

	"earmark/internal/ledger"
)

// Life is how long a label of ours stays.
type Life int

// The lives of a label.
const (
	// WhileNamed: it is given back as soon as its session has no name to show.
	WhileNamed Life = iota
	// UntilNext: it outlasts its agent, until another session comes.
	UntilNext
	// ForGood: only another name or an undo replaces it.
	ForGood
)

// Label is a piece of text on a server that users and other programs can write too.
type Label struct {
	Surface, ID string
	Current     string
	// Free says that nobody has chosen Current: it is the default, or blank.
	Free bool
	// Default is what to write to give the label back.
	Default string
	Life    Life
	// Tenants are the panes that the label could speak for, in order.
	Tenants []*Tenant
	// Text returns what a named tenant wants written, or "".
	Text func(*Tenant) string
	// Sheltered keeps a user's label even from the rename that they asked for.
	Sheltered bool
	// Write replaces Current, or returns ErrChanged. back says that text is not a name of ours.
	Write func(text string, back bool) error
}

// ErrChanged means that a label was renamed after the view was taken.
var ErrChanged = errors.New("renamed meanwhile")

func (l Label) key() string { return markKey(l.Surface, l.ID) }

func markKey(surface, id string) string { return surface + " " + id }

// bid is one pane's standing with a label.
type bid struct {
	pane    string
	session ledger.Key
	text    string
	forced  bool
	// present says that the agent is running; vacant, that it has nothing to show.
	present, vacant bool
	seated, left    time.Time
}

// news is what has happened since a mark was made.
type news struct {
	// renames holds the labels that rename events have announced.
	renames   []string
	restarted bool
	// undone and moved are about the mark's session: it was undone, or now sits under another label.
	undone, moved bool
}

const (
	// raceWindow is how late the event may come for a rename that crossed ours.
	raceWindow = 30 * time.Second
	maxRecent  = 4
)

// settle decides who has a label. If write is set, the new mark is to be
// saved, and then its Wrote written.
func settle(mark ledger.Mark, l Label, bids []bid, n news, now time.Time) (_ ledger.Mark, write bool) {
	mark = verify(mark, l.Current, n.restarted)
	if theirs, ok := crossed(mark, n.renames, now); ok {
		mark.Taken = theirs
		return giveBack(mark, l, now)
	}

	if winner, ok := choose(mark, l, bids); ok {
		if !mark.Held && !l.Free && !winner.forced {
			return mark, false
		}
		if !mark.Held && !l.Free {
			mark.Taken = l.Current
		}
		mark.Owner, mark.Session, mark.Returned = winner.pane, winner.session, false
		return put(mark, l, winner.text, now)
	}
	if mark.Held && (mark.Returned || lapsed(mark, l, bids, n)) {
		return giveBack(mark, l, now)
	}
	return mark, false
}

// verify holds a mark against the label as it is. No server says who wrote a
// label, so it is ours only while it is what we wrote.
func verify(mark ledger.Mark, current string, restarted bool) ledger.Mark {
	switch {
	case !mark.Held:
		return mark
	case current == mark.Wrote && (!mark.Returned || mark.Taken == ""):
		mark.Unsure = false
		return mark
	case current == mark.Prior && current != mark.Wrote && (mark.Unsure || restarted):
		// Our last write is still on its way, or was lost with its process or with the server.
		mark.Unsure = true
		return mark
	}
	return ledger.Mark{Owner: mark.Owner, Session: mark.Session}
}

// crossed finds a rename of the user's that came between our look and our
// write. No server has a conditional rename, but its event gives it away.
func crossed(mark ledger.Mark, renames []string, now time.Time) (string, bool) {
	// A label that was blank had been handed back, whatever was announced before that.
	if !mark.Held || mark.Unsure || mark.Prior == "" || now.Sub(mark.At) > raceWindow {
		return "", false
	}
	i := slices.IndexFunc(renames, func(label string) bool {
		return label != "" && label != mark.Prior && label != mark.Taken && !slices.Contains(mark.Recent, label)
	})
	if i < 0 {
		return "", false
	}
	return renames[i], true
}

// choose picks the pane that the label speaks for. It stays with its owner for
// as long as that runs an agent, and after that waits for a newer session.
func choose(mark ledger.Mark, l Label, bids []bid) (bid, bool) {
	if i := slices.IndexFunc(bids, func(b bid) bool { return b.forced && b.text != "" }); i >= 0 {
		return bids[i], true
	}
	owner, owned := ownerOf(mark, bids)
	if owned && owner.present {
		return owner, owner.text != ""
	}
	stays := owned && mark.Held && !mark.Returned && l.Life != WhileNamed
	i := slices.IndexFunc(bids, func(b bid) bool { return b.text != "" && (!stays || b.seated.After(owner.left)) })
	if i < 0 {
		return bid{}, false
	}
	return bids[i], true
}

// lapsed reports whether a label of ours, for which nobody has a name, has had its day.
func lapsed(mark ledger.Mark, l Label, bids []bid, n news) bool {
	if l.Life == WhileNamed || n.undone {
		return true
	}
	owner, owned := ownerOf(mark, bids)
	succeeded := owned && (owner.vacant || owner.session != ledger.Key{} && owner.session != mark.Session)
	return l.Life == UntilNext && (succeeded || n.moved)
}

func ownerOf(mark ledger.Mark, bids []bid) (bid, bool) {
	i := slices.IndexFunc(bids, func(b bid) bool { return b.pane == mark.Owner })
	if i < 0 {
		return bid{}, false
	}
	return bids[i], true
}

// giveBack restores the user's label, else the default. A default that the
// server cannot make automatic again stays ours, and is kept up to date.
func giveBack(mark ledger.Mark, l Label, now time.Time) (ledger.Mark, bool) {
	text := l.Default
	if mark.Taken != "" {
		text = mark.Taken
	}
	mark.Returned = true
	return put(mark, l, text, now)
}

func put(mark ledger.Mark, l Label, text string, now time.Time) (ledger.Mark, bool) {
	mark.Held, mark.Wrote = true, text
	if text == l.Current {
		return mark, false
	}
	mark.Prior, mark.At, mark.Unsure = l.Current, now, true
	if !slices.Contains(mark.Recent, text) {
		mark.Recent = append(slices.Clip(mark.Recent[max(0, len(mark.Recent)+1-maxRecent):]), text)
	}
	return mark, true
}
