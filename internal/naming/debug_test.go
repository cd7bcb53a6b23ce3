package naming

import (
	"os"
	"strings"
	"testing"
)

func TestDebugLogsEachStepOnce(t *testing.T) {
	t.Parallel()
	for _, debug := range []bool{false, true} {
		j, f := newJob(t)
		j.Settings.Debug = debug
		f.say("fix the OAuth redirect loop", false)
		f.answer("Fix OAuth redirect")
		state := ask(t, j)
		step(t, j)
		log, _ := os.ReadFile(j.Ledger.LogPath())
		lines := strings.Count(string(log), "claude s1: ")
		if debug && (lines != len(state.Steps) || !strings.Contains(string(log), "took the model's title")) || !debug && len(log) > 0 {
			t.Errorf("debug %t: %d steps, and the log:\n%s", debug, len(state.Steps), log)
		}
	}
}
