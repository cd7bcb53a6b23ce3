// These tests install earmark in each documented way, away from the checkout, and have it name a session.
package install_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"earmark/e2e/rig"
)

const (
	prompt   = "please fix the OAuth login redirect loop"
	keyWord  = "OAuth"
	snapshot = "0.0.0-snapshot"
)

func TestMakeInstall(t *testing.T) {
	t.Parallel()
	w := rig.New(t)
	w.Need("make")
	w.InstallGo()
	w.Install(rig.Pi)
	source := clone(t, w)

	out := runIn(w, source, "make", "install", "VERSION=1.2.3")
	if lastLine := out[strings.LastIndex(out, "\n"):]; !strings.Contains(lastLine, keyWord) || strings.Contains(lastLine, "can you") {
		t.Errorf("make install ends with no name:\n%s", out)
	}
	if got := w.Run("earmark", "--version"); !strings.HasSuffix(got, " 1.2.3") {
		t.Errorf("--version prints %q", got)
	}
	namesInPi(w)

	runIn(w, source, "make", "uninstall", "VERSION=1.2.3")
	if _, err := os.Lstat(w.Path(".local/bin/earmark")); err == nil {
		t.Error("earmark is still on PATH")
	}
	if got := w.Read(".pi/agent/settings.json"); strings.Contains(got, source) {
		t.Errorf("pi still has the package: %s", got)
	}
}

func TestMakeInstallBeforeHerdrStarts(t *testing.T) {
	t.Parallel()
	w := rig.New(t)
	w.Need("make")
	w.InstallGo()
	w.InstallHerdr()
	w.Install(rig.Claude)
	runIn(w, clone(t, w), "make", "install", "VERSION=1.2.3")
	namesInHerdr(w, w.Herdr())
}

func TestHerdrInstallsFromGit(t *testing.T) {
	t.Parallel()
	w := rig.New(t)
	w.Integrate(rig.Claude)
	w.InstallGo()
	source := clone(t, w)
	w.Run("git", "config", "--global", "url.file://"+source+".insteadOf", "https://github.com/example/earmark.git")
	h := w.Herdr()
	w.Run("herdr", "plugin", "install", "example/earmark", "--yes")
	if err := os.RemoveAll(source); err != nil {
		t.Fatal(err)
	}
	namesInHerdr(w, h)
}

func TestRelease(t *testing.T) {
	t.Parallel()
	builder, source := release(t)
	name := fmt.Sprintf("earmark_%s_%s_%s.tar.gz", snapshot, runtime.GOOS, runtime.GOARCH)
	archive := filepath.Join(source, "dist", name)
	sum := fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(builder.Read(archive))), name)
	if got := builder.Read(source + "/dist/checksums.txt"); got != sum {
		t.Errorf("checksums.txt holds %q, want %q", got, sum)
	}

	// unpack leaves the archive's folder in a home that has no Go on its PATH.
	unpack := func(t *testing.T) (*rig.World, string) {
		t.Helper()
		w := rig.New(t)
		w.Write(w.Dir+"/bin/go", "#!/bin/sh\nexit 127\n") // hides a Go in /usr/bin
		runIn(w, w.Home, "tar", "-xzf", archive)
		return w, w.Path("earmark")
	}
	t.Run("archive linked in herdr", func(t *testing.T) {
		w, root := unpack(t)
		w.Integrate(rig.Claude)
		h := w.Herdr()
		h.LinkPlugin(root)
		namesInHerdr(w, h)
	})
	t.Run("archive set up for pi", func(t *testing.T) {
		w, root := unpack(t)
		if got := w.Run(root+"/bin/earmark", "--version"); !strings.HasSuffix(got, " "+snapshot) {
			t.Errorf("--version prints %q", got)
		}
		w.Install(rig.Pi)
		w.Run(root+"/bin/earmark", "setup", "--yes")
		namesInPi(w)
	})
	t.Run("npm packages", func(t *testing.T) {
		w := rig.New(t)
		w.Need("npm")
		w.Install(rig.Pi)
		runIn(builder, source, "go", "run", "./scripts/npmpack")
		packages, _ := filepath.Glob(source + "/dist/npm/*")
		w.Write("packages/package.json", "{}")
		// --install-links packs each folder as publishing does.
		runIn(w, w.Path("packages"), "npm", append([]string{"install", "--offline", "--install-links"}, packages...)...)
		w.Run("pi", "install", w.Path("packages/node_modules/earmark"))
		namesInPi(w)
	})
}

func namesInHerdr(w *rig.World, h *rig.Herdr) {
	pane := h.First()
	w.Start(pane, rig.Claude).Ask(prompt)
	w.Eventually("a name on the pane and its tab", func() bool {
		return strings.Contains(pane.Task(), keyWord) && pane.TabLabel() != "1"
	})
	// A prompt hook could have given that name without the plugin.
	w.Eventually("herdr to run the plugin", func() bool {
		return slices.ContainsFunc(h.PluginLog(), func(run gjson.Result) bool { return run.Get("status").Str == "succeeded" })
	})
}

func namesInPi(w *rig.World) {
	pane := w.Tmux()
	w.Start(pane, rig.Pi).Ask(prompt)
	w.Eventually("a name in pi's terminal title", func() bool { return strings.Contains(pane.Title(), keyWord) })
}
