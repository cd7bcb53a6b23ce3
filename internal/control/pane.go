package control

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"earmark/internal/env"
	"earmark/internal/host"
	"earmark/internal/host/mux"
	"earmark/internal/ledger"
	"earmark/internal/process"
	"earmark/internal/title"
)

var errOutside = errors.New("this is no herdr or tmux pane: choose a session with --agent and --session (see `earmark list`)")

// Pane returns the target in the pane with the given id, or with none, in the caller's own.
func Pane(e env.Env, id string) (Target, error) {
	places, terminal := host.Here(e), 0
	if len(places) == 0 {
		return Target{}, errOutside
	}
	// One multiplexer inside the other passes on its variables, so only the terminal tells the caller's pane.
	if id == "" && len(places) > 1 {
		terminal = process.Terminal(os.Getpid())
	}
	var errs []error
	for _, place := range places {
		place.Pane = cmp.Or(id, place.Pane)
		seat, err := seatIn(place, terminal)
		if err == nil {
			return Target{env: e, ledger: ledger.Open(e), key: seat.Session, place: &place, seat: seat}, nil
		}
		errs = append(errs, err)
	}
	return Target{}, errors.Join(errs...)
}

func seatIn(place host.Place, terminal int) (ledger.Seat, error) {
	if place.Pane == "" {
		return ledger.Seat{}, fmt.Errorf("%s does not say which pane this is: choose one with --pane", place.Server.Kind)
	}
	view, err := place.Look()
	if err != nil {
		return ledger.Seat{}, err
	}
	panes := view.Panes()
	i := slices.IndexFunc(panes, func(p mux.Pane) bool { return p.ID == place.Pane })
	if i < 0 {
		return ledger.Seat{}, fmt.Errorf("%s has no pane %s", place.Server.Kind, place.Pane)
	}
	if !mux.MayHold(view, place.Pane, terminal) {
		return ledger.Seat{}, fmt.Errorf("this is not pane %s of %s: choose one with --pane", place.Pane, place.Server.Kind)
	}
	seats, err := place.Seats()
	if seat := seats[place.Pane]; seat.Terminal == panes[i].Terminal {
		return seat, err
	}
	return ledger.Seat{}, err
}

// nameless says why the pane has no session, and where the user may have meant.
func (t Target) nameless() error {
	text := fmt.Sprintf("pane %s has no named session: %s", t.place.Pane,
		cmp.Or(t.seat.Why, "earmark has seen no agent in it"))
	if t.seat.Agent != "" {
		return errors.New(text)
	}
	var others []string
	seats, _ := t.place.Seats() // with none, the advice is only less exact
	for id, seat := range seats {
		if seat.Agent != "" && holds(seat) && id != t.place.Pane {
			others = append(others, strings.TrimSpace(fmt.Sprintf("--pane %s  %s  %s", id, seat.Agent, title.Printable(seat.Shown.Title))))
		}
	}
	if slices.Sort(others); len(others) > 0 {
		return fmt.Errorf("%s. These have one:\n  %s", text, strings.Join(others, "\n  "))
	}
	return fmt.Errorf("%s. If one runs there, `earmark doctor` checks the set-up", text)
}
