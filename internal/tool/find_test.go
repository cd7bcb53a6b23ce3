//go:build unix

package tool

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earmark/internal/env"
)

func TestFind(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	const old, newest = ".nvm/versions/node/v9.0.0/bin", ".nvm/versions/node/v24.1.0/bin"
	for _, path := range []string{old + "/tool", newest + "/tool", old + "/only-old", "mine/first", ".local/bin/first"} {
		path = filepath.Join(home, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	e := env.Env{"HOME=" + home, "PATH=.:" + home + "/mine:/usr/bin"}
	for name, dir := range map[string]string{"tool": newest, "only-old": old, "first": "mine", home + "/.local/bin/first": ".local/bin"} {
		p, err := Find(e, name)
		// The program's own folder leads, for the sake of the interpreter in it.
		if dir = filepath.Join(home, dir); err != nil || filepath.Dir(p.Path) != dir || !strings.HasPrefix(p.Env.Get("PATH"), dir+":") {
			t.Errorf("%s: got %s with PATH %s, %v", name, p.Path, p.Env.Get("PATH"), err)
		}
	}
	for _, name := range []string{"no-such-tool", home + "/mine"} {
		if _, err := Find(e, name); !errors.Is(err, ErrMissing) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
