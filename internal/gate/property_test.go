package gate

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"earmark/internal/redact"
	"earmark/internal/title"
)

// checkInvariants holds for any reply, prompt and style.
func checkInvariants(t *testing.T, raw, prompt, style string, instructed bool) {
	t.Helper()
	got, err := Judge(raw, Context{prompt, style, instructed})
	switch {
	case err != nil:
		if got != (Answer{}) {
			t.Errorf("Judge(%q) = %q with the error %v", raw, got, err)
		}
	case got.Title == "" || !utf8.ValidString(got.Title) || title.Printable(got.Title) != got.Title:
		t.Errorf("Judge(%q) has the title %q, which is not one printable line", raw, got.Title)
	case redact.Private(got.Title) != got.Title:
		t.Errorf("Judge(%q) has the title %q, which leaks", raw, got.Title)
	case got.Slug != "" && (!isSlug(got.Slug) || len(got.Slug) > 40):
		t.Errorf("Judge(%q) has the slug %q", raw, got.Slug)
	}
}

var wrappings = [...][2]string{
	{"", "\r\n"}, {"Title: ", ""}, {"Here is a title:\n", ""}, {"```\n", "\n```"}, {"<think>Title: Draft</think>\n", ""}, {"**", "**"},
}

func TestWrappingChangesNoVerdict(t *testing.T) {
	t.Parallel()
	for _, v := range readVerdicts(t) {
		for _, w := range wrappings {
			if got, err := Judge(w[0]+v.raw+w[1], v.Context); v.good && got.Title != v.raw || !v.good && err == nil {
				t.Errorf("Judge(%q) = %q, %v", w[0]+v.raw+w[1], got, err)
			}
		}
	}
}

func TestInvariantsOnSplicedReplies(t *testing.T) {
	t.Parallel()
	r, verdicts := rand.New(rand.NewPCG(1, 2)), readVerdicts(t)
	for range 2000 {
		var raw strings.Builder
		v := verdicts[r.IntN(len(verdicts))]
		for _, text := range []string{v.raw, verdicts[r.IntN(len(verdicts))].raw} {
			w := wrappings[r.IntN(len(wrappings))]
			text = w[0] + text + w[1]
			raw.WriteString(text[:r.IntN(len(text)+1)] + "\n"[:r.IntN(2)])
		}
		checkInvariants(t, raw.String(), v.Prompt, v.Style, r.IntN(2) == 0)
	}
}

func TestPlantedSecretNeverShows(t *testing.T) {
	t.Parallel()
	const secret = "Wombat" + "Quartz77"
	for _, v := range readVerdicts(t) {
		typed := v.Prompt + " (password: " + secret + ")"
		for _, prompt := range []string{typed, redact.Secrets(typed)} {
			for _, raw := range []string{v.raw + " " + secret, v.raw + "\nuse-" + strings.ToLower(secret)} {
				got, err := Judge(raw, Context{Prompt: prompt, Style: v.Style})
				shown := got.Title + got.Slug
				if err != nil {
					shown = err.Error()
				}
				if strings.Contains(strings.ToLower(shown), "wombat") {
					t.Errorf("Judge(%q) for %q shows %q", raw, prompt, shown)
				}
			}
		}
	}
}

func FuzzJudge(f *testing.F) {
	for i, v := range readVerdicts(f) {
		w := wrappings[i%len(wrappings)]
		f.Add(w[0]+v.raw+w[1], v.Prompt, v.Style, false)
	}
	f.Add(`{"title":"Fix login","slug":"fix-login"}`, "fix the login", "auto", true)
	f.Add("⠋ Working - Fix login - grok", "", "auto", false)
	f.Fuzz(checkInvariants)
}

func BenchmarkJudge(b *testing.B) {
	for b.Loop() {
		if _, err := Judge("Login rate limiting\nlogin-rate-limiting", Context{Prompt: limiting, Style: "auto"}); err != nil {
			b.Fatal(err)
		}
	}
}
