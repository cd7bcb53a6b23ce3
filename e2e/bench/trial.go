package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
)

// trial is to a measurement what testing.T is to a test.
type trial struct {
	name string
	// peer is the path of herdr-plugin-renamer, or "".
	peer     string
	rows     *table
	failed   bool
	cleanups []func()
}

// run calls f as a part of the trial, which it may leave by Fatalf or Skipf, and cleans up after it.
func (t *trial) run(f func(*trial)) {
	part := &trial{name: t.name, peer: t.peer, rows: t.rows}
	apart(func() { f(part) })
	for _, cleanup := range slices.Backward(part.cleanups) {
		apart(cleanup)
	}
	t.failed = t.failed || part.failed
}

func apart(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}

func (t *trial) Helper()          {}
func (t *trial) Cleanup(f func()) { t.cleanups = append(t.cleanups, f) }
func (t *trial) Failed() bool     { return t.failed }

func (t *trial) Logf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "%s: %s\n", t.name, fmt.Sprintf(format, args...))
}

func (t *trial) Fatalf(format string, args ...any) {
	t.failed = true
	t.Skipf("FAILED: "+format, args...)
}

func (t *trial) Skipf(format string, args ...any) {
	t.Logf(format, args...)
	runtime.Goexit()
}

func (t *trial) check(err error) {
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// withPeer runs a part that needs the peer, if there is one.
func (t *trial) withPeer(f func(*trial)) {
	if t.peer != "" {
		t.run(f)
	}
}

func (t *trial) add(rows ...row) { *t.rows = append(*t.rows, rows...) }
