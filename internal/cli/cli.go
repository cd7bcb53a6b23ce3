// Package cli is earmark's command line: one file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"earmark/internal/env"
)

// Exit codes.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// app is the world as a command sees it.
type app struct {
	args           []string
	env            env.Env
	stdin          io.Reader
	stdout, stderr io.Writer
	// flags holds the settings given as flags, by name.
	flags map[string]string
}

// usageError means that the command line itself is wrong.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// needs gives a check of the arguments a message that says what is wanted.
func needs(check cobra.PositionalArgs, message string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return errors.New(message)
		}
		return nil
	}
}

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

// Main runs one command line and returns its exit code.
func Main(version string, args []string, e env.Env, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{args: args, env: e, stdin: stdin, stdout: stdout, stderr: stderr, flags: map[string]string{}}
	root := a.rootCommand(version)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	// Whatever fails before a command starts is a mistake in the command line.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateFlagGroups()
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteC()
	if err == nil {
		return exitOK
	}
	if !errors.Is(err, errReported) {
		a.warn(err)
	}
	if _, misused := errors.AsType[usageError](err); misused || !started {
		_, _ = fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}

func (a *app) rootCommand(version string) *cobra.Command {
	root := &cobra.Command{
		Use:   "earmark",
		Short: "Name coding-agent sessions after their tasks",
		Long: `earmark names each session of Claude Code, Codex, pi, opencode and Grok after its task,
in herdr, in tmux and in pi itself. After "earmark setup" it works on its own.`,
		Example: `  earmark setup     install into herdr, pi and the agents
  earmark doctor    check that naming works
  earmark why       explain this pane's name`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if version == "" {
		root.Version = builtVersion()
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.AddCommand(
		a.configCommand(),
		a.doctorCommand(),
		a.listCommand(),
		a.nameCommand(),
		a.retitleCommand(),
		a.undoCommand(),
		a.whyCommand(),
		a.setupCommand(),
	)
	return root
}

// builtVersion is what the Go tool recorded of the source.
func builtVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return strings.Trim(info.Main.Version, "v()")
	}
	return "devel"
}

// interruptible returns a context that Ctrl-C ends. Engines run in process
// groups of their own, which the terminal's signal does not reach.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}
