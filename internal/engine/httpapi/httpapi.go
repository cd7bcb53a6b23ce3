// Package httpapi is the engine for any OpenAI-compatible or Anthropic endpoint.
package httpapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/engine/route"
)

const (
	answerTokens = 96
	// reasoningTokens leaves room for a model that reasons whatever it is told.
	reasoningTokens = 2048
	// optionMaxTokens is the field that OpenAI's newer models know by another name.
	optionMaxTokens = "max_tokens"
)

// Engine calls the endpoint at URL, with the key in the variable named KeyVariable, if any.
type Engine struct{ URL, KeyVariable string }

// Models lists the model that the user chose. A server with one model needs none named.
func (e Engine) Models(_ context.Context, s agent.Setup) ([]agent.Model, error) {
	key := s.Env.Get(e.KeyVariable)
	switch {
	case e.URL == "":
		return nil, errors.New("http-url is not set")
	case e.KeyVariable != "" && key == "":
		return nil, fmt.Errorf("%w: the variable that http-key-env names is not set", agent.ErrLogin)
	}
	return route.Models(e.URL+" "+key, s.Chosen, ""), nil
}

// Ask makes one request.
func (e Engine) Ask(ctx context.Context, c agent.Call) (string, error) {
	address, anthropic, err := endpoint(e.URL)
	if err != nil {
		return "", err
	}
	header, body := request(c, anthropic, strings.TrimSpace(c.Env.Get(e.KeyVariable)))
	status, reply, err := Send(ctx, http.MethodPost, address, header, body)
	if err != nil {
		return "", err
	}
	if status != http.StatusOK || gjson.Get(reply, "error").IsObject() {
		if status == http.StatusBadRequest && !anthropic && strings.Contains(reply, "max_completion_tokens") {
			return "", &agent.OptionError{Option: optionMaxTokens, Message: reply}
		}
		return "", agent.Failure(fmt.Sprintf("%d %s", status, reply))
	}
	return answer(reply)
}

// endpoint completes a base URL, and tells which of the two APIs it speaks.
func endpoint(base string) (address string, anthropic bool, err error) {
	u, err := url.Parse(base)
	if err != nil {
		return "", false, errors.New("http-url is not a URL")
	}
	u.Path = strings.TrimRight(u.Path, "/")
	switch {
	case strings.HasSuffix(u.Path, "/chat/completions"):
	case strings.HasSuffix(u.Path, "/messages"):
		anthropic = true
	case strings.Contains(u.Host+u.Path, "anthropic"):
		anthropic, u.Path = true, strings.TrimSuffix(u.Path, "/v1")+"/v1/messages"
	case u.Path == "":
		u.Path = "/v1/chat/completions"
	default:
		u.Path += "/chat/completions"
	}
	return u.String(), anthropic, nil
}

func request(c agent.Call, anthropic bool, key string) (http.Header, map[string]any) {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	header, body := http.Header{}, map[string]any{}
	if c.Model != "" {
		body["model"] = c.Model
	}
	limit := optionMaxTokens
	if c.Omits(optionMaxTokens) {
		limit = "max_completion_tokens"
	}
	reasons := c.Omits(agent.OptionReasoning)
	if body[limit] = answerTokens; reasons {
		body[limit] = reasoningTokens
	}
	if anthropic {
		header.Set("Anthropic-Version", "2023-06-01")
		body["system"], body["messages"] = c.System, []message{{"user", c.Prompt}}
	} else {
		body["messages"] = []message{{"system", c.System}, {"user", c.Prompt}}
	}
	switch {
	case reasons:
	case anthropic:
		body["thinking"] = map[string]string{"type": "disabled"}
	default:
		body["reasoning_effort"] = "none"
	}
	switch {
	case key == "":
	case anthropic:
		header.Set("X-Api-Key", key)
	default:
		header.Set("Authorization", "Bearer "+key)
	}
	return header, body
}

// answer takes the text out of a reply of either API.
func answer(reply string) (string, error) {
	choice := gjson.Get(reply, "choices.0")
	content := choice.Get("message.content")
	if !choice.Exists() {
		content = gjson.Get(reply, "content")
	}
	if !choice.Exists() && !content.Exists() {
		return "", errors.New("the reply is not a chat completion or a message: check http-url")
	}
	text := content.Str
	for _, part := range content.Get(`#(type=="text")#.text`).Array() {
		text += part.Str
	}
	cut := choice.Get("finish_reason").Str == "length" || gjson.Get(reply, "stop_reason").Str == "max_tokens"
	switch trimmed := strings.TrimSpace(text); {
	case cut && (trimmed == "" || strings.HasPrefix(trimmed, "<think")):
		return "", &agent.OptionError{Option: agent.OptionReasoning, Message: "the model spent its tokens on reasoning"}
	case cut:
		return "", errors.New("the reply ran on past its limit")
	}
	return text, nil
}
