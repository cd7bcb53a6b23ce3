package herdrtest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/host/herdr/api"
)

// With these herdr asks nothing and reaches for no network.
const quietConfig = `onboarding = false

[update]
version_check = false
manifest_check = false
`

// Real is a headless server of the herdr that is on PATH.
type Real struct {
	Socket string
	Home   string
	Env    []string // the server's whole environment, which its panes and plugins inherit

	t    testing.TB
	stop func()
}

// StartReal starts herdr with a scratch home and no workspace, and stops it when the test ends.
// The server sees only a few fixed variables and env, as NAME=VALUE. The test is skipped if there is no herdr.
func StartReal(t testing.TB, env ...string) *Real {
	t.Helper()
	home := shortTempDir(t)
	config := filepath.Join(home, ".config", "herdr")
	if err := os.MkdirAll(config, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(config, "config.toml"), []byte(quietConfig), 0o600); err != nil {
		t.Fatal(err)
	}
	r := &Real{
		Socket: filepath.Join(config, "herdr.sock"),
		Home:   home,
		Env:    append([]string{"HOME=" + home, "PATH=/usr/bin:/bin", "SHELL=/bin/sh", "LANG=C.UTF-8"}, env...),
		t:      t,
	}
	r.start()
	return r
}

// Client returns a client of this server.
func (r *Real) Client() api.Client { return api.Client{Socket: r.Socket, Timeout: patience} }

// Restart stops the server, which saves its session, and starts it again.
func (r *Real) Restart() {
	r.t.Helper()
	r.stop()
	r.start()
}

// Call makes any request of herdr's API and returns the result. A refusal ends the test.
func (r *Real) Call(method string, params map[string]any) gjson.Result {
	r.t.Helper()
	if params == nil {
		params = fields{}
	}
	conn, err := new(net.Dialer).DialContext(r.t.Context(), "unix", r.Socket)
	if err != nil {
		r.t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(patience))
	if err := json.NewEncoder(conn).Encode(fields{"id": "test", "method": method, "params": params}); err != nil {
		r.t.Fatal(err)
	}
	reply, err := bufio.NewReader(conn).ReadString('\n')
	result := gjson.Get(reply, "result")
	if err != nil || !result.Exists() {
		r.t.Fatalf("%s: %s %v", method, reply, err)
	}
	return result
}

func (r *Real) start() {
	r.t.Helper()
	program, err := exec.LookPath("herdr")
	if err != nil {
		r.t.Skip("herdr is not on PATH")
	}
	// The end of the test, like Restart, asks the server to stop; it then ends its panes.
	ctx, cancel := context.WithCancel(r.t.Context())
	var output bytes.Buffer
	server := exec.CommandContext(ctx, program, "server")
	server.Env, server.Dir, server.Stdout, server.Stderr = r.Env, r.Home, &output, &output
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	server.WaitDelay = patience
	r.stop = sync.OnceFunc(func() {
		cancel()
		_ = server.Wait()
	})
	r.t.Cleanup(r.stop)
	if err := server.Start(); err != nil {
		r.t.Fatal(err)
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		if _, err = r.Client().Snapshot(); err == nil {
			return
		}
		if time.Now().After(deadline) {
			r.stop()
			r.t.Fatalf("herdr did not start: %v\n%s", err, &output)
		}
	}
}
