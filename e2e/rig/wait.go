package rig

import "time"

const (
	patience = 90 * time.Second // an agent can take most of a minute to start on a busy machine
	pollGap  = 50 * time.Millisecond
)

// Eventually polls until done reports true, and fails the test if it never does.
// what completes "timed out waiting for".
func (w *World) Eventually(what string, done func() bool) {
	w.t.Helper()
	if !within(patience, done) {
		w.t.Fatalf("timed out waiting for %s", what)
	}
}

// EventuallyEqual polls until get returns want, and fails with the last value if it never does.
func (w *World) EventuallyEqual(what, want string, get func() string) {
	w.t.Helper()
	var got string
	if !within(patience, func() bool { got = get(); return got == want }) {
		w.t.Fatalf("%s is %q, want %q", what, got, want)
	}
}

// Consistently fails the test if holds stops being true within the period.
func (w *World) Consistently(what string, period time.Duration, holds func() bool) {
	w.t.Helper()
	if within(period, func() bool { return !holds() }) {
		w.t.Fatalf("no longer true: %s", what)
	}
}

func within(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(pollGap) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
