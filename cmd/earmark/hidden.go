package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"earmark/internal/agent"
	"earmark/internal/control"
	"earmark/internal/env"
	"earmark/internal/host/herdr"
	"earmark/internal/host/hook"
	"earmark/internal/host/mux"
	"earmark/internal/host/tmux"
	"earmark/internal/ledger"
	"earmark/internal/setup"
)

// hidden returns the function behind a command that only hosts call, or nil.
func hidden(e env.Env, name, arg string) func() error {
	switch name {
	case "herdr-event":
		return func() error { return errors.Join(herdr.Event(e), refreshHooks(e)) }
	case "herdr-action":
		return func() error { return control.Action(e, arg) }
	case "herdr-popup":
		return func() error { return herdr.Popup(e, os.Stdin, os.Stdout) }
	case "herdr-watch":
		return func() error { return watch(herdr.At(e, arg)) }
	case "tmux-watch":
		return func() error { return watch(tmux.At(e, arg)) }
	case "tmux-await":
		return func() error { return tmux.Await(e, arg) }
	case "hook":
		return func() error { return hook.Run(e, arg, os.Stdin) }
	}
	return nil
}

// quietly logs whatever goes wrong, and shows nothing: a hook's output reaches
// the model, and the exit code of a panic would block the user's prompt.
func quietly(e env.Env, name string, serve func() error) {
	defer func() {
		if crash := recover(); crash != nil {
			ledger.Open(e).Log("%s crashed: %v", name, crash)
		}
	}()
	if e.Get(agent.Guard) != "" {
		return
	}
	if err := serve(); err != nil {
		ledger.Open(e).Log("%s: %v", name, err)
	}
}

// refreshHooks keeps the hooks' program in step with the plugin: herdr tells a plugin nothing of its update.
func refreshHooks(e env.Env) error {
	exe, err := os.Executable()
	if err != nil {
		return err
	}
	return setup.Refresh(e, exe)
}

func watch(host mux.Host) error {
	runtime.GOMAXPROCS(1) // it mostly sleeps, and would wake a second thread at each look
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return host.Watch(ctx)
}
