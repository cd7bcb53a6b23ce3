//go:build unix

package api

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"
)

const (
	long  = time.Minute
	brief = 200 * time.Millisecond
	pong  = `{"id":"1","result":{"type":"pong","version":"0.8.2"}}` + "\n"
)

// listen returns a socket that nobody serves yet, and a client of it.
func listen(t *testing.T, timeout time.Duration) (*net.UnixListener, Client) {
	t.Helper()
	dir, err := os.MkdirTemp("", "api") //nolint:usetesting // t.TempDir can be too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	path := filepath.Join(dir, "socket")
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener, Client{Socket: path, Timeout: timeout}
}

// answer reads the next connection's request, writes the parts of a reply and hangs up.
func answer(listener net.Listener, parts ...string) {
	conn, err := listener.Accept()
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	_, _ = bufio.NewReader(conn).ReadString('\n')
	for _, part := range parts {
		_, _ = io.WriteString(conn, part)
	}
}

// drain returns the requests that wait on the listener, once their client has gone.
func drain(listener *net.UnixListener) (requests []string) {
	for {
		_ = listener.SetDeadline(time.Now().Add(brief))
		conn, err := listener.Accept()
		if err != nil {
			return requests
		}
		request, _ := io.ReadAll(conn)
		_ = conn.Close()
		requests = append(requests, string(request))
	}
}

func TestACopyOvertakesAStalledRead(t *testing.T) {
	t.Parallel()
	listener, c := listen(t, long)
	go func() {
		if stalled, err := listener.Accept(); err == nil {
			answer(listener, pong)
			<-t.Context().Done()
			_ = stalled.Close()
		}
	}()
	if version, err := c.Ping(); version != "0.8.2" || err != nil {
		t.Errorf("got %q, %v", version, err)
	}
}

func TestOnlyWhatIsSafeToRepeatIsSentAgain(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		call   func(Client) error
		copies int
	}{
		"snapshot":          {func(c Client) error { _, err := c.Snapshot(); return err }, maxCopies},
		"numbered report":   {func(c Client) error { return c.ReportPane(PaneReport{Seq: 1}) }, maxCopies},
		"unnumbered report": {func(c Client) error { return c.ReportWorkspace("w1", "us", nil, 0) }, 1},
		"tab":               {func(c Client) error { return c.RenameTab("w1:t1", "x") }, 1},
		"workspace":         {func(c Client) error { return c.RenameWorkspace("w1", "x") }, 1},
		"pane":              {func(c Client) error { return c.RenamePane("w1:p1", "x") }, 1},
		"agent":             {func(c Client) error { return c.RenameAgent("w1:p1", "x") }, 1},
		"notification":      {func(c Client) error { return c.Notify("x", "") }, 1},
		"popup":             {func(c Client) error { return c.OpenPopup("x", "y", nil) }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			timeout := brief
			if test.copies > 1 {
				timeout = time.Second // time for every copy, on a busy machine too
			}
			listener, c := listen(t, timeout)
			if err := test.call(c); !errors.Is(err, ErrUnanswered) || !errors.Is(err, os.ErrDeadlineExceeded) {
				t.Errorf("got %v, want an unanswered request", err)
			}
			if requests := drain(listener); len(requests) != test.copies {
				t.Errorf("got %q, want %d", requests, test.copies)
			}
		})
	}
}

func TestWasReadTellsABusyServerFromAStalledOne(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can tell")
	}
	listener, c := listen(t, long)
	socket, err := dialAndSend(c.Socket, []byte("{}\n"), time.Now().Add(long))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Close(int(socket.Fd)) }()
	before := wasRead(socket)
	answer(listener)
	if after := wasRead(socket); before || !after {
		t.Errorf("got %v before the server read and %v after", before, after)
	}
}

func TestReplies(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		reply      string
		want       string
		unanswered bool
	}{
		"refusal":      {`{"id":"","error":{"code":"tab_not_found","message":"no tab"}}` + "\n", "herdr tab.rename: no tab (tab_not_found)", false},
		"other server": {"HTTP/1.1 400 Bad Request\r\n", "herdr tab.rename: the reply has no result", false},
		"hang-up":      {"", "herdr tab.rename: no answer: unexpected EOF", true},
		"cut short":    {`{"id":"1","result":{"ty`, "herdr tab.rename: no answer: unexpected EOF", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			listener, c := listen(t, long)
			go answer(listener, test.reply)
			err := c.RenameTab("w1:t1", "x")
			if err == nil || err.Error() != test.want || errors.Is(err, ErrUnanswered) != test.unanswered {
				t.Errorf("got %v, want %s", err, test.want)
			}
		})
	}
}

func TestAReplyLargerThanTheSocketHolds(t *testing.T) {
	t.Parallel()
	listener, c := listen(t, long)
	screen := strings.Repeat("字", 1<<20)
	go answer(listener, `{"result":{"read":{"text":"`, screen, `"}}}`, "\n")
	if got, err := c.ReadScreen("w1:p1"); got != screen || err != nil {
		t.Errorf("got %d bytes of %d, %v", len(got), len(screen), err)
	}
}

func TestARequestThatNeverLeftIsNotUnanswered(t *testing.T) {
	t.Parallel()
	listener, c := listen(t, brief)
	for label, want := range map[string]string{
		strings.Repeat("x", maxRequest):      "herdr takes 1048576",
		strings.Repeat("x", maxRequest-1000): "i/o timeout", // fills the socket, which nobody reads
	} {
		if err := c.RenameTab("w1:t1", label); err == nil || errors.Is(err, ErrUnanswered) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	_ = listener.Close()
	if _, err := c.Ping(); !errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrUnanswered) || !strings.Contains(err.Error(), c.Socket) {
		t.Errorf("got %v, want the missing socket named", err)
	}
}

func TestAnyTextMakesOneLineOfJSON(t *testing.T) {
	t.Parallel()
	texts := rapid.Custom(func(t *rapid.T) string {
		return rapid.String().Draw(t, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
	})
	for seed := range 500 {
		text := texts.Example(seed)
		line := object{}.texts("tokens", map[string]string{"task": text}).bytes()
		var got map[string]map[string]string
		// Converting to runes replaces each byte that is not UTF-8, as herdr needs.
		if err := json.Unmarshal(line, &got); err != nil || got["tokens"]["task"] != string([]rune(text)) || !utf8.Valid(line) || bytes.ContainsRune(line, '\n') {
			t.Fatalf("%q became %q: %v", text, line, err)
		}
	}
}
