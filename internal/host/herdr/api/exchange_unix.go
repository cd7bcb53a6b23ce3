//go:build unix

package api

import (
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// herdr sleeps 100 ms on a connection that it looks at before the request has arrived.
// A copy on a new connection overtakes it; the bound keeps a busy server from being flooded.
const (
	firstResend = 4 * time.Millisecond
	backoff     = 3
	maxCopies   = 3
)

// exchange sends a request and returns the reply. It makes plain system calls because
// net.Dial does more after connecting, and so meets the stall several times as often.
func exchange(path string, request []byte, how delivery, deadline time.Time) (string, error) {
	first, err := dialAndSend(path, request, deadline)
	if err != nil {
		return "", err
	}
	copies := append(make([]unix.PollFd, 0, maxCopies), first)
	defer func() {
		for _, c := range copies {
			_ = unix.Close(int(c.Fd))
		}
	}()
	for patience := firstResend; how == repeatable && len(copies) < maxCopies; patience *= backoff {
		if patience > time.Until(deadline) {
			break
		}
		if fd, err := awaitAny(copies, time.Now().Add(patience)); err == nil {
			return readLine(fd, deadline)
		}
		if slices.ContainsFunc(copies, wasRead) {
			break // herdr is at work on it, and a copy would only add to the work
		}
		next, err := dialAndSend(path, request, deadline)
		if err != nil {
			break
		}
		copies = append(copies, next)
	}
	fd, err := awaitAny(copies, deadline)
	if err != nil {
		return "", unanswered(err)
	}
	return readLine(fd, deadline)
}

// dialAndSend does nothing between connecting and writing, to give the stall the least chance.
// If it fails, herdr has not had the request's final newline, and will do nothing.
func dialAndSend(path string, request []byte, deadline time.Time) (unix.PollFd, error) {
	fd, err := newSocket()
	if err != nil {
		return unix.PollFd{}, os.NewSyscallError("socket", err)
	}
	// The timeout covers connect too. Zero would mean none.
	timeout := unix.NsecToTimeval(int64(max(time.Until(deadline), time.Millisecond)))
	if err = unix.SetsockoptTimeval(fd, unix.SOL_SOCKET, unix.SO_SNDTIMEO, &timeout); err == nil {
		err = connectAndWrite(fd, path, request)
	}
	if err != nil {
		_ = unix.Close(fd)
		if errors.Is(err, unix.EAGAIN) {
			err = os.ErrDeadlineExceeded
		}
		return unix.PollFd{}, &os.PathError{Op: "send to", Path: path, Err: err}
	}
	return unix.PollFd{Fd: int32(fd), Events: unix.POLLIN}, nil
}

func connectAndWrite(fd int, path string, request []byte) error {
	address := &unix.SockaddrUnix{Name: path}
	_, err := uninterrupted(func() (int, error) { return 0, unix.Connect(fd, address) })
	for err == nil && len(request) > 0 {
		var n int
		if n, err = uninterrupted(func() (int, error) { return unix.Write(fd, request) }); err == nil {
			request = request[n:]
		}
	}
	return err
}

// awaitAny returns the first socket that has something to read, or has been hung up on.
func awaitAny(sockets []unix.PollFd, deadline time.Time) (int, error) {
	_, err := uninterrupted(func() (int, error) {
		return unix.Poll(sockets, int(max(time.Until(deadline)+time.Millisecond-1, 0)/time.Millisecond))
	})
	if err != nil {
		return 0, os.NewSyscallError("poll", err)
	}
	for _, s := range sockets {
		if s.Revents != 0 {
			return int(s.Fd), nil
		}
	}
	return 0, os.ErrDeadlineExceeded
}

// readLine reads the reply from a socket that is ready.
func readLine(fd int, deadline time.Time) (string, error) {
	line := make([]byte, 0, 8<<10)
	for {
		n, err := uninterrupted(func() (int, error) { return unix.Read(fd, line[len(line):cap(line)]) })
		if err != nil {
			return "", unanswered(err)
		}
		if n == 0 {
			return "", unanswered(io.ErrUnexpectedEOF)
		}
		if line = line[:len(line)+n]; line[len(line)-1] == '\n' {
			return string(line), nil
		}
		if len(line) == cap(line) {
			line = slices.Grow(line, 3*len(line))
		}
		if _, err := awaitAny([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, deadline); err != nil {
			return "", unanswered(err)
		}
	}
}

// uninterrupted repeats a system call that a signal cut short, as the Go runtime's own signals do.
func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
