// Package foundation is the engine for Apple's on-device model. It runs the
// helper in apple/, which keeps cgo out of earmark.
package foundation

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/engine/run"
	"earmark/internal/tool"
)

const (
	helper = "earmark-foundation"
	// unavailable is the helper's exit status on a Mac that cannot run the model, or has it switched off.
	unavailable = 69
)

// Engine asks the on-device model.
type Engine struct{}

// Models lists the one model, if the helper is there.
func (Engine) Models(_ context.Context, s agent.Setup) ([]agent.Model, error) {
	p, err := find(s)
	if err != nil {
		return nil, fmt.Errorf("%w; apple/build.sh builds it on macOS 26 or later", err)
	}
	return []agent.Model{{Route: p.Stamp()}}, nil
}

// Ask gives the helper the instructions as its argument, and the prompt on stdin.
func (Engine) Ask(ctx context.Context, c agent.Call) (string, error) {
	p, err := find(c.Setup)
	if err != nil {
		return "", err
	}
	scratch := run.NewScratch(c.Env)
	defer scratch.Close()
	out, err := scratch.Run(ctx, run.Command{Program: p, Args: []string{c.System}, Stdin: c.Prompt})
	if exit, ok := errors.AsType[*run.ExitError](err); ok {
		// The helper's failures are not a provider's: only its status tells their kind.
		if exit.Status == unavailable {
			return "", fmt.Errorf("%w: %s", agent.ErrModel, strings.TrimSpace(exit.Stderr))
		}
		return "", fmt.Errorf("exit status %d: %s", exit.Status, strings.TrimSpace(exit.Stderr))
	}
	return out.Stdout, err
}

// find prefers the helper that was built beside earmark's real file.
func find(s agent.Setup) (tool.Program, error) {
	if s.Bin != "" {
		return tool.Find(s.Env, s.Bin)
	}
	self, _ := os.Executable()
	if self, err := filepath.EvalSymlinks(self); err == nil {
		if p, err := tool.Find(s.Env, filepath.Join(filepath.Dir(self), helper)); err == nil {
			return p, nil
		}
	}
	return tool.Find(s.Env, helper)
}
