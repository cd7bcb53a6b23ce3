// Package host lists the multiplexers. Each subfolder is one place where names are shown.
package host

import (
	"earmark/internal/env"
	"earmark/internal/host/herdr"
	"earmark/internal/host/mux"
	"earmark/internal/host/tmux"
	"earmark/internal/ledger"
)

// Place is a pane of a server.
type Place struct {
	mux.Host
	Pane string
}

// Here returns the panes that a process's variables speak of, herdr's first.
// There are two when one multiplexer runs inside the other.
func Here(e env.Env) []Place {
	var places []Place
	for _, here := range []func(env.Env) (mux.Host, string, bool){herdr.Here, tmux.Here} {
		if host, pane, ok := here(e); ok {
			places = append(places, Place{host, pane})
		}
	}
	return places
}

// At returns a server that the ledger knows.
func At(e env.Env, server ledger.Server) (mux.Host, bool) {
	switch server.Kind {
	case herdr.Kind:
		return herdr.At(e, server.Socket), true
	case tmux.Kind:
		return tmux.At(e, server.Socket), true
	}
	return mux.Host{}, false
}
