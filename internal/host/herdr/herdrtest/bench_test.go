//go:build unix

package herdrtest_test

import (
	"testing"

	"earmark/internal/host/herdr/herdrtest"
)

// BenchmarkRealSnapshot is the call that every hook makes, with a dozen tabs open.
func BenchmarkRealSnapshot(b *testing.B) {
	server := herdrtest.StartReal(b)
	server.Call("workspace.create", nil)
	for range 11 {
		server.Call("tab.create", params{"workspace_id": "w1"})
	}
	b.ReportAllocs()
	for b.Loop() {
		must(server.Client().Snapshot())
	}
}
