package cli

import (
	"io"
	"testing"

	"earmark/internal/env"
)

// A short process pays a page fault for each 4 KB that it allocates, so the bytes matter most here.
func BenchmarkName(b *testing.B) {
	e := env.Env{"HOME=" + b.TempDir()}
	args := []string{"name", "--json", "the OAuth login redirects to a 404, can you fix it?"}
	b.ReportAllocs()
	for b.Loop() {
		if Main("1", args, e, nil, io.Discard, io.Discard) != exitOK {
			b.Fatal("name failed")
		}
	}
}
