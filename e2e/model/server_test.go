package model_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"earmark/e2e/model"
)

// Streams, titles and tool calls are tested with the real agents, in package rig.

const naming = `{"system":"You name coding tasks.","messages":[{"role":"user","content":"Task:\nplease fix the login loop"}]}`

func post(ctx context.Context, url, body string) (int, string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

func TestNamingCallInEachAPI(t *testing.T) {
	t.Parallel()
	server := model.Start()
	defer server.Close()
	for path, answer := range map[string]string{
		"/v1/messages":         "content.0.text",
		"/v1/responses":        "output.0.content.0.text",
		"/v1/chat/completions": "choices.0.message.content",
	} {
		_, body, err := post(t.Context(), server.URL+path, naming)
		if got := gjson.Get(body, answer).Str; got != "Fix login loop" {
			t.Errorf("%s answered %s (%v)", path, body, err)
		}
	}
	if got := len(server.Requests(model.Naming)); got != 3 || len(server.Requests(model.Turn)) != 0 {
		t.Errorf("recorded %+v, want three naming calls", server.Requests())
	}
}

func TestDelayedError(t *testing.T) {
	t.Parallel()
	server := model.Start()
	defer server.Close()
	const delay = 30 * time.Millisecond
	server.Answer(model.Naming, model.Reply{Status: http.StatusTooManyRequests, Text: "slow down", Delay: delay})
	status, body, err := post(t.Context(), server.URL+"/v1/messages", naming)
	if status != http.StatusTooManyRequests || gjson.Get(body, "error.message").Str != "slow down" {
		t.Fatalf("got %d %s (%v)", status, body, err)
	}
	if r := server.Requests()[0]; r.Answered.Sub(r.Received) < delay {
		t.Errorf("received at %v and answered at %v", r.Received, r.Answered)
	}
}

func TestHangIsNeverAnswered(t *testing.T) {
	t.Parallel()
	server := model.Start()
	ctx, giveUp := context.WithCancel(t.Context())
	server.Script(model.Naming, func(model.Request) model.Reply {
		time.AfterFunc(30*time.Millisecond, giveUp)
		return model.Reply{Hang: true}
	})
	_, body, err := post(ctx, server.URL+"/v1/messages", naming)
	server.Close()
	if !errors.Is(err, context.Canceled) || !server.Requests()[0].Answered.IsZero() {
		t.Errorf("got %q, %v", body, err)
	}
}
