package pi

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"earmark/internal/env"
)

const (
	task       = "fix the OAuth redirect loop on the login page"
	modelTitle = "Stop the OAuth redirect loop at login"
	header     = `{"type":"session","id":"s1","cwd":"/nowhere/shop","timestamp":"2026-03-01T10:00:00Z"}`
)

func prompt(text string) string {
	return fmt.Sprintf(`{"type":"message","timestamp":"2026-03-01T10:00:01Z","message":{"role":"user","content":[{"type":"text","text":%q}]}}`, text)
}

func named(name string) string { return fmt.Sprintf(`{"type":"session_info","name":%q}`, name) }

func claimed(fields string) string {
	return `{"type":"custom","customType":"earmark","data":{"session":"s1"` + fields + `}}`
}

// converse plays the extension for one job, and lists its calls and the rungs of its claims.
func converse(t *testing.T, e env.Env, s start, entries ...string) string {
	t.Helper()
	s.Version, s.Entries = protocolVersion, []byte("["+strings.Join(entries, ",")+"]")
	stdin, toJob := io.Pipe()
	fromJob, stdout := io.Pipe()
	defer toJob.Close()
	go func() { stdout.CloseWithError(Serve(t.Context(), e, stdin, stdout)) }()
	out, in := json.NewEncoder(toJob), json.NewDecoder(fromJob)
	_ = out.Encode(s)
	var log []string
	for {
		var m message
		if err := in.Decode(&m); errors.Is(err, io.EOF) {
			return strings.Join(log, ", ")
		} else if err != nil {
			t.Fatal(err)
		}
		result := ""
		switch m.Type {
		case "model":
			result = `,"result":{"provider":"p","id":"m"}`
		case "complete":
			log = append(log, "call")
			result = `,"result":{"stopReason":"stop","content":[{"type":"thinking","text":"Hmm\n"},{"type":"text","text":"` + modelTitle + `"}]}`
		case "claim":
			log = append(log, fmt.Sprintf("%s%s sets=%v", m.Claim.Rung, m.Claim.Placeholder, m.Name != ""))
		case "done":
			log = append(log, fmt.Sprint("settled=", m.Settled))
		}
		if m.ID != 0 {
			_, _ = fmt.Fprintf(toJob, `{"id":%d%s}`, m.ID, result)
		}
	}
}

func TestWhoseNameItIs(t *testing.T) {
	t.Parallel()
	const (
		ours   = "local sets=true, call, pi sets=true, settled=true"
		theirs = "manual sets=false, settled=true"
		six    = "fix the OAuth redirect loop on"
	)
	final := claimed(`,"title":"Old name","label":"Old","slug":"old","rung":"pi","final":true`)
	for about, c := range map[string]struct {
		web      bool
		variable string
		entries  []string
		want     string
	}{
		"nobody's":                        {entries: []string{claimed(""), prompt(task)}, want: ours},
		"nobody's, with no task":          {entries: []string{prompt("ok")}, want: "settled=false"},
		"cleared":                         {entries: []string{named("mine"), prompt(task), named("")}, want: ours},
		"the user's":                      {entries: []string{named("mine"), prompt(task)}, want: theirs},
		"the user's, though we had it":    {entries: []string{prompt(task), claimed(`,"title":"X"`), named("X"), named("X")}, want: theirs},
		"the user's, after a damaged one": {entries: []string{prompt(task), `{"type":"custom","data":7}`, named("X")}, want: theirs},
		"ours, unknown to the ledger":     {variable: "EARMARK_FOLLOW=1", entries: []string{prompt(task), final, named("Old name")}, want: "settled=false"},
		"nobody's, with naming off":       {variable: "EARMARK_ENABLED=0", web: true, entries: []string{prompt(task)}, want: "settled=true"},
		"nobody's, with no model allowed": {variable: "EARMARK_ENGINE=local", entries: []string{prompt(task)}, want: "local sets=true, settled=true"},
		"PI WEB's to take":                {web: true, entries: []string{prompt("ok")}, want: "New session sets=true, settled=false"},
		"PI WEB's fallback":               {web: true, entries: []string{claimed(""), prompt(task), named(six)}, want: ours},
		"the same words, given before":    {web: true, entries: []string{named(six), claimed(""), prompt(task)}, want: theirs},
		"the same words, outside PI WEB":  {entries: []string{claimed(""), prompt(task), named(six)}, want: theirs},
	} {
		t.Run(about, func(t *testing.T) {
			t.Parallel()
			e := env.Env{"HOME=" + t.TempDir(), c.variable}
			got := converse(t, e, start{Command: auto, Web: c.web}, append([]string{header}, c.entries...)...)
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestForkWithNoTaskOfItsOwnIsNamedOnlyOnRequest(t *testing.T) {
	t.Parallel()
	e := env.Env{"HOME=" + t.TempDir()}
	fork := `{"type":"session","id":"s2","cwd":"/nowhere/shop","timestamp":"2026-03-01T11:00:00Z","parentSession":"/nowhere/s1.jsonl"}`
	if got := converse(t, e, start{Command: auto}, fork, prompt(task)); got != "settled=false" {
		t.Errorf("unasked: %s", got)
	}
	if got := converse(t, e, start{Command: retitle}, fork, prompt(task)); !strings.HasSuffix(got, "call, pi sets=true, settled=true") {
		t.Errorf("asked: %s", got)
	}
}

func TestBadStartIsRefused(t *testing.T) {
	t.Parallel()
	for input, want := range map[string]string{
		"":                                "run by the pi extension",
		"hello":                           "run by the pi extension",
		`{"version":2,"command":"auto"}`:  "differ in version",
		`{"version":1,"command":"dance"}`: "differ in version",
		`{"version":1,"command":"auto"}`:  "no session header",
	} {
		err := Serve(t.Context(), env.Env{"HOME=" + t.TempDir()}, strings.NewReader(input), io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}
