package prose

import (
	"slices"
	"strings"
	"testing"
)

func TestReferencesGiveOnlyTheirTails(t *testing.T) {
	t.Parallel()
	for word, want := range map[string]string{
		"https://docs.example.com/guide/rate-limits?lang=en#top":  "rate limits docs",
		"https://github.com/kim/ferry":                            "ferry",
		"https://gitlab.example.org/kim/ferry/-/merge_requests/7": "ferry PR 7",
		"https://example.com/browse/PAY-88":                       "PAY-88",
		"https://example.com/users/kim":                           "",
		"postgres://db.example.com/shop":                          "",
		"localhost:3000/billing":                                  "billing",
		"db1.prod.acme.systems":                                   "",
		"kim@build01":                                             "",
		"/home/kim":                                               "",
		"/Users/kim/shop/src/cart/index.ts":                       "cart",
		`C:\Users\kim\shop\cart.go`:                               "cart.go",
		"@src/cart.go:12":                                         "cart.go",
		"tasks/014-barcode-scanner.md":                            "barcode scanner",
		"kimlee/fix-login":                                        "fix-login",
	} {
		if got, ok := reference(word); !ok || strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, %v; want %q", word, got, ok, want)
		}
	}
	for _, word := range []string{"/api/users", "/users/:id", "/login", "next.js", "socket.io", "undo/redo", "react@19", "os.path.join", "3.12"} {
		if got, ok := reference(word); ok {
			t.Errorf("%q is taken for an address or a path: %q", word, got)
		}
	}
}

func TestPastedOutputIsSetApart(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		prompt string
		pasted []string
	}{
		{"look:\n```go\nfix the cart\n```\nwhy?", []string{"fix the cart"}},
		{"$ make\nCompiling cart\nexit status 2\n\nI need this to build", []string{"$ make", "Compiling cart", "exit status 2"}},
		{"I get TypeError: x is null when I save", []string{"TypeError: x is null"}},
		{"Could not open the cart file\n这是怎么回事", []string{"Could not open the cart file"}},
		{"# Plan\n- add a cart\n- test it (twice)", nil},
	} {
		if got := Read(c.prompt).Pasted; !slices.Equal(got, c.pasted) {
			t.Errorf("%q gives %q, want %q", c.prompt, got, c.pasted)
		}
	}
}
