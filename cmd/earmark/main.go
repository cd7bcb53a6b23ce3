// Earmark names coding-agent sessions after their tasks.
package main

import (
	"os"

	"earmark/internal/cli"
	"earmark/internal/env"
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
	if serve := hidden(e, name, arg); serve != nil {
		quietly(e, name, serve)
		return 0
	}
	return cli.Main(version, args, e, os.Stdin, os.Stdout, os.Stderr)
}
