package agent

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Failures that asking again would not mend. Any other error of Engine.Ask is retried.
var (
	// ErrLogin means that the endpoint wants a login or refuses ours, whatever the model.
	ErrLogin = errors.New("not logged in")
	// ErrModel means that the model is unknown, retired or closed to this account.
	ErrModel = errors.New("the model is not served")
	// ErrProgram means that no model of the route can be asked safely: the program does
	// not start or rejects a flag, or the provider refuses calls without tools.
	ErrProgram = errors.New("no safe call can be made")
	// ErrTimeout means that no answer came in time.
	ErrTimeout = errors.New("no answer in time")
)

// OptionReasoning names the part of a request that turns reasoning off or down.
const OptionReasoning = "reasoning"

// OptionError says that an option which only makes the call cheaper was refused.
// The chain asks once more with Option in Call.Omit, and remembers it for the model.
type OptionError struct{ Option, Message string }

func (e *OptionError) Error() string { return e.Option + " was refused: " + e.Message }

// Failure turns the message of a provider or an agent into the error of its kind.
// The message should hold the HTTP status, where there is one.
func Failure(message string) error {
	message = strings.Join(strings.Fields(message), " ")
	signs := failureSigns()
	switch {
	case message == "":
		return errors.New("it failed without a message")
	case strings.Contains(strings.ToLower(message), "no available channel"): // a relay's 503 for an unknown model
		return fmt.Errorf("%w: %s", ErrModel, message)
	case signs.passing.MatchString(message):
		return errors.New(message)
	case signs.flag.MatchString(message):
		return fmt.Errorf("%w: %s", ErrProgram, message)
	case signs.reasoning.MatchString(message) && signs.refusal.MatchString(message):
		return &OptionError{OptionReasoning, message}
	case signs.model.MatchString(message):
		return fmt.Errorf("%w: %s", ErrModel, message)
	case signs.login.MatchString(message):
		return fmt.Errorf("%w: %s", ErrLogin, message)
	case signs.timeout.MatchString(message):
		return fmt.Errorf("%w: %s", ErrTimeout, message)
	}
	return errors.New(message)
}

type signs struct{ passing, flag, reasoning, refusal, model, login, timeout *regexp.Regexp }

var failureSigns = sync.OnceValue(func() signs {
	sign := func(pattern string) *regexp.Regexp { return regexp.MustCompile("(?i)" + pattern) }
	// A status stands apart from ports, addresses and request ids.
	status := func(codes string) string { return `(^|[ (\[]|":)(` + codes + `)($|[ ,:)\]}]|\.( |$))` }
	return signs{
		passing:   sign(status(`429|5\d\d`) + `|rate.?limit|overloaded`),
		flag:      sign(`(unknown|unrecognized|unexpected|invalid) (option|flag|argument)s?:? ['"]?-|unrecognized flag|unknown configuration field|^usage:|FreeTierError`),
		reasoning: sign(`(^|[^-/\w])(reasoning|thinking|effort)`),
		refusal:   sign(status(`400|422`) + `|unsupported|not support|mandatory|cannot be`),
		model: sign(status(`404|410`) + `|model.?not.?found|(unknown|invalid|unsupported|no such) model|selected model|access to (the |this )?model|` +
			`model\b.{0,80}\b(not (found|exist|supported|available|allowed|included|enabled)|unavailable|deprecated|retired)`),
		login:   sign(status(`40[123]`) + `|not (logged|signed) in|unauthori[sz]ed|authenticat|api.?key|credentials|missing environment variable`),
		timeout: sign(`timed out`),
	}
})
