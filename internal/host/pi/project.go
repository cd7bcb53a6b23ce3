package pi

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"earmark/internal/ledger"
)

// consentPatience bounds the wait for a client that shows no dialogs.
const consentPatience = 2 * time.Minute

const yes, no = "Yes", "No"

// project is the folder that a session works in, and the model that its files ask for, if any.
type project struct {
	dir, model string
	stateDir   string
}

// consents reports whether the user lets this project send prompts to the model's
// provider. They are asked once; with nobody to ask, the answer is no, and is not kept.
func (p project) consents(ctx context.Context, x *extension, m model) bool {
	subject := fmt.Sprintf("%q\n%q\n", p.dir, m.Provider)
	path := filepath.Join(p.stateDir, "pi-consent", ledger.Digest(subject))
	switch kept, _ := os.ReadFile(path); string(kept) {
	case subject + yes:
		return true
	case subject + no:
		return false
	}

	ctx, cancel := context.WithTimeout(ctx, consentPatience)
	defer cancel()
	// No comes first: an Enter meant for the editor must not agree.
	question := message{Type: "choose", Choices: []string{no, yes}, Title: fmt.Sprintf(
		"This project wants its sessions named by %s. Send excerpts of its prompts to %s?", m, m.Provider)}
	var choice string
	if err := x.ask(ctx, question, &choice); err != nil || choice == "" {
		return false
	}
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path, []byte(subject+choice), 0o600)
	}
	if err != nil {
		x.notice("warning", "earmark cannot keep your answer, and will ask again: "+err.Error())
	}
	return choice == yes
}
