package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earmark/internal/title/network"
	"earmark/internal/title/phrase"
	"earmark/internal/title/prose"
	"earmark/internal/title/source"
)

func corpus(t *testing.T) []example {
	t.Helper()
	files, _ := filepath.Glob("corpus/*.txt")
	examples, err := readCorpus(files)
	if err != nil || len(examples) == 0 {
		t.Fatal("no corpus: ", err)
	}
	return examples
}

// cost is the negative logarithm of a name's chance at its usual width.
func cost(l lesson, name spelling) (total float64) {
	size := 4 * len(l.choices)
	stepAt := func(at, choice int) source.Step {
		step := name.Steps[at*size+4*choice:]
		return source.Step{Features: [3]uint8(step), Width: int(step[3])}
	}
	width, kind := 0, network.Title
	for at, word := range name.Words {
		width += stepAt(at, word).Width
	}
	if name.Kind == asLabel {
		kind = network.Label
	}
	w := network.Read(l.source).Writer(l.choices)
	state := w.Start(kind, max(width, []int{asTitle: 28, asLong: 64, asLabel: 14}[name.Kind]))
	for at := range len(name.Words) + 1 {
		var open []int
		var steps []source.Step
		for i := range l.choices {
			if step := stepAt(at, i); step.Width > 0 && step.Width <= state.Room {
				open, steps = append(open, i), append(steps, step)
			}
		}
		chances, right := w.Chances(nil, state, open, steps), len(open)
		if at < len(name.Words) {
			right = slices.Index(open, name.Words[at])
			state = w.After(state, open[right], steps[right])
		}
		total -= math.Log(float64(chances[right]))
	}
	return total
}

// The embedded weights must mean in Go what they meant in training. A new word in a list may move a few costs.
func TestTheNetworkAgreesWithItsTraining(t *testing.T) {
	t.Parallel()
	var want, got []float64
	data, err := os.ReadFile("testdata/costs.json")
	if err != nil || json.Unmarshal(data, &want) != nil || len(want) < 50 {
		t.Fatal("no costs: ", err)
	}
	examples := corpus(t)
	for n := 0; len(got) < len(want); n++ {
		for _, l := range lessons(n, examples[n]) {
			for _, name := range l.Names {
				if len(l.choices) <= phrase.MostChoices {
					got = append(got, cost(l, name))
				}
			}
		}
	}
	agreed := 0
	for _, c := range want {
		if slices.ContainsFunc(got, func(other float64) bool { return math.Abs(c-other) < 0.001 }) {
			agreed++
		}
	}
	if 10*agreed < 8*len(want) {
		t.Errorf("only %d of %d costs agree: train again\n got %.3f\nwant %.3f", agreed, len(want), got, want)
	}
}

func TestAlignSpellsANameFromThePrompt(t *testing.T) {
	t.Parallel()
	s := source.Of(prose.Read("the TestLeaseRenewal cookies in src/cart.ts break authentication"))
	var choices []source.Choice
	for i := range s.Len() {
		choices = s.Choices(choices, i)
	}
	for _, name := range []string{"Fix cart auth", "LeaseRenewal cookie", "Authentication in cart.ts"} {
		if got := s.Write(align(s, choices, name, nil)); got != name {
			t.Errorf("got %q, want %q", got, name)
		}
	}
	if got := align(s, choices, "Repair the basket", nil); got != nil {
		t.Errorf("spelled %q from words that are not there", s.Write(got))
	}
}

func TestABrokenExampleIsNamed(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "broken.txt")
	if err := os.WriteFile(file, []byte("@@ en short\nok\n=> -\n@@ en direct\nfix ci\n=> Fix CI | CI\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := readCorpus([]string{file}); err == nil || !strings.Contains(err.Error(), "broken.txt: example 2") {
		t.Errorf("got %v", err)
	}
}

func TestAFrameTakesTasksOfItsLanguage(t *testing.T) {
	t.Parallel()
	all := filled([]example{
		{language: "en", prompt: "Be brief.\n" + placeholder, frame: true},
		{language: "en", prompt: "fix ci", title: "Fix CI"},
		{language: "de", prompt: "CI reparieren", title: "CI reparieren"},
	})
	if len(all) != 2+tasksPerFrame {
		t.Fatalf("got %+v", all)
	}
	for _, e := range all[2:] {
		if e.prompt != "Be brief.\nfix ci" || e.title != "Fix CI" {
			t.Errorf("got %+v", e)
		}
	}
}
