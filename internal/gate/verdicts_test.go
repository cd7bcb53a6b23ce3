package gate

import (
	"os"
	"strings"
	"testing"
)

type verdict struct {
	Context
	raw  string
	good bool
}

func readVerdicts(tb testing.TB) []verdict {
	tb.Helper()
	data, err := os.ReadFile("testdata/verdicts.txt")
	if err != nil {
		tb.Fatal(err)
	}
	var verdicts []verdict
	var c Context
	for line := range strings.Lines(string(data)) {
		switch mark, text, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"), " "); mark {
		case ">":
			c.Style, c.Prompt, _ = strings.Cut(text, " ")
		case "+", "-":
			verdicts = append(verdicts, verdict{c, text, mark == "+"})
		}
	}
	if len(verdicts) == 0 {
		tb.Fatal("no verdicts")
	}
	return verdicts
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	for _, v := range readVerdicts(t) {
		switch got, err := Judge(v.raw, v.Context); {
		case v.good && got.Title != v.raw:
			t.Errorf("good title %q gave %q, %v", v.raw, got.Title, err)
		case !v.good && err == nil:
			t.Errorf("junk %q passed", v.raw)
		}
	}
}
