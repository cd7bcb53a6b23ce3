//go:build unix && !linux

package api

import (
	"syscall"

	"golang.org/x/sys/unix"
)

func newSocket() (int, error) {
	// macOS has no SOCK_CLOEXEC: no child may start before the flag is set.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(fd)
	}
	return fd, err
}

// wasRead is false because only Linux tells a writer what its peer has taken.
func wasRead(unix.PollFd) bool { return false }
