//go:build linux || darwin

package process

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Getenv("CHILD") != "" {
		_, _ = os.Stdout.WriteString("up")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	m.Run()
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the process was never seen %s", what)
		}
	}
}

func TestLifeOfAProcess(t *testing.T) {
	t.Parallel()
	self, _ := os.Executable()
	// Linux puts the name in brackets, among fields that spaces part.
	link := t.TempDir() + "/a) Z (b"
	if err := os.Symlink(self, link); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), link, "two words", "last")
	child.Env = []string{"CHILD=a=b c"}
	_, _ = child.StdinPipe()
	out, _ := child.StdoutPipe()
	began := time.Now()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = child.Wait() })
	if _, err := out.Read(make([]byte, 2)); err != nil {
		t.Fatal(err)
	}
	pid := child.Process.Pid

	info, err := Stat(pid)
	if err != nil || info.Parent != os.Getpid() || info.Stopped || runtime.GOOS == "linux" && info.Name != "a) Z (b" ||
		info.Started.Before(began.Add(-time.Second)) || info.Started.After(time.Now().Add(time.Second)) {
		t.Errorf("got %+v, %v", info, err)
	}
	if command, err := CommandOf(pid); err != nil || !slices.Equal(command.Args, child.Args) || command.Env.Get("CHILD") != "a=b c" {
		t.Errorf("got %+v, %v", command, err)
	}

	_ = child.Process.Signal(syscall.SIGSTOP)
	eventually(t, "suspended", func() bool { info, _ := Stat(pid); return info.Stopped })
	_ = child.Process.Kill()
	if runtime.GOOS != "linux" {
		_ = child.Wait()
	}
	eventually(t, "to end", func() bool { _, err := Stat(pid); return err != nil })
	if _, err := CommandOf(pid); err == nil || Terminal(pid) != 0 {
		t.Error("a process that has ended still has a command or a terminal")
	}
}
