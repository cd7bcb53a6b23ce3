package install_test

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"earmark/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

// clone commits the checkout as it is now, edits included, to a new repository in the world.
func clone(t *testing.T, w *rig.World) string {
	t.Helper()
	if _, err := os.Stat(filepath.Join(w.Checkout(), ".git")); err != nil {
		t.Skip("the source is not a git checkout")
	}
	dir := filepath.Join(w.Dir, "source")
	files := w.Run("git", "-c", "safe.directory=*", "-C", w.Checkout(), "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for file := range strings.SplitSeq(strings.TrimSuffix(files, "\x00"), "\x00") {
		if text := w.Read(filepath.Join(w.Checkout(), file)); text != "" {
			w.Write(filepath.Join(dir, file), text)
		}
	}
	runIn(w, dir, "sh", "-c", "git init -q && git add . && git commit -qm Source")
	return dir
}

func runIn(w *rig.World, dir, name string, args ...string) string {
	cmd := w.Command(name, args...)
	cmd.Dir = dir
	return w.Output(cmd)
}

// release runs GoReleaser for this platform alone, in a world of its own, and returns the checkout.
func release(t *testing.T) (*rig.World, string) {
	t.Helper()
	w := rig.New(t)
	goreleaser := w.Tool("goreleaser")
	w.InstallGo()
	source := clone(t, w)
	config := filepath.Join(source, ".goreleaser.yaml")
	w.Write(config, regexp.MustCompile(`targets: .*`).ReplaceAllString(w.Read(config), "targets: ["+runtime.GOOS+"_"+runtime.GOARCH+"]"))
	runIn(w, source, goreleaser, "release", "--snapshot")
	return w, source
}
