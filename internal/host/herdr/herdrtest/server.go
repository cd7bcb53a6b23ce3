// Package herdrtest gives tests a herdr to talk to: a fake in this process, or the real program.
// The contract tests hold the two to the same behaviour.
package herdrtest

import (
	"bufio"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/host/herdr/api"
)

// patience is how long a test waits for a herdr on a busy machine.
const patience = 30 * time.Second

// Server is a fake herdr on a Unix socket. Its methods play the user and herdr itself;
// they fail the test when given an id that does not exist.
type Server struct {
	Socket string

	t  testing.TB
	mu sync.Mutex
	state
	plugins []api.Plugin
	writes  []Call
	fired   []Event // by the request in hand
	onEvent func(Event)
	before  map[string]func()
	replies map[string]func() []byte // by request, so that the copies of one are handled once
}

// Call is a request that the fake received.
type Call struct {
	Method string
	Params gjson.Result
}

// Event is what a plugin's hook would be started with.
type Event struct {
	Name string // HERDR_PLUGIN_EVENT
	JSON string // HERDR_PLUGIN_EVENT_JSON
}

// New starts a fake herdr with no workspace, and stops it when the test ends.
func New(t testing.TB) *Server {
	t.Helper()
	s := &Server{
		Socket:  filepath.Join(shortTempDir(t), "herdr.sock"),
		t:       t,
		before:  map[string]func(){},
		replies: map[string]func() []byte{},
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", s.Socket)
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() { s.serve(conn) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		running.Wait()
	})
	return s
}

// shortTempDir stands in for t.TempDir, whose paths can be too long for a socket.
func shortTempDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "herdr") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Client returns a client of this server.
func (s *Server) Client() api.Client { return api.Client{Socket: s.Socket, Timeout: patience} }

// TakeWrites returns the requests, other than reads, received since it was last called.
// Refused and ignored ones are among them.
func (s *Server) TakeWrites() []Call {
	defer s.lock()()
	writes := s.writes
	s.writes = nil
	return writes
}

// OnEvent has f told of each hook event that a write over the socket fires, before the writer has its answer.
// The methods of Server fire none: a test decides which of those events arrive.
func (s *Server) OnEvent(f func(Event)) {
	defer s.lock()()
	s.onEvent = f
}

// Before runs f once, when the next request for method has arrived and before it takes effect.
func (s *Server) Before(method string, f func()) {
	defer s.lock()()
	s.before[method] = f
}

// AddPlugin installs a plugin.
func (s *Server) AddPlugin(plugin api.Plugin) {
	defer s.lock()()
	s.plugins = append(s.plugins, plugin)
}

func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

func (s *Server) serve(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(patience))
	request, err := bufio.NewReader(conn).ReadString('\n')
	if err != nil {
		return
	}
	s.mu.Lock()
	reply := s.replies[request]
	if reply == nil {
		reply = sync.OnceValue(func() []byte { return s.answer(request) })
		s.replies[request] = reply
	}
	s.mu.Unlock()
	_, _ = conn.Write(reply())
}

func (s *Server) answer(request string) []byte {
	call := Call{Method: gjson.Get(request, "method").Str, Params: gjson.Get(request, "params")}
	if before := s.takeBefore(call.Method); before != nil {
		before()
	}

	s.mu.Lock()
	result, refusal := s.handle(call)
	reply := fields{"id": gjson.Get(request, "id").Str, "result": result}
	if refusal != nil {
		reply = fields{"id": reply["id"], "error": fields{"code": refusal.Code, "message": refusal.Message}}
	}
	line := s.encode(reply) + "\n"
	fired, onEvent := s.fired, s.onEvent
	s.fired = nil
	s.mu.Unlock()

	if onEvent != nil {
		for _, event := range fired {
			onEvent(event)
		}
	}
	return []byte(line)
}

func (s *Server) takeBefore(method string) func() {
	defer s.lock()()
	f := s.before[method]
	delete(s.before, method)
	return f
}

func (s *Server) encode(value fields) string {
	text, err := json.Marshal(value)
	if err != nil {
		s.t.Error(err)
	}
	return string(text)
}
