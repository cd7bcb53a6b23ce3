package naming

import (
	"strings"
	"testing"
	"time"

	"earmark/internal/ledger"
)

// A prompt hook also sees a prompt that another of the user's hooks then blocks.
func TestPromptThatTheAgentNeverTookIsNotSent(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	f.answer("Speed up CSV importer\nspeed-up-csv-importer")
	j.Typed = "summarize the merger contract with Initech"
	expect(t, step(t, j), ledger.Local, "", AwaitNative)
	j.Typed = ""
	outwait(t, j)
	if ask(t, j); len(f.calls) > 0 {
		t.Fatalf("sent %q", f.calls)
	}

	f.say("speed up the CSV importer", false)
	if state := step(t, j); !strings.Contains(state.Name.Title, "CSV") {
		t.Errorf("still named %q", state.Name.Title)
	}
	expect(t, ask(t, j), "claude", "Speed up CSV importer", Nothing)
	if len(f.calls) != 1 || strings.Contains(f.calls[0], "merger") {
		t.Errorf("sent %q", f.calls)
	}
}

func TestModelWaitsForTheStoreToHaveATypedPrompt(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	j.Settings.Engine, j.Typed = []string{"claude"}, oauth
	first := step(t, j)
	expect(t, first, ledger.Local, "", AwaitNative)
	j.Typed = ""
	f.say(oauth, true)
	expect(t, step(t, j), ledger.Local, first.Name.Title, AskModel)
}

func TestOfflineNameYieldsToThePromptThatTheAgentTook(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	j.Settings.Engine, j.Typed = []string{ledger.Local}, oauth
	step(t, j)
	j.Typed = ""
	f.say("speed up the CSV importer", true)
	if state := step(t, j); !state.Final || !strings.Contains(state.Name.Title, "CSV") {
		t.Errorf("named %q, final: %v", state.Name.Title, state.Final)
	}
}

func TestInstallDatesFromAHooksJobToo(t *testing.T) {
	t.Parallel()
	j, f := newJob(t)
	j.Typed = oauth
	f.say(oauth, true)
	step(t, j)
	after := time.Now()
	if installed, err := j.Ledger.Installed(); err != nil || installed.After(after) {
		t.Errorf("installed at %v, after the first job at %v: %v", installed, after, err)
	}
}
