// Bench measures earmark from outside, and prints the table of docs/performance.md.
//
//	[PEER=path/to/herdr-plugin-renamer] go run ./e2e/bench [-write FILE] [SECTION...]
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"time"

	"earmark/e2e/rig"
)

type section struct {
	name string
	run  func(*trial)
}

func sections() []section {
	return []section{
		{"event", fromEvent}, {"enter", fromEnter}, {"cpu", cpu}, {"model", aroundModel}, {"hook", fromHook},
		{"pi", inPi}, {"name", nameCommand}, {"scale", atScale},
	}
}

func main() {
	page := flag.String("write", "", "a Markdown page whose table is to be replaced")
	flag.Parse()
	var names []string
	for _, s := range sections() {
		names = append(names, s.name)
	}
	for _, name := range flag.Args() {
		if !slices.Contains(names, name) {
			fmt.Fprintf(os.Stderr, "bench: no section %q among %v\n", name, names)
			os.Exit(2)
		}
	}
	if flag.NArg() > 0 {
		names = flag.Args()
	}
	os.Exit(rig.Run(func() int { return report(names, *page) }))
}

// report fails when a figure could not be taken, not when it misses its target.
func report(names []string, page string) (code int) {
	var rows table
	for _, s := range sections() {
		if !slices.Contains(names, s.name) {
			continue
		}
		began := time.Now()
		t := &trial{name: s.name, rows: &rows, peer: os.Getenv("PEER")}
		if t.run(s.run); t.failed {
			code = 1
		}
		t.Logf("took %s", time.Since(began).Round(time.Second))
	}
	fmt.Print(rows)
	if page != "" {
		if err := rows.replaceIn(page); err != nil {
			fmt.Fprintln(os.Stderr, "bench:", err)
			return 1
		}
	}
	return code
}
