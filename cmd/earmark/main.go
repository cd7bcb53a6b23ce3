// Earmark names coding-agent sessions after their tasks.
package main

import (
	"context"
	"fmt"
	"os"

	"earmark/internal/cli"
	"earmark/internal/env"
	"earmark/internal/host/pi"
)

// version is set by the linker in a release.
var version string

func main() {
	os.Exit(run(os.Args[1:]))
}

// run serves the hosts' hidden commands itself: they fire on every prompt and
// event, and should not pay for the command tree.
func run(args []string) int {
	var name, arg string
	if len(args) > 0 {
		name = args[0]
	}
	if len(args) > 1 {
		arg = args[1]
	}
	e := env.Env(os.Environ())
	if name == "pi-job" {
		// Not quietly: the extension shows the user why a job failed.
		if err := pi.Serve(context.Background(), e, os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, "earmark:", err)
			return 1
		}
		return 0
	}
	if serve := hidden(e, name, arg); serve != nil {
		quietly(e, name, serve)
		return 0
	}
	return cli.Main(version, args, e, os.Stdin, os.Stdout, os.Stderr)
}
