//go:build unix

package run

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"earmark/internal/agent"
	"earmark/internal/env"
)

func shell(script string, args ...string) Command {
	return Command{Program: Program{"/bin/sh", env.Env{"PATH=/usr/bin:/bin"}}, Args: append([]string{"-c", script, "sh"}, args...)}
}

func runOnce(ctx context.Context, c Command) (Output, error) {
	scratch := NewScratch(nil)
	defer scratch.Close()
	return scratch.Run(ctx, c)
}

func TestRunsInAnEmptyFolderThatGoes(t *testing.T) {
	t.Parallel()
	c := shell(`ls -A; cat; echo " $PWD"`)
	c.Stdin = "hello"
	out, err := runOnce(t.Context(), c)
	dir, ok := strings.CutPrefix(strings.TrimSpace(out.Stdout), "hello ")
	if _, gone := os.Stat(dir); err != nil || !ok || gone == nil {
		t.Errorf("got %+v, %v; the folder: %v", out, err, gone)
	}
}

func TestExitTellsItsKind(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]error{"echo Not logged in >&2; exit 1": agent.ErrLogin, "env no-such-interpreter": agent.ErrProgram} {
		if _, err := runOnce(t.Context(), shell(script)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", script, err, want)
		}
	}
}

// stubborn starts a grandchild that ignores SIGTERM, and holds the pipe $1 open for as long as it lives.
const stubborn = `trap '' TERM; exec 3>"$1"; sleep 600 & echo "$PWD" >&3; echo ready; `

// lifeline makes that pipe. The function returns what was written, once all its writers are dead.
func lifeline(t *testing.T, started func()) (path string, await func() string) {
	path = filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	closed := make(chan string, 1)
	go func() {
		pipe, _ := os.Open(path)
		defer pipe.Close()
		first := make([]byte, 4096)
		n, _ := pipe.Read(first)
		started()
		_, _ = io.Copy(io.Discard, pipe)
		closed <- strings.TrimSpace(string(first[:n]))
	}()
	return path, func() string {
		select {
		case text := <-closed:
			return text
		case <-time.After(time.Minute):
			t.Fatal("a grandchild is still alive")
			return ""
		}
	}
}

func TestNothingOutlivesARun(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"exit", "watch", "deadline"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			pipe, await := lifeline(t, func() {
				if ending == "deadline" {
					cancel()
				}
			})
			c := shell(stubborn+`[ "$2" = exit ] || wait`, pipe, ending)
			c.Watch = func(string) bool { return ending == "watch" }
			if _, err := runOnce(ctx, c); (err != nil) != (ending == "deadline") {
				t.Errorf("got %v", err)
			}
			await()
		})
	}
}

func TestNothingOutlivesAKilledParent(t *testing.T) {
	if pipe := os.Getenv("LIFELINE"); pipe != "" {
		// The pipe is opened on input, which comes only once the watchdog is up.
		c := shell("read _; "+stubborn+"wait", pipe)
		c.Stdin = "\n"
		_, _ = runOnce(t.Context(), c)
		return
	}
	t.Parallel()
	started := make(chan struct{})
	pipe, await := lifeline(t, func() { close(started) })
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = []string{"LIFELINE=" + pipe, "TMPDIR=" + t.TempDir()}
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	<-started
	_ = parent.Process.Kill()
	_ = parent.Wait()
	scratch := await()
	for deadline := time.Now().Add(time.Minute); Stamp(scratch) != ""; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s was left behind", scratch)
		}
	}
}

func TestFind(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	const old, newest = ".nvm/versions/node/v9.0.0/bin", ".nvm/versions/node/v24.1.0/bin"
	for _, path := range []string{old + "/tool", newest + "/tool", old + "/only-old", "mine/first", ".local/bin/first"} {
		path = filepath.Join(home, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	e := env.Env{"HOME=" + home, "PATH=.:" + home + "/mine:/usr/bin"}
	for name, dir := range map[string]string{"tool": newest, "only-old": old, "first": "mine", home + "/.local/bin/first": ".local/bin"} {
		p, err := Find(e, name)
		// The program's own folder leads, for the sake of the interpreter in it.
		if dir = filepath.Join(home, dir); err != nil || filepath.Dir(p.Path) != dir || !strings.HasPrefix(p.Env.Get("PATH"), dir+":") {
			t.Errorf("%s: got %s with PATH %s, %v", name, p.Path, p.Env.Get("PATH"), err)
		}
	}
	for _, name := range []string{"no-such-tool", home + "/mine"} {
		if _, err := Find(e, name); !errors.Is(err, ErrMissing) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
