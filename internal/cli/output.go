package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"earmark/internal/title"
)

// style is a terminal's code for a look of text.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// isTerminal reports whether a stream is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// paint styles text for stdout, if that is a terminal whose user wants colour.
func (a *app) paint(s style, text string) string {
	if a.env.Get("NO_COLOR") != "" || a.env.Get("TERM") == "dumb" || !isTerminal(a.stdout) {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// printf writes to stdout. There is nobody to tell when that fails.
func (a *app) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stdout, format, args...)
}

// printJSON writes v to stdout as one line.
func (a *app) printJSON(v any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// warn writes an error to stderr.
func (a *app) warn(err error) {
	_, _ = fmt.Fprintln(a.stderr, "earmark:", title.Inert(strings.TrimSpace(err.Error())))
}
