package control

import (
	"fmt"
	"strings"

	"earmark/internal/env"
	"earmark/internal/host/herdr"
	"earmark/internal/host/mux"
	"earmark/internal/naming"
)

// Action serves one of the plugin's actions on herdr's focused pane. An action
// has no terminal, so what there is to read comes in a popup.
func Action(e env.Env, name string) error {
	text, err := act(e, name)
	if err != nil {
		text = capital(err.Error())
	}
	if text == "" {
		return nil
	}
	return herdr.ShowPopup(e, text)
}

func act(e env.Env, name string) (string, error) {
	e = e.Without("TMUX=")
	if server, _, ok := herdr.Here(e); ok && name == "name-all" {
		report, err := server.SyncNow(mux.Note{Kind: mux.Wanted})
		return roll(report), err
	}
	t, err := Pane(e, "")
	if err != nil {
		return "", err
	}
	switch name {
	case "retitle", "summarize":
		// The watcher waits for the model, and the new name speaks for itself.
		_, err := t.Retitle(naming.Source{Conversation: name == "summarize"})
		return "", err
	case "undo":
		lines, err := t.Undo()
		return strings.Join(lines, "\n"), err
	case "why":
		// A pane that is up to date has the true reasons, and its failure is one of them.
		_ = t.catchUp()
		return t.Why()
	}
	return "", fmt.Errorf("no action %q", name)
}

// roll lists the agents that could not be named. The others show on their tabs.
func roll(report mux.Report) string {
	var out strings.Builder
	for _, t := range report.Tenants {
		if t.Job != nil && !t.Named() {
			fmt.Fprintf(&out, "%s in pane %s has no name: %s\n", t.Agent, t.ID, t.Why())
		}
	}
	return out.String()
}
