package control

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"earmark/internal/host/mux"
	"earmark/internal/naming"
)

// Undo puts back the labels and the branch, and has the session left alone. It returns a line for each.
func (t Target) Undo() ([]string, error) {
	if err := t.catchUp(); err != nil {
		return nil, err
	}
	before, err := t.record()
	if err != nil {
		return nil, err
	}
	if err := naming.Undo(t.ledger, t.key); err != nil {
		return nil, err
	}

	var lines []string
	if server, ok := t.server(); ok {
		report, err := server.SyncNow(mux.Note{Kind: mux.Undone, Session: t.key})
		switch {
		case err != nil:
			lines = append(lines, fmt.Sprintf("Could not put the labels back in %s: %v.", server.Server.Kind, err))
		case len(report.Returned) > 0:
			slices.Sort(report.Returned)
			lines = append(lines, "Put back: "+strings.Join(slices.Compact(report.Returned), ", ")+".")
		default:
			lines = append(lines, "No label of earmark's was on show.")
		}
	}
	var theirs []string
	for _, surface := range slices.Sorted(maps.Keys(before.Surfaces)) {
		if before.Surfaces[surface] == mux.NotOurs && !before.Undone {
			theirs = append(theirs, surface)
		}
	}
	if len(theirs) > 0 {
		lines = append(lines, "Kept, as you or another program named it: "+strings.Join(theirs, ", ")+".")
	}
	// After the labels, whose pass has waited for any that was about to rename the branch.
	branch, err := naming.UndoBranch(t.ledger, t.env, t.key)
	if err != nil {
		return lines, err
	}
	if branch != "" {
		lines = append(lines, "Branch "+branch+".")
	}
	if before.Seen.Claim.Title != "" {
		lines = append(lines, "The name inside "+t.key.Agent+" stays; /name changes it.")
	}
	return append(lines, "This session is left alone until `earmark retitle`."), nil
}

// Retitle names the session again, and shows the name even over the user's own
// label. The final name may be still to come: see Finish.
func (t *Target) Retitle(source naming.Source) (naming.State, error) {
	if err := t.catchUp(); err != nil {
		return naming.State{}, err
	}
	if t.job.Agent.Name == "" {
		return naming.State{}, fmt.Errorf("pane %s runs no session now; name its last with --agent %s --session %s", t.place.Pane, t.key.Agent, t.key.ID)
	}
	state, err := t.job.Retitle(source)
	if err != nil {
		return state, err
	}
	return state, t.show(mux.Note{Kind: mux.Forced, Session: t.key})
}

// Finish waits for the final name after Retitle.
func (t *Target) Finish(ctx context.Context) (naming.State, error) {
	state, err := t.job.Ask(ctx)
	if err != nil {
		return state, err
	}
	return state, t.show(mux.Note{})
}

func (t Target) show(note mux.Note) error {
	server, ok := t.server()
	if !ok {
		return nil
	}
	if _, err := server.SyncNow(note); err != nil && t.place != nil {
		return err
	}
	return nil
}
