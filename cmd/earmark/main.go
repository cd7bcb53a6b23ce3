// Earmark names coding-agent sessions after their tasks.
package main

import (
	"os"

	"earmark/internal/cli"
)

// version is set by the linker in a release.
var version string

func main() {
	os.Exit(run(os.Args[1:]))
}

// run serves the hosts' hidden commands itself: they fire on every prompt and
// event, and should not pay for the command tree.
func run(args []string) int {
	var route string
	if len(args) > 0 {
		route = args[0]
	}
	switch route {
	default:
		return cli.Main(version, args, os.Environ(), os.Stdin, os.Stdout, os.Stderr)
	}
}
