package rig

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

var findRoot = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(out))), err
})

var buildEarmark = sync.OnceValues(func() (string, error) {
	path := filepath.Join(os.Getenv(scratchVar), "earmark")
	cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "earmark/cmd/earmark")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building earmark: %w\n%s", err, out)
	}
	return path, nil
})

// Checkout is the root of earmark's source.
func (w *World) Checkout() string {
	w.t.Helper()
	root, err := findRoot()
	w.check(err)
	return root
}

// Binary is the path of earmark, built from the checkout once for the whole run.
func (w *World) Binary() string {
	w.t.Helper()
	path, err := buildEarmark()
	w.check(err)
	return path
}

// InstallEarmark puts Binary on the world's PATH. It does not run `earmark setup`.
func (w *World) InstallEarmark() {
	w.t.Helper()
	w.Link("earmark", w.Binary())
}

// Link puts the program at path on the world's PATH under this name, in place of any other.
func (w *World) Link(name, path string) {
	w.t.Helper()
	link := filepath.Join(w.Dir, "bin", name)
	if target, _ := os.Readlink(link); target != path {
		_ = os.Remove(link) // usually absent
		w.check(os.Symlink(path, link))
	}
}

// Need puts a program from the machine's PATH on the world's, or skips the test.
func (w *World) Need(name string) {
	w.t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		w.t.Skipf("%s is not on PATH", name)
	}
	w.Link(name, path)
}

// Tool is the path of a pinned tool. The test is skipped if it is not installed.
func (w *World) Tool(name string) string {
	w.t.Helper()
	tools := cmp.Or(os.Getenv("EARMARK_TOOLS"), ".tools")
	if !filepath.IsAbs(tools) {
		tools = filepath.Join(w.Checkout(), tools)
	}
	path := filepath.Join(tools, "bin", name)
	if _, err := os.Stat(path); err != nil {
		w.t.Skipf("%s is not installed: make test fetches it", name)
	}
	return path
}

func (w *World) needSeal() {
	w.t.Helper()
	if why := os.Getenv(openVar); why != "" {
		w.t.Skipf("real programs run only with the network cut off: %s", why)
	}
}

// InstallGo gives the world the machine's Go, with its caches, so that a build needs no network.
func (w *World) InstallGo() {
	w.t.Helper()
	out, err := exec.Command("go", "env", "GOROOT", "GOCACHE", "GOMODCACHE").Output()
	w.check(err)
	paths := strings.Split(string(out), "\n")
	w.Link("go", filepath.Join(paths[0], "bin", "go"))
	w.Setenv("GOCACHE", paths[1])
	w.Setenv("GOMODCACHE", paths[2])
	w.Setenv("GOPROXY", "off")
}
