//go:build unix

package process

import (
	"os"
	"syscall"

	"earmark/internal/env"
)

// Detach starts this program again in a session of its own. The child holds
// none of our streams, so whoever waits for us does not wait for it.
func Detach(e env.Env, args ...string) (pid int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return 0, err
	}
	defer func() { _ = null.Close() }()
	// os.StartProcess would first fork once more, to learn whether the kernel has pidfds.
	return syscall.ForkExec(self, append([]string{self}, args...), &syscall.ProcAttr{
		Dir: "/", Env: e, Files: []uintptr{null.Fd(), null.Fd(), null.Fd()},
		Sys: &syscall.SysProcAttr{Setsid: true},
	})
}
