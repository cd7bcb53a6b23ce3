// Package tmux names tmux windows and panes, for agents that run outside herdr.
package tmux

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/host/mux"
	"earmark/internal/ledger"
	"earmark/internal/process"
	"earmark/internal/tool"
)

// Kind is tmux's name in the ledger.
const Kind = "tmux"

// At returns the tmux server that listens on socket.
func At(e env.Env, socket string) mux.Host {
	return mux.Host{
		Server: ledger.Server{Kind: Kind, Socket: socket},
		Look:   func() (mux.View, error) { return look(server{socket, e}) },
		Env:    e, Settings: config.Plain,
		SyncAfter: func(pid int) error {
			_, err := process.Detach(e, "tmux-await", strconv.Itoa(pid)+","+socket)
			return err
		},
	}
}

// Await brings a server up to date once a process has ended. It takes "pid,socket".
func Await(e env.Env, arg string) error {
	number, socket, _ := strings.Cut(arg, ",")
	pid, _ := strconv.Atoi(number)
	for _, err := process.Stat(pid); err == nil; _, err = process.Stat(pid) {
		time.Sleep(time.Second / 2)
	}
	return At(e, socket).Sync(mux.Note{})
}

// Here returns the server and the pane that a process was started in.
func Here(e env.Env) (host mux.Host, pane string, ok bool) {
	// The variable is "socket,pid,session", and the socket's path may hold commas.
	fields := strings.Split(e.Get("TMUX"), ",")
	socket := strings.Join(fields[:max(0, len(fields)-2)], ",")
	return At(e, socket), e.Get("TMUX_PANE"), socket != ""
}

// Usual returns the server that a plain `tmux` starts, if it has a socket and is not the one Here.
func Usual(e env.Env) (host mux.Host, ok bool) {
	socket, err := filepath.EvalSymlinks(filepath.Join(cmp.Or(e.Get("TMUX_TMPDIR"), "/tmp"), "tmux-"+strconv.Itoa(os.Getuid()), "default"))
	here, _, _ := Here(e)
	return At(e, socket), err == nil && socket != here.Server.Socket
}

type server struct {
	socket string
	env    env.Env
}

// command is one tmux command, in words.
type command []string

// run sends commands in one go, as starting tmux is most of their cost.
func (s server) run(commands ...command) (string, error) {
	args := []string{"-u", "-S", s.socket}
	for _, c := range commands {
		for _, word := range c {
			// tmux takes a word that ends in a semicolon for the end of a command.
			if rest, ok := strings.CutSuffix(word, ";"); ok {
				word = rest + `\;`
			}
			args = append(args, word)
		}
		args = append(args, ";")
	}
	return tool.Run(s.env, "tmux", args[:len(args)-1]...)
}
