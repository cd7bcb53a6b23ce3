package roster

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"earmark/internal/agent"
	"earmark/internal/agent/stored/storedtest"
	"earmark/internal/env"
)

var hugeMB = flag.Int("huge-mb", 1000, "the size of BenchmarkHugeSession's transcripts")

func eachAgent(t *testing.T, test func(t *testing.T, a agent.Agent, e env.Env, maker *storedtest.Maker)) {
	for _, a := range All() {
		t.Run(a.Name, func(t *testing.T) {
			t.Parallel()
			e := storedtest.Home(t)
			test(t, a, e, storedtest.NewMaker(t, e.Home()))
		})
	}
}

// transcript returns the file that holds a session's prompts.
func transcript(t *testing.T, a agent.Agent, ref agent.Ref) string {
	switch a.Name {
	case "opencode":
		t.Skip("its own tests cover its database")
	case "grok":
		return filepath.Join(ref.Path, "updates.jsonl")
	}
	return ref.Path
}

func TestASessionIsListedAndFoundByItsID(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, a agent.Agent, e env.Env, maker *storedtest.Maker) {
		for entry, err := range a.Store.List(e) {
			t.Errorf("an empty home holds %v, %v", entry, err)
		}
		ref := maker.Make(a.Name, storedtest.Made{Prompt: "add rate limits", Title: "Rate limits", Size: 100_000})
		var listed []agent.Ref
		for entry := range a.Store.List(e) {
			listed = append(listed, entry.Ref)
		}
		s, _ := storedtest.Load(t, a.Store, e, agent.Ref{ID: ref.ID})
		if !cmp.Equal(listed, []agent.Ref{ref}) || s.Ref != ref || s.Native+s.Manual != "Rate limits" || a.Store.Stamp(e, ref) == "" {
			t.Errorf("listed %v, read %+v", listed, s)
		}
		if got, err := a.Store.Locate(e, agent.Ref{ID: "absent"}); !errors.Is(err, agent.ErrNoSession) || got.ID != "absent" {
			t.Errorf("an unknown id: %v, %v", got, err)
		}
	})
}

func TestAnIDIsNeverAPathOrAQuery(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, a agent.Agent, e env.Env, maker *storedtest.Maker) {
		ref := maker.Make(a.Name, storedtest.Made{Prompt: "add rate limits"})
		for _, id := range []string{"", "..", "*", "%", "' OR 1 --", "./" + ref.ID, "../" + filepath.Base(filepath.Dir(ref.Path)) + "/" + ref.ID} {
			if got, err := a.Store.Locate(e, agent.Ref{ID: id}); err == nil {
				t.Errorf("%q finds %v", id, got)
			}
			if a.Hook == nil {
				continue
			}
			if got, err := a.Hook.Parse(e, []byte(storedtest.Line(`{"session_id":%s,"transcript_path":"x"}`, id))); err == nil {
				t.Errorf("a hook takes %q as %v", id, got)
			}
		}
	})
}

func TestResavedTranscriptsReadTheSame(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, a agent.Agent, e env.Env, maker *storedtest.Maker) {
		ref := maker.Make(a.Name, storedtest.Made{Prompt: "add rate limits", Title: "Rate limits"})
		path := transcript(t, a, ref)
		clean := storedtest.Read(t, path)
		want, wantPrompts := storedtest.Load(t, a.Store, e, ref)
		var sorted strings.Builder
		for line := range strings.Lines(clean) {
			var record any
			_ = json.Unmarshal([]byte(line), &record)
			spaced, _ := json.MarshalIndent(record, "", "")
			sorted.WriteString(strings.ReplaceAll(string(spaced), "\n", " ") + "\n")
		}
		for name, text := range map[string]string{
			"CRLF":                   strings.ReplaceAll(clean, "\n", "\r\n"),
			"a BOM":                  "\ufeff" + clean,
			"blank lines":            "\n" + strings.ReplaceAll(clean, "\n", "\n \n"),
			"no last newline":        strings.TrimSpace(clean),
			"a half-written line":    clean + `{"type":"user","message":{"role":"user","content":"unfinis`,
			"a damaged line":         strings.Replace(clean, "\n", "\n\x00\x00\"user\"\n", 1),
			"sorted keys and spaces": sorted.String(),
		} {
			storedtest.Write(t, path, text)
			got, prompts := storedtest.Load(t, a.Store, e, ref)
			if got.Memo = want.Memo; !cmp.Equal(got, want) || !cmp.Equal(prompts, wantPrompts) {
				t.Errorf("with %s: %+v, %+v", name, got, prompts)
			}
		}
	})
}

func TestBadTranscriptsSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, a agent.Agent, e env.Env, maker *storedtest.Maker) {
		ref := maker.Make(a.Name, storedtest.Made{Prompt: "add rate limits"})
		path := transcript(t, a, ref)
		var wide []byte
		for _, unit := range utf16.Encode([]rune(storedtest.Read(t, path))) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		bad := map[string]string{"Dear diary\n": "not JSON lines", string(wide): "UTF-8", `{"name":"a package"}` + "\n": "is not a "}
		for _, other := range All() {
			if other.Name != a.Name && other.Name != "opencode" {
				bad[storedtest.Read(t, transcript(t, other, maker.Make(other.Name, storedtest.Made{Prompt: "x"})))] = "is not a "
			}
		}
		for text, want := range bad {
			storedtest.Write(t, path, text)
			var failure error
			for _, err := range a.Store.Prompts(e, ref) {
				failure = err
			}
			if failure == nil || !strings.Contains(failure.Error(), want) || !strings.Contains(failure.Error(), path) {
				t.Errorf("%.30q: got %v, want %q", text, failure, want)
			}
		}
		if err := os.RemoveAll(ref.Path); err != nil {
			t.Fatal(err)
		}
		if _, err := a.Store.Read(e, ref, ""); !errors.Is(err, agent.ErrNoSession) {
			t.Errorf("when missing: %v", err)
		}
	})
}

// allocated returns how many bytes a function allocates. No other test may run meanwhile.
func allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAPromptOf50MBIsReadInLittleMemory(t *testing.T) {
	prompt := "Why does this crash?\n" + strings.Repeat("  at \"checkout\" (结账.go:100)\n", 50<<20/34) + "Please mend it."
	for _, a := range All() {
		t.Run(a.Name, func(t *testing.T) {
			e := storedtest.Home(t)
			ref := storedtest.NewMaker(t, e.Home()).Make(a.Name, storedtest.Made{Prompt: prompt, Title: "Checkout crash"})
			var (
				s       agent.Session
				prompts []agent.Prompt
			)
			if n := allocated(func() { s, prompts = storedtest.Load(t, a.Store, e, ref) }); n > 25<<20 {
				t.Errorf("allocated %d MB", n>>20)
			}
			if len(prompts) != 1 || !strings.HasPrefix(prompts[0].Text, prompt[:2000]) || !strings.HasSuffix(prompts[0].Text, prompt[len(prompt)-2000:]) ||
				s.Native+s.Manual != "Checkout crash" || s.Dir != "/home/user/shop" {
				t.Errorf("%d prompts in %+v", len(prompts), s)
			}
		})
	}
}

func TestTerminalTitles(t *testing.T) {
	t.Parallel()
	for name, titles := range map[string]map[string]string{
		"claude":   {"✳ Login limits": "Login limits", "⠂ 登录": "登录", "✳ Claude Code": "", "a shell": "", "登 录": "", "": ""},
		"codex":    {"⠹ a | b | app": "a | b", "[ . ] Action Required | Fix cart | app": "Fix cart", "[ ! ] Action Required | app": "", "⠹ app": "", "": ""},
		"pi":       {"π - a - b - shop": "a - b", "π - shop": "", "": ""},
		"opencode": {"OC | Fix cart": "Fix cart", "OpenCode": ""},
		"grok":     {"Fix - cart - grok": "Fix - cart", "⠹ - Thinking - Fix cart - grok": "Fix cart", "⠹ - Thinking - grok": "", "grok": ""},
	} {
		a, _ := Find(name)
		for raw, want := range titles {
			if got := a.TerminalTitle(raw); got != want {
				t.Errorf("%s: %q gives %q, want %q", name, raw, got, want)
			}
		}
	}
}

func benchmarkRead(b *testing.B, size int, run func(b *testing.B, a agent.Agent, e env.Env, last agent.Session)) {
	for _, a := range All() {
		b.Run(a.Name, func(b *testing.B) {
			e := storedtest.Home(b)
			made := storedtest.Made{Prompt: "add rate limits", Title: "Rate limits", Size: size, At: time.Now()}
			last := storedtest.Reread(b, a.Store, e, agent.Session{Ref: storedtest.NewMaker(b, e.Home()).Make(a.Name, made)})
			b.ReportAllocs()
			for b.Loop() {
				run(b, a, e, last)
			}
		})
	}
}

func firstSight(b *testing.B, a agent.Agent, e env.Env, last agent.Session) {
	storedtest.Reread(b, a.Store, e, agent.Session{Ref: last.Ref})
	for range a.Store.Prompts(e, last.Ref) {
		return
	}
	b.Fatal("no prompt")
}

func BenchmarkFirstRead(b *testing.B) { benchmarkRead(b, 400_000, firstSight) }

func BenchmarkHugeSession(b *testing.B) { benchmarkRead(b, *hugeMB*1e6, firstSight) }

func BenchmarkLaterRead(b *testing.B) {
	benchmarkRead(b, 400_000, func(b *testing.B, a agent.Agent, e env.Env, last agent.Session) {
		storedtest.Reread(b, a.Store, e, last)
	})
}
