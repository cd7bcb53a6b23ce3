// Package hook serves the agents' prompt hooks, which see a prompt long before a multiplexer does.
package hook

import (
	"errors"
	"fmt"
	"io"
	"os"

	"earmark/internal/agent/roster"
	"earmark/internal/env"
	"earmark/internal/host"
	"earmark/internal/host/mux"
	"earmark/internal/host/tmux"
	"earmark/internal/ledger"
	"earmark/internal/process"
)

// maxPayload bounds what a hook holds in memory. A longer prompt is read from the agent's store.
const maxPayload = 8 << 20

// Run serves one call of an agent's hook.
func Run(e env.Env, agentName string, stdin io.Reader) error {
	payload, err := io.ReadAll(io.LimitReader(stdin, maxPayload+1))
	if err != nil {
		return err
	}
	places := host.Here(e)
	a, ok := roster.Find(agentName)
	if !ok || a.Hook == nil {
		return fmt.Errorf("no agent %q with a prompt hook", agentName)
	}
	if len(payload) > maxPayload {
		// The agent must not be left with a broken pipe.
		_, _ = io.Copy(io.Discard, stdin)
		err = fmt.Errorf("the payload is over %d MB", maxPayload>>20)
		for _, place := range places {
			err = errors.Join(err, place.SyncLater(mux.Note{Kind: mux.Started, Pane: place.Pane}))
		}
		return err
	}
	event, err := a.Hook.Parse(e, payload)
	if event.Shared {
		// The daemon may have been started outside the tmux that shows the session.
		if usual, ok := tmux.Usual(e); ok {
			places = append(places, host.Place{Host: usual})
		}
	}
	if len(places) == 0 {
		return nil
	}
	if err != nil {
		return err
	}

	note := mux.Note{Kind: mux.Hooked, Session: ledger.Key{Agent: a.Name, ID: event.Ref.ID}, Hook: event, Terminal: process.Terminal(os.Getppid())}
	if note.Terminal == 0 && !event.Shared {
		// With no terminal to tell by, take herdr for the inner one.
		places = places[:1]
	}
	var errs []error
	for _, place := range places {
		// An agent that is quitting does not wait for its hooks, even those it runs in the background.
		sync := place.SyncLater
		if a.Hook.Async && !event.Ended {
			sync = place.Sync
		}
		note.Pane = place.Pane
		errs = append(errs, sync(note))
	}
	return errors.Join(errs...)
}
