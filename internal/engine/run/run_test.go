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
	"earmark/internal/disk"
	"earmark/internal/env"
	"earmark/internal/tool"
)

func shell(script string, args ...string) Command {
	return Command{Program: tool.Program{Path: "/bin/sh", Env: env.Env{"PATH=/usr/bin:/bin"}}, Args: append([]string{"-c", script, "sh"}, args...)}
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
	for deadline := time.Now().Add(time.Minute); disk.Exists(scratch); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s was left behind", scratch)
		}
	}
}
