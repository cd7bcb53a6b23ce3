// Package storedtest holds the checks that every agent's store must pass.
package storedtest

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"earmark/internal/agent"
	"earmark/internal/env"
	"earmark/internal/title"
)

// Case is an entry of a recorded expected.json.
type Case struct {
	First       string `json:"first_prompt"`
	Substantive string `json:"first_substantive_prompt"`
	AfterFork   string `json:"first_prompt_after_fork"`
	Native      string `json:"native_title"`
	Manual      string `json:"manual_title"`

	ID     string `json:"session_id"`
	Parent string `json:"parent_id"`
	Kind   string `json:"session_kind"`
	Home   string `json:"grok_home"`
	File   string `json:"file"`
	PID    int    `json:"pid"`

	// The recordings leave these to the test.
	Unattended bool `json:"-"`
	// Titled is the prompt that the native title is made from.
	Titled string `json:"-"`
}

// Cases reads testdata/expected.json.
func Cases(t testing.TB) map[string]Case {
	t.Helper()
	var cases map[string]Case
	if err := json.Unmarshal([]byte(Read(t, "testdata/expected.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	return cases
}

// Check compares a stored session with its case.
func Check(t *testing.T, s agent.Store, e env.Env, ref agent.Ref, c Case) {
	t.Helper()
	session, prompts := Load(t, s, e, ref)
	first := func(test func(agent.Prompt) bool) string {
		if i := slices.IndexFunc(prompts, test); i >= 0 {
			return prompts[i].Text
		}
		return ""
	}
	got := c
	got.Native, got.Manual, got.Unattended = session.Native, session.Manual, session.Unattended
	got.First = first(func(agent.Prompt) bool { return true })
	// Whether a bare command holds a task is for the namer to say.
	got.Substantive = first(func(p agent.Prompt) bool { return p.Text[0] == '/' || !title.Trivial(p.Text) })
	got.Titled, got.AfterFork = first(func(p agent.Prompt) bool { return p.Titled }), ""
	if len(prompts) > 0 && prompts[0].Inherited {
		got.AfterFork = first(func(p agent.Prompt) bool { return !p.Inherited })
	}
	if diff := cmp.Diff(c, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if !strings.HasPrefix(session.Dir, "/home/user/") {
		t.Errorf("Dir = %q", session.Dir)
	}
	if slices.ContainsFunc(prompts, func(p agent.Prompt) bool { return p.At.IsZero() }) {
		t.Error("a prompt has no time")
	}
	for _, text := range []string{c.First, c.Native, c.Manual} {
		if text != "" && strings.Contains(session.Memo, text) {
			t.Errorf("the memo holds %q", text)
		}
	}
}

// Load locates and reads a whole session, and checks that its memo changes nothing.
func Load(t testing.TB, s agent.Store, e env.Env, ref agent.Ref) (agent.Session, []agent.Prompt) {
	t.Helper()
	ref, err := s.Locate(e, ref)
	if err != nil {
		t.Fatal(err)
	}
	session := Reread(t, s, e, agent.Session{Ref: ref})
	if diff := cmp.Diff(session, Reread(t, s, e, session)); diff != "" {
		t.Errorf("reading with the memo (-first +second):\n%s", diff)
	}
	var prompts []agent.Prompt
	for p, err := range s.Prompts(e, ref) {
		if err != nil {
			t.Fatal(err)
		}
		prompts = append(prompts, p)
	}
	return session, prompts
}

// Reread reads a session with the memo of an earlier result.
func Reread(t testing.TB, s agent.Store, e env.Env, last agent.Session) agent.Session {
	t.Helper()
	session, err := s.Read(e, last.Ref, last.Memo)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// Grow writes a transcript a piece at a time, as an agent does, and checks that
// reading along with a memo ends as one read does. The pieces end inside lines.
func Grow(t *testing.T, s agent.Store, e env.Env, ref agent.Ref, path, text string) {
	t.Helper()
	var along agent.Session
	Write(t, path, "")
	for piece := range slices.Chunk([]byte(text), 701) {
		Append(t, path, string(piece))
		next, err := s.Read(e, ref, along.Memo)
		if err != nil && !errors.Is(err, agent.ErrNoSession) {
			t.Fatal(err)
		}
		along = next
	}
	whole := Reread(t, s, e, agent.Session{Ref: ref})
	whole.Memo, along.Memo = "", ""
	if diff := cmp.Diff(whole, along); diff != "" {
		t.Errorf("(-at once +piece by piece):\n%s", diff)
	}
}

// Survive reads a store that holds anything at all. It may fail, but what it yields must be sound.
func Survive(t *testing.T, s agent.Store, e env.Env, ref agent.Ref, memo string) {
	t.Helper()
	_, _ = s.Read(e, ref, memo)
	if first, err := s.Read(e, ref, ""); err == nil {
		second, err := s.Read(e, ref, first.Memo)
		if err != nil || second.Manual != first.Manual || second.Native != first.Native {
			t.Errorf("with the memo %+v, %v; without %+v", second, err, first)
		}
	}
	for p, err := range s.Prompts(e, ref) {
		if err == nil && (strings.TrimSpace(p.Text) == "" || len(p.Text) > 70_000 || !utf8.ValidString(p.Text)) {
			t.Errorf("prompt of %d bytes: %.80q", len(p.Text), p.Text)
		}
	}
}

// Home returns the environment of a user with an empty home folder.
func Home(t testing.TB) env.Env { return env.Env{"HOME=" + t.TempDir()} }

// Read returns a file's text.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Write makes a file and its folders, and returns its path.
func Write(t T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatalf("%v", err)
	}
	return path
}

// Append adds text to a file, which it makes if need be.
func Append(t T, path, text string) {
	t.Helper()
	f, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		_, err = f.WriteString(text)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Identifies checks the answer for a pane: a session's id, or an error.
func Identifies(t *testing.T, a agent.Agent, e env.Env, p agent.Pane, want any) agent.Ref {
	t.Helper()
	ref, err := a.Identify(e, p)
	if wantErr, _ := want.(error); !errors.Is(err, wantErr) || wantErr == nil && ref.ID != want {
		t.Errorf("Identify(title %q) = %q, %v; want %v", p.Title, ref.ID, err, want)
	}
	return ref
}

// Screen returns a pane's Screen that shows these lines.
func Screen(lines ...string) func() string {
	return func() string { return strings.Join(lines, "\n") }
}

// NoScreen returns a pane's Screen that fails the test: it costs a call to the host.
func NoScreen(t *testing.T) func() string {
	return func() string {
		t.Error("the screen was read")
		return ""
	}
}
