package api

import "golang.org/x/sys/unix"

func newSocket() (int, error) {
	return unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
}

// wasRead reports whether the server has taken all that was written to the socket.
func wasRead(socket unix.PollFd) bool {
	waiting, err := unix.IoctlGetInt(int(socket.Fd), unix.SIOCOUTQ)
	return err == nil && waiting == 0
}
