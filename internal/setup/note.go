package setup

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"earmark/internal/env"
	"earmark/internal/userfile"
)

const noteVersion = 1

// note is setup's memory of what it added, in order.
type note struct {
	Version int       `json:"version"`
	Changes []*change `json:"changes"`

	path string
}

func loadNote(e env.Env) (*note, error) {
	n := &note{Version: noteVersion, path: filepath.Join(e.StateDir(), "setup.json")}
	text, err := readFile(n.path)
	if err != nil || text == "" {
		return n, err
	}
	err = json.Unmarshal([]byte(text), n)
	switch {
	case n.Version > noteVersion:
		return nil, fmt.Errorf("%s was written by a newer earmark: run that one", n.path)
	case err != nil || slices.Contains(n.Changes, nil):
		return nil, fmt.Errorf("%s, the list of what setup added, is damaged: delete it and try again", n.path)
	}
	return n, nil
}

// change returns the record for a subject, which it starts if need be.
func (n *note) change(subject string) *change {
	for _, c := range n.Changes {
		if c.Subject == subject {
			return c
		}
	}
	n.Changes = append(n.Changes, &change{Subject: subject})
	return n.Changes[len(n.Changes)-1]
}

func (n *note) has(subject string) bool {
	return slices.ContainsFunc(n.Changes, func(c *change) bool { return c.Subject == subject })
}

func (n *note) save() error {
	if len(n.Changes) == 0 {
		return unlessMissing(os.Remove(n.path))
	}
	data, err := json.MarshalIndent(n, "", "  ")
	if err == nil {
		err = userfile.Replace(n.path, data, 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot note what setup adds: %w", err)
	}
	return nil
}
