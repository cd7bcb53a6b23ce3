package rig

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Command prepares a program from the world's PATH, with the world's environment, in Project.
// Change Dir or Stdin, or append to Env, and hand it to Try or Output.
func (w *World) Command(name string, args ...string) *exec.Cmd {
	w.t.Helper()
	cmd := exec.Command(w.lookPath(name), args...)
	cmd.Env, cmd.Dir = w.Environ(), w.Project
	cmd.WaitDelay = time.Second // a daemon that it starts may keep its output open
	return cmd
}

// Run runs a program that must succeed, and returns its output without the blanks around it.
func (w *World) Run(name string, args ...string) string {
	w.t.Helper()
	return w.Output(w.Command(name, args...))
}

// Output is Run for a prepared command.
func (w *World) Output(cmd *exec.Cmd) string {
	w.t.Helper()
	result := w.Try(cmd)
	if result.Code != 0 {
		w.t.Fatalf("%s: exit %d\n%s%s", cmd, result.Code, result.Stdout, result.Stderr)
	}
	return strings.TrimSpace(result.Stdout)
}

// Try runs a prepared command that may fail. One that hangs is killed, and its Code is -1.
func (w *World) Try(cmd *exec.Cmd) Result {
	w.t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	w.check(cmd.Start())
	// Long enough for a command that compiles earmark.
	defer time.AfterFunc(5*patience, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); cmd.ProcessState == nil && !errors.Is(err, exec.ErrWaitDelay) {
		w.check(err)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
}

func (w *World) lookPath(name string) string {
	w.t.Helper()
	if strings.Contains(name, "/") {
		return name
	}
	for _, dir := range filepath.SplitList(w.env["PATH"]) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	w.t.Fatalf("%s is not on the world's PATH", name)
	return ""
}

// quote makes text one word for a shell.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
