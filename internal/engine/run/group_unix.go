//go:build unix

package run

import (
	"os/exec"
	"strconv"
	"syscall"
)

// watchdog waits for the end of a pipe that only we hold, which comes even if
// we are killed. Linux's parent-death signal would miss grandchildren, and macOS.
const watchdog = `read _; kill -s KILL -- "-$1"; rm -rf -- "$2"`

// group is a program's process group.
type group struct {
	id       int
	watchdog *exec.Cmd
}

// startGroup starts cmd in a session of its own, where it cannot reach the user's terminal.
func startGroup(cmd *exec.Cmd, scratch string) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return group{}, err
	}
	g := group{id: cmd.Process.Pid}
	g.watchdog = exec.Command("/bin/sh", "-c", watchdog, "earmark-watchdog", strconv.Itoa(g.id), scratch)
	g.watchdog.Env = []string{"PATH=/usr/bin:/bin"}
	g.watchdog.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	_, err := g.watchdog.StdinPipe()
	if err == nil {
		err = g.watchdog.Start()
	}
	if err != nil {
		g.kill()
		_ = cmd.Wait()
	}
	return g, err
}

func (g group) interrupt() { _ = syscall.Kill(-g.id, syscall.SIGTERM) }

func (g group) kill() { _ = syscall.Kill(-g.id, syscall.SIGKILL) }

func (g group) release() {
	_ = g.watchdog.Process.Kill()
	_ = g.watchdog.Wait()
}
