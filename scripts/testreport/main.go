// Testreport turns `go test -json` back into go test's usual output, and ends by naming each skipped
// test with its reason. Other lines, such as those of Node's test runner, pass through.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
)

// nodeSkip starts the line of a skipped test in Node's report.
const nodeSkip = "﹣ "

type event struct{ Action, Package, Test, Output string }

type report struct {
	out     io.Writer
	running map[string][]string // what each unfinished test has printed, by package and name
	skipped []string
}

func main() { run(os.Stdin, os.Stdout) }

func run(in io.Reader, out io.Writer) {
	r := report{out: out, running: map[string][]string{}}
	for lines := bufio.NewReader(in); ; {
		line, err := lines.ReadString('\n')
		r.add(line)
		if err != nil {
			break
		}
	}
	fmt.Fprintf(out, "\nSkipped tests: %d\n", len(r.skipped))
	for _, test := range r.skipped {
		fmt.Fprintln(out, "  "+test)
	}
}

func (r *report) add(line string) {
	var e event
	if json.Unmarshal([]byte(line), &e) != nil || e.Action == "" {
		if test, ok := strings.CutPrefix(strings.TrimSpace(line), nodeSkip); ok {
			r.skipped = append(r.skipped, "node "+test)
		}
		fmt.Fprint(r.out, line)
		return
	}
	if e.Test == "" {
		r.addForPackage(e)
		return
	}
	test := e.Package + " " + e.Test
	switch e.Action {
	case "output":
		if !strings.HasPrefix(e.Output, "=== ") {
			r.running[test] = append(r.running[test], e.Output)
		}
	case "skip":
		r.skipped = append(r.skipped, test+": "+reason(r.running[test]))
		delete(r.running, test)
	case "pass":
		delete(r.running, test)
	case "fail":
		r.flush(test)
	}
}

func (r *report) addForPackage(e event) {
	if strings.HasPrefix(e.Output, "FAIL") {
		// A panic or a timeout is in the output of a test that never ends.
		for _, test := range slices.Sorted(maps.Keys(r.running)) {
			if strings.HasPrefix(test, e.Package+" ") {
				r.flush(test)
			}
		}
	}
	if e.Output != "PASS\n" {
		fmt.Fprint(r.out, e.Output)
	}
}

func (r *report) flush(test string) {
	fmt.Fprint(r.out, strings.Join(r.running[test], ""))
	delete(r.running, test)
}

// reason is the last message that a skipped test logged, without its place.
func reason(output []string) string {
	for _, line := range slices.Backward(output) {
		if _, rest, ok := strings.Cut(line, ".go:"); ok {
			_, message, _ := strings.Cut(rest, ": ")
			return strings.TrimSpace(message)
		}
	}
	return "no reason given"
}
