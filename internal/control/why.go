package control

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"earmark/internal/ledger"
	"earmark/internal/title"
)

// Why explains the target's name, or that it has none. It changes nothing.
func (t Target) Why() (string, error) {
	var out strings.Builder
	if t.place != nil && (t.key == ledger.Key{} || t.seat.Agent != "" && !holds(t.seat)) {
		return fmt.Sprintf("%v\n\nHooks log their reasons in %s\n", capital(t.nameless().Error()), t.env.Tilde(t.ledger.LogPath())), nil
	}
	r, err := t.record()
	if err != nil {
		return "", err
	}

	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = title.Printable(cells[i])
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	section := func(heading string) {
		_ = table.Flush()
		out.WriteString("\n" + heading + "\n")
	}
	row("Session", t.key.Agent+" "+t.key.ID)
	if t.seat.Why != "" {
		row("Pane", t.seat.Why)
	}
	row("Name", t.summary(r))
	if r.Name.Title != "" && !r.Undone {
		row("Label", r.Name.Label)
		row("Slug", r.Name.Slug)
	}
	if t.seat.Name == r.Name && t.seat.Shown != r.Name {
		row("Shown as", fmt.Sprintf("%s / %s, to tell it from another session", t.seat.Shown.Title, t.seat.Shown.Label))
	}

	if len(r.Steps) > 0 {
		section("Steps")
	}
	for _, step := range r.Steps {
		row("", step.At.Local().Format("Jan 2 15:04:05.000"), step.Rung, took(step.Took), step.Verdict)
	}
	if len(r.Surfaces) > 0 && !r.Undone {
		section("Surfaces in " + r.Server.Kind)
		for _, surface := range slices.Sorted(maps.Keys(r.Surfaces)) {
			row("", surface, r.Surfaces[surface])
		}
	}
	if r.Prompt != "" {
		section(promptHeading(r))
		out.WriteString(quote(r.Prompt))
	}
	if section("Sent to a model"); r.Sent == "" {
		out.WriteString("  nothing\n")
	}
	out.WriteString(quote(r.Sent))
	return out.String(), nil
}

func (t Target) summary(r ledger.Record) string {
	switch {
	case r.Undone:
		return "none: you undid it, and `earmark retitle` names it again"
	case r.Agent == "":
		return "none: " + cmp.Or(t.seat.Why, "earmark has not seen a prompt of this session")
	case r.Name.Title == "":
		return "none yet"
	case r.Final:
		return fmt.Sprintf("%s (%s; final)", r.Name.Title, origin(r.Rung))
	}
	return fmt.Sprintf("%s (%s; may still change)", r.Name.Title, origin(r.Rung))
}

// origin puts a rung in words that need no manual.
func origin(rung string) string {
	switch rung {
	case ledger.Manual:
		return "manual: you gave it"
	case ledger.Local:
		return "local: made offline"
	case ledger.Native:
		return "native: the agent's own title"
	}
	return rung + ": from a model"
}

func promptHeading(r ledger.Record) string {
	// After a change of topic, Turn is where the change was noticed.
	followed := slices.ContainsFunc(r.Steps, func(s ledger.Step) bool { return s.Rung == "follow" })
	switch {
	case r.Rung == ledger.Manual:
		return "Prompt, not used for this name"
	case r.Turn > 0 && !r.Climb.Asked && !followed:
		return fmt.Sprintf("Named from prompt %d", r.Turn)
	}
	return "Named from"
}

func took(d time.Duration) string {
	if d == 0 {
		return ""
	}
	return d.Round(time.Millisecond).String()
}

// quote indents text, and keeps it from steering the terminal.
func quote(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString("  " + title.Inert(strings.TrimRight(line, "\r\n")) + "\n")
	}
	return out.String()
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
