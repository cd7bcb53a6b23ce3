package agent

import (
	"errors"
	"testing"
)

func TestFailure(t *testing.T) {
	t.Parallel()
	option := errors.New("an OptionError")
	for message, want := range map[string]error{
		"Failed to authenticate. API Error: 401":                          ErrLogin,
		"Not logged in · Please run /login":                               ErrLogin,
		`{"status":403,"message":"no"}`:                                   ErrLogin,
		"No API key found for mock":                                       ErrLogin,
		"There's an issue with the selected model (haiku)":                ErrModel,
		"400 The 'x-thinking' model is not supported on this account":     ErrModel,
		"403 Your team does not have access to model x":                   ErrModel,
		"503 No available channel for model x":                            ErrModel,
		"error: unexpected argument '--ephemeral' found":                  ErrProgram,
		"Error: Unknown option: --no-approve":                             ErrProgram,
		"Request timed out.":                                              ErrTimeout,
		"400 Reasoning is mandatory and cannot be disabled":               option,
		"400 Unrecognized request argument supplied: reasoning_effort":    option,
		"429 Rate limit reached for this API key":                         nil,
		"500 the model is unavailable":                                    nil,
		"connection refused: http://127.0.0.1:401/v1, request id req-404": nil,
		"": nil,
	} {
		err := Failure(message)
		var got error
		for _, kind := range []error{ErrLogin, ErrModel, ErrProgram, ErrTimeout} {
			if errors.Is(err, kind) {
				got = kind
			}
		}
		if _, ok := errors.AsType[*OptionError](err); ok {
			got = option
		}
		if err == nil || !errors.Is(got, want) {
			t.Errorf("%q gave %v, want %v", message, got, want)
		}
	}
}
