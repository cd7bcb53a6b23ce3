// Command train turns the corpus into lessons for train.py: one JSON line for the sizes of the tables, then one a lesson.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"

	"earmark/internal/title/source"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run(files []string) error {
	examples, err := readCorpus(files)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	encoder := json.NewEncoder(out)
	if err := encoder.Encode(map[string]int{"features": int(source.AllFeatures), "stepFeatures": source.StepFeatures}); err != nil {
		return err
	}
	tasks, spelled := 0, 0
	for n, e := range examples {
		if e.title != "" {
			tasks++
		}
		for _, l := range lessons(n, e) {
			if l.Own && len(l.Names) > 0 && l.Names[0].Kind == asTitle {
				spelled++
			}
			if err := encoder.Encode(l); err != nil {
				return err
			}
		}
	}
	fmt.Fprintf(os.Stderr, "%d of %d titles can be spelled from their prompts\n", spelled, tasks)
	return out.Flush()
}
