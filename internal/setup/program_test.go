package setup

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/userfile"
)

func TestRefreshFollowsThePluginsUpdate(t *testing.T) {
	t.Parallel()
	e := env.Env{"HOME=" + t.TempDir()}
	plugin, checkout := filepath.Join(config.HerdrDir(e), "plugins", "github", "earmark"), t.TempDir()
	build := func(root, version string) string {
		for path, text := range map[string]string{
			programIn(root): version, filepath.Join(root, "pi", "index.js"): version, filepath.Join(root, "pi", "package.json"): `{"name":"earmark"}`,
		} {
			if err := userfile.Write(path, []byte(text)); err != nil {
				t.Fatal(err)
			}
		}
		_ = os.Chtimes(StablePath(e), time.Time{}, time.Now().Add(-time.Hour))
		return programIn(root)
	}
	expect := func(exe, want string) {
		t.Helper()
		err := Refresh(e, exe)
		program, _ := readFile(StablePath(e))
		script, _ := readFile(filepath.Join(packageIn(ownDir(e)), "index.js"))
		if err != nil || program != want || script != want {
			t.Errorf("the copies are of %q and %q, want %q; error %v", program, script, want, err)
		}
	}

	expect(build(plugin, "1"), "")
	p, err := Install(Machine{Env: e, Program: surveyProgram(e, programIn(plugin), nil)})
	if err != nil || p.Apply(t.Context(), p.Steps[0]) != nil {
		t.Fatalf("setup failed: %v", err)
	}
	expect(programIn(plugin), "1")
	expect(build(plugin, "2"), "2")
	expect(build(checkout, "3"), "2")
}
