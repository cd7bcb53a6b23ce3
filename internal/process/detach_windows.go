package process

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"

	"earmark/internal/env"
)

// Detach starts this program again, with no console window and none of our streams.
func Detach(e env.Env, args ...string) (pid int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(self, args...)
	cmd.Env, cmd.Dir = e, os.TempDir()
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	pid = cmd.Process.Pid
	return pid, cmd.Process.Release()
}
