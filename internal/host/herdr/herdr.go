// Package herdr is the herdr plugin: events in, labels and metadata out.
package herdr

import (
	"errors"

	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/host/herdr/api"
	"earmark/internal/host/mux"
	"earmark/internal/ledger"
)

const (
	// Kind is herdr's name in the ledger.
	Kind = "herdr"
	// PluginID is our id in herdr, and the source of our metadata.
	PluginID = "earmark"
)

var errNoSocket = errors.New("HERDR_SOCKET_PATH is not set")

// At returns the herdr server that listens on socket.
func At(e env.Env, socket string) mux.Host {
	client := api.Client{Socket: socket}
	return mux.Host{
		Server: ledger.Server{Kind: Kind, Socket: socket},
		Look:   func() (mux.View, error) { return look(client, e) },
		Env:    e, Inherited: e.Get("HERDR_PLUGIN_ID") != "", Resumes: true, Settings: config.Herdr,
	}
}

// Here returns the server and the pane that a process was started in.
func Here(e env.Env) (host mux.Host, pane string, ok bool) {
	socket := e.Get("HERDR_SOCKET_PATH")
	return At(e, socket), e.Get("HERDR_PANE_ID"), socket != ""
}

// Refresh brings every pane up to date, for a caller that has named a session
// itself. Outside herdr it does nothing.
func Refresh(e env.Env) {
	if host, _, ok := Here(e); ok {
		if err := host.Sync(mux.Note{}); err != nil {
			ledger.Open(e).Log("herdr: %v", err)
		}
	}
}
