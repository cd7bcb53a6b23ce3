// Package run runs an engine's program in an empty folder, so that nothing of it outlives the call.
package run

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"earmark/internal/agent"
	"earmark/internal/tool"
)

const (
	// maxOutput bounds each stream. The longest that we need is a catalogue of models.
	maxOutput = 8 << 20
	// grace is the time that a program gets to remove its lock and pid files.
	grace = 300 * time.Millisecond
)

// Command is one run of a program.
type Command struct {
	tool.Program
	// Args never hold a prompt: other users can read them.
	Args []string
	// Vars are KEY=VALUE entries that beat the program's environment.
	Vars  []string
	Stdin string
	// Serves keeps stdin open, for a server that lives as long as it is.
	Serves bool
	// Watch sees each line of both streams, one at a time. Returning true ends the program.
	Watch func(line string) bool
}

// Output is what a program printed.
type Output struct{ Stdout, Stderr string }

// Run runs c in the folder until it exits, Watch has seen enough or ctx ends,
// and then ends all that it started. A non-zero exit is a *ExitError.
func (s *Scratch) Run(ctx context.Context, c Command) (Output, error) {
	if err := cmp.Or(s.err, ctx.Err()); err != nil {
		return Output{}, err
	}
	cmd := exec.Command(c.Path, c.Args...)
	// Some programs trust PWD more than the folder that they are in.
	cmd.Dir, cmd.Env = s.dir, c.Env.With(c.Vars...).With("PWD="+s.dir, "NO_COLOR=1", agent.Guard+"=1")
	p, err := start(cmd, s.dir)
	if err != nil {
		return Output{}, fmt.Errorf("%w: %w", agent.ErrProgram, err)
	}
	go func() {
		_, _ = io.WriteString(p.stdin, c.Stdin)
		if !c.Serves {
			_ = p.stdin.Close()
		}
	}()
	w := &watcher{watch: c.Watch, enough: make(chan struct{})}
	var out Output
	var readers sync.WaitGroup
	readers.Go(func() { out.Stdout = w.read(p.stdout) })
	readers.Go(func() { out.Stderr = w.read(p.stderr) })

	exitErr := p.wait(ctx, w.enough)
	// A process that left the group could hold the pipes for ever.
	giveUp := time.AfterFunc(grace, p.closePipes)
	readers.Wait()
	giveUp.Stop()
	p.closePipes()

	if w.satisfied {
		return out, nil
	}
	if exit, ok := errors.AsType[*exec.ExitError](exitErr); ok {
		return out, &ExitError{exit.ExitCode(), out}
	}
	return out, exitErr
}

// ExitError is the error of a program that exited by itself with a status other than 0.
type ExitError struct {
	Status int
	Output
}

func (f *ExitError) Error() string { return f.Unwrap().Error() }

// Unwrap tells the kind of failure from what the program printed.
func (f *ExitError) Unwrap() error {
	message := cmp.Or(strings.TrimSpace(f.Stderr+"\n"+f.Stdout), fmt.Sprintf("exit status %d", f.Status))
	if f.Status == 126 || f.Status == 127 { // env or a shell did not find the interpreter
		return fmt.Errorf("%w: %s", agent.ErrProgram, message)
	}
	return agent.Failure(message)
}

// process is a started program, with our ends of its pipes.
type process struct {
	cmd                   *exec.Cmd
	group                 group
	stdin, stdout, stderr *os.File
}

func start(cmd *exec.Cmd, scratch string) (*process, error) {
	inR, inW, inErr := os.Pipe()
	outR, outW, outErr := os.Pipe()
	errR, errW, errErr := os.Pipe()
	defer closeAll(inR, outW, errW)
	p := &process{cmd: cmd, stdin: inW, stdout: outR, stderr: errR}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = inR, outW, errW
	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		p.group, err = startGroup(cmd, scratch)
	}
	if err != nil {
		p.closePipes()
	}
	return p, err
}

// wait returns once the program and its group are gone.
func (p *process) wait(ctx context.Context, enough <-chan struct{}) error {
	defer p.group.release()
	exited := make(chan error, 1)
	go func() { exited <- p.cmd.Wait() }()
	select {
	case err := <-exited:
		p.group.kill()
		return err
	case <-enough:
	case <-ctx.Done():
	}
	p.group.interrupt()
	force := time.AfterFunc(grace, p.group.kill)
	<-exited
	force.Stop()
	p.group.kill()
	return ctx.Err()
}

func (p *process) closePipes() { closeAll(p.stdin, p.stdout, p.stderr) }

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// watcher shows the lines of two streams to one function.
type watcher struct {
	mu        sync.Mutex
	watch     func(line string) bool
	satisfied bool
	enough    chan struct{}
}

func (w *watcher) read(stream io.Reader) string {
	var text strings.Builder
	lines := bufio.NewReader(io.LimitReader(stream, maxOutput))
	for {
		line, err := lines.ReadString('\n')
		text.WriteString(line)
		w.mu.Lock()
		if line != "" && w.watch != nil && !w.satisfied && w.watch(line) {
			w.satisfied = true
			close(w.enough)
		}
		w.mu.Unlock()
		if err != nil {
			return text.String()
		}
	}
}

// Read runs a program that needs no files or input, and returns its stdout.
func Read(ctx context.Context, p tool.Program, args ...string) (string, error) {
	scratch := NewScratch(p.Env)
	defer scratch.Close()
	out, err := scratch.Run(ctx, Command{Program: p, Args: args})
	return out.Stdout, err
}
