// Package model is a loopback model server for the real agents. It speaks Anthropic Messages,
// OpenAI Responses and Chat Completions, streamed or not, and tells requests apart by [Kind].
//
// With no script, a turn is answered with [Done], and a title or naming request with [TitleFor] of
// its prompt. A test changes that for one kind at a time, and then reads what was asked:
//
//	server.Answer(model.Title, model.Reply{Text: "Fix OAuth redirect", Delay: 800 * time.Millisecond})
//	server.Answer(model.Naming, model.Reply{Status: 500})
//	server.Script(model.Turn, func(r model.Request) model.Reply { return model.Reply{Text: "Seen: " + r.Prompt} })
//	calls := server.Requests(model.Naming)
package model

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"
)

// Reply says how to answer a request. Its zero value answers at once with the default text.
type Reply struct {
	// Text is the answer. For a Title it is the bare title, which the server wraps as the agent expects.
	Text string
	// Empty answers with no text at all.
	Empty bool
	// Shell is a command for the agent to run: a call of its shell tool, whether or not it offered one.
	// The request that brings the tool's result is answered with Text.
	Shell string
	// Tool is any other tool to call, with Arguments, in the same way.
	Tool      string
	Arguments map[string]any
	// Status, if set, is an HTTP error to answer with; Text is then its message.
	Status int
	// Delay holds the answer back.
	Delay time.Duration
	// Until, if set, holds the answer back until it is closed.
	Until <-chan struct{}
	// Hang never answers.
	Hang bool
}

// Server is a running model server. Its methods may be called from any goroutine.
type Server struct {
	// URL is the base, with no path. OpenAI clients want URL + "/v1".
	URL string

	http *httptest.Server
	stop context.CancelFunc

	mu       sync.Mutex
	scripts  map[Kind]func(Request) Reply
	requests []Request
}

// Start serves on a free loopback port until Close.
func Start() *Server {
	running, stop := context.WithCancel(context.Background())
	s := &Server{stop: stop, scripts: map[Kind]func(Request) Reply{}}
	s.http = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(running, cancel)()
		s.serve(w, r.WithContext(ctx))
	}))
	s.URL = s.http.URL
	return s
}

// Close drops the requests that are held back and stops the server.
func (s *Server) Close() {
	s.stop()
	s.http.CloseClientConnections()
	s.http.Close()
}

// Answer gives every later request of the kind the same reply.
func (s *Server) Answer(kind Kind, reply Reply) {
	s.Script(kind, func(Request) Reply { return reply })
}

// Script has every later request of the kind answered by script, which may run concurrently.
func (s *Server) Script(kind Kind, script func(Request) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scripts[kind] = script
}

// Requests returns the requests of the given kinds, or all with none given, in the order received.
func (s *Server) Requests(kinds ...Kind) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, r.Kind)
	})
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	request := parse(r, string(body))
	s.mu.Lock()
	index, script := len(s.requests), s.scripts[request.Kind]
	s.requests = append(s.requests, request)
	s.mu.Unlock()

	var reply Reply
	if script != nil {
		reply = script(request)
	}
	if !reply.await(r.Context()) {
		panic(http.ErrAbortHandler)
	}
	// Stamped first, so that a client that has its answer finds the request answered.
	s.mu.Lock()
	s.requests[index].Answered = time.Now()
	s.mu.Unlock()
	respond(w, request, reply)
}

// await waits until the reply is due. It reports false if the client or the server went first.
func (r Reply) await(ctx context.Context) bool {
	if r.Hang {
		r.Until = make(chan struct{})
	}
	if r.Until != nil {
		select {
		case <-r.Until:
		case <-ctx.Done():
			return false
		}
	}
	select {
	case <-time.After(r.Delay):
		return true
	case <-ctx.Done():
		return false
	}
}
