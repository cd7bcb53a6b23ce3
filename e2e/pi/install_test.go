package pi_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func (w world) outside(name string, args ...string) string {
	w.t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir = w.Checkout()
	out, err := cmd.Output()
	w.check(err)
	return strings.TrimSpace(string(out))
}

// copySource copies the checkout, less what git ignores.
func (w world) copySource(to string) {
	w.t.Helper()
	for name := range strings.SplitSeq(w.outside("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if text, err := os.ReadFile(filepath.Join(w.Checkout(), name)); err == nil {
			w.Write(filepath.Join(to, name), string(text))
		}
	}
}

// installGo gives the world the real compiler, with the modules and objects that it has cached.
func (w world) installGo() {
	w.t.Helper()
	dirs := strings.Split(w.outside("go", "env", "GOCACHE", "GOMODCACHE", "GOROOT"), "\n")
	w.Write(".local/bin/go", fmt.Sprintf("#!/bin/sh\nGOCACHE='%s' GOMODCACHE='%s' exec '%s/bin/go' \"$@\"\n", dirs[0], dirs[1], dirs[2]))
}

func (w world) expectNaming() {
	w.t.Helper()
	p := w.startRPC()
	p.ask(task)
	p.awaitName(taskTitle)
	w.equal("notices", p.notices(), []string{})
	p.quit()
}

// online runs one of pi's package commands, which PI_OFFLINE would stop.
func (w world) online(args ...string) {
	w.t.Helper()
	cmd := w.Command("pi", args...)
	cmd.Env = append(cmd.Env, "PI_OFFLINE=")
	w.Output(cmd)
}

func TestInstallFromGitAndUpdate(t *testing.T) {
	t.Parallel()
	w := bareWorld(t)
	w.Need("npm")
	w.installGo()
	source := w.Path("source")
	w.copySource(source)
	w.Run("sh", "-c", `cd "$0" && git init -q && git add . && git commit -qm One`, source)
	const url = "https://git.example.com/tools/earmark"
	w.Run("git", "config", "--global", "url.file://"+source+".insteadOf", url)
	builds := func() []string {
		paths, _ := filepath.Glob(w.Path(".cache/earmark/pi/*/*/earmark"))
		w.equal("cached builds", len(paths), 1)
		return paths
	}

	w.online("install", url)
	first := builds()
	w.expectNaming()

	w.Run("git", "-C", source, "commit", "--allow-empty", "-qm", "Two")
	w.online("update", "--extensions")
	if builds()[0] == first[0] {
		t.Error("the update kept the old build")
	}
	w.expectNaming()
}

func TestInstallFromALocalPathAndUpdate(t *testing.T) {
	t.Parallel()
	for about, folder := range map[string]string{"the root": ".", "the pi folder": "pi"} {
		t.Run(about, func(t *testing.T) {
			t.Parallel()
			w := bareWorld(t)
			w.copySource("source")
			w.check(os.Mkdir(w.Path("source/bin"), 0o700))
			w.check(os.Symlink(w.Binary(), w.Path("source/bin/earmark")))
			w.online("install", w.Path("source/"+folder))
			w.online("update", "--extensions")
			w.expectNaming()
		})
	}
}

func TestLocalPathWithoutABinaryBuildsOne(t *testing.T) {
	t.Parallel()
	w := bareWorld(t)
	w.copySource("source")
	w.Write(".local/bin/go", "#!/bin/sh\nsleep 1\nln -s '"+w.Binary()+"' \"$5\"\n")
	w.online("install", w.Path("source/pi"))
	w.expectNaming()
}

func TestWithoutABinaryOneNoticeSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	w := bareWorld(t)
	w.copyPackage(extensionDir)
	p := w.startRPC()
	p.ask(task)
	p.call("new_session")
	p.ask(other)
	w.equal("notices", len(p.notices()), 1)
	w.contains("the notice", p.notices()[0], "on PATH")
	w.lacks("the session, which herdr must be free to name,", w.Read(p.file()), `"customType":"earmark"`)
}

func TestBrokenBinaryDoesNotStopPi(t *testing.T) {
	t.Parallel()
	for about, script := range map[string]string{
		"exits":         "#!/bin/sh\necho 'earmark: unknown command' >&2\nexit 2\n",
		"prints junk":   "#!/bin/sh\necho junk\ncat >/dev/null\n",
		"cannot be run": "not a program",
	} {
		t.Run(about, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.Write(".local/bin/earmark", script)
			p := w.startRPC()
			p.ask(task)
			p.awaitNotice("earmark")
			p.ask(other)
			w.equal("notices", len(p.notices()), 1)
		})
	}
}

func TestSetupInstallsIntoPi(t *testing.T) {
	t.Parallel()
	w := bareWorld(t)
	w.copySource("source")
	w.check(os.Mkdir(w.Path("source/bin"), 0o700))
	w.check(os.Link(w.Binary(), w.Path("source/bin/earmark")))
	w.Run(w.Path("source/bin/earmark"), "setup", "--yes")
	w.expectNaming()
}
