// Package process looks at the user's running programs, and starts our own in the background.
package process

import (
	"time"

	"earmark/internal/env"
)

// Info is what the system tells of a process.
type Info struct {
	Parent int
	Name   string
	// Terminal numbers the controlling terminal. It is 0 for a process with none.
	Terminal int
	// Foreground is the leader of the terminal's foreground process group.
	Foreground int
	Started    time.Time
	// Stopped says that it is suspended, as by Ctrl-Z.
	Stopped bool
}

// Command is how a process was started.
type Command struct {
	Args []string
	Env  env.Env
}

// maxDepth bounds a walk along parents, which a reused id could turn into a loop.
const maxDepth = 32

// Terminal returns the terminal of a process or, as agents run their hooks with
// none, of its nearest ancestor that has one. It returns 0 if none has.
func Terminal(pid int) int {
	for range maxDepth {
		info, err := Stat(pid)
		if err != nil || info.Terminal != 0 {
			return info.Terminal
		}
		pid = info.Parent
	}
	return 0
}
