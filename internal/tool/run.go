package tool

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"time"

	"earmark/internal/env"
)

const deadline = 10 * time.Second

// Run runs a quick local program, such as git or tmux, and returns its stdout.
// Unlike an engine it is not ended along with us: half a rename is worse than a whole one.
func Run(e env.Env, name string, args ...string) (string, error) {
	program, err := Find(e, name)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), deadline)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program.Path, args...)
	cmd.Env, cmd.Stderr, cmd.WaitDelay = program.Env, &stderr, time.Second
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", name, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}
