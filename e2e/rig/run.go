package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
)

// These variables carry a run's facts into the process that runs the tests.
const (
	scratchVar = "EARMARK_RIG_SCRATCH" // the folder that holds the run's worlds and its build
	openVar    = "EARMARK_RIG_OPEN"    // why the network is not cut off, if it is not
)

// exitNoLoopback is how that process says that it has a network, but no right to set it up.
const exitNoLoopback = 125

// Run calls tests in a copy of this process whose network has loopback only, and returns their exit
// code. Afterwards it ends every process that they left, even if they crashed or timed out.
// Where no such network can be made the tests still run, and those of real agents skip.
func Run(tests func() int) int {
	if os.Getenv(scratchVar) != "" {
		if err := raiseLoopback(); err != nil {
			return exitNoLoopback
		}
		return tests()
	}
	// Not TMPDIR: on macOS it is too long to hold a Unix socket.
	scratch, err := os.MkdirTemp("/tmp", "em")
	if err != nil {
		return fail(err)
	}
	if os.Getenv("EARMARK_KEEP") == "" {
		defer os.RemoveAll(scratch)
	} else {
		fmt.Fprintln(os.Stderr, "rig: keeping", scratch)
	}
	// The build runs inside, where nothing can be fetched.
	if out, err := exec.Command("go", "mod", "download").CombinedOutput(); err != nil {
		return fail(fmt.Errorf("go mod download: %w: %s", err, out))
	}
	if err := os.Setenv(scratchVar, scratch); err != nil {
		return fail(err)
	}
	code, unsealed := runSealed()
	if code == exitNoLoopback {
		unsealed = errors.New("user namespaces are restricted (see docs/testing.md)")
	}
	if unsealed == nil {
		return code
	}
	if err := os.Setenv(openVar, unsealed.Error()); err != nil {
		return fail(err)
	}
	return tests()
}

func fail(err error) int {
	fmt.Fprintln(os.Stderr, "rig:", err)
	return 1
}
