// Package api is a client for herdr's socket: one JSON line each way, one request per connection.
package api

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

const (
	defaultTimeout = 3 * time.Second
	// herdr hangs up on a longer request without a word.
	maxRequest = 1 << 20
)

// Client talks to one herdr server. It holds no connection and is safe for concurrent use.
type Client struct {
	Socket  string        // the value of HERDR_SOCKET_PATH
	Timeout time.Duration // for each call; zero is three seconds
}

// ErrUnanswered means that the request was sent and no answer came, so it may still take effect.
var ErrUnanswered = errors.New("no answer")

// Error is herdr's refusal of a request.
type Error struct {
	Code    string // such as "pane_not_found" or "agent_name_taken"
	Message string
}

func (e *Error) Error() string { return e.Message + " (" + e.Code + ")" }

// delivery says whether a request may reach herdr more than once.
type delivery bool

const (
	once       delivery = false
	repeatable delivery = true
)

// call sends one request and returns what the reply holds at path.
func (c Client) call(method string, params object, how delivery, path string) (gjson.Result, error) {
	// The copies of one request share an id that no other has.
	id := "earmark:" + strconv.FormatUint(rand.Uint64(), 36)
	request := append(object{}.text("id", id).text("method", method).child("params", params).bytes(), '\n')
	result, err := c.send(request, how, path)
	if err != nil {
		return result, fmt.Errorf("herdr %s: %w", method, err)
	}
	return result, nil
}

func (c Client) send(request []byte, how delivery, path string) (gjson.Result, error) {
	if len(request) > maxRequest {
		return gjson.Result{}, fmt.Errorf("the request is %d bytes, and herdr takes %d", len(request), maxRequest)
	}
	reply, err := exchange(c.Socket, request, how, time.Now().Add(cmp.Or(c.Timeout, defaultTimeout)))
	if err != nil {
		return gjson.Result{}, err
	}
	if result := gjson.Get(reply, path); result.Exists() {
		return result, nil
	}
	if refusal := gjson.Get(reply, "error"); refusal.IsObject() {
		return gjson.Result{}, &Error{Code: refusal.Get("code").Str, Message: refusal.Get("message").Str}
	}
	return gjson.Result{}, fmt.Errorf("the reply has no %s", path)
}

func unanswered(cause error) error { return fmt.Errorf("%w: %w", ErrUnanswered, cause) }
