package api

import (
	"bufio"
	"time"

	"github.com/Microsoft/go-winio"
)

// exchange sends a request, once, and returns the reply. On Windows the file at the socket's
// path is only a marker: herdr listens on a pipe named after it.
func exchange(path string, request []byte, _ delivery, deadline time.Time) (string, error) {
	timeout := time.Until(deadline)
	pipe, err := winio.DialPipe(`\\.\pipe\`+path, &timeout)
	if err != nil {
		return "", err
	}
	defer func() { _ = pipe.Close() }()
	if err := pipe.SetDeadline(deadline); err != nil {
		return "", err
	}
	if _, err := pipe.Write(request); err != nil {
		return "", err
	}
	reply, err := bufio.NewReader(pipe).ReadString('\n')
	if err != nil {
		return "", unanswered(err)
	}
	return reply, nil
}
