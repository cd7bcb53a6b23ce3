package config

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"earmark/internal/env"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestSaveKeepsTheRestOfTheFile(t *testing.T) {
	t.Parallel()
	const line = `engine = "pi"`
	for _, c := range []struct{ name, before, line, after string }{
		{"new", "", line, line + "\n"},
		{"appended", "# mine\nfollow = True", line, "# mine\nfollow = True\n" + line + "\n"},
		{"replaced", "# mine\n  Engine='local'  # why\nfollow = true\n", line, "# mine\n  " + line + "  # why\nfollow = true\n"},
		{"many lines", "engine = [\n  'a',\n  'b',\n]\ndebug = true\n", line, line + "\ndebug = true\n"},
		{"inside a string", "instructions = '''\nengine = 1\n'''\n", line, "instructions = '''\nengine = 1\n'''\n" + line + "\n"},
		{"twice", "engine = 'a'\nENGINE = 'b'\n", line, line + "\n"},
		{"above a table", "[x]\nengine = 1\n", line, line + "\n[x]\nengine = 1\n"},
		{"windows", "\ufeff# mine\r\n", line, "\ufeff# mine\r\n" + line + "\r\n"},
		{"unset", "# mine\nengine = 'a'\nfollow = true\n", "", "# mine\nfollow = true\n"},
		{"unset with a comment", "engine = 'a' # why\n", "", "# why\n"},
	} {
		dir := t.TempDir()
		writeFiles(t, dir, texts{"config.toml": c.before})
		file := filepath.Join(dir, "config.toml")
		err := find("engine").Save(file, c.line)
		if got, _ := os.ReadFile(file); err != nil || string(got) != c.after {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.after)
		}
	}
}

func TestSavedTextReadsBack(t *testing.T) {
	t.Parallel()
	scope := Scope{Env: env.Env{"HOME=" + t.TempDir()}}
	s := find("instructions")
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringN(0, 40, -1).Draw(t, "text")
		line, err := s.Line(scope, []string{text})
		if err == nil {
			err = s.Save(File(scope.Env), line)
		}
		got, problems := Load(scope)
		if err != nil || problems != nil || got.Instructions != strings.TrimSpace(text) {
			t.Fatalf("read back %q; error %v, problems %v", got.Instructions, err, problems)
		}
	})
}

func TestFolderWithASeparatorInItsNameIsKeptLocal(t *testing.T) {
	t.Parallel()
	scope := Scope{Env: env.Env{"HOME=" + t.TempDir()}, Dir: t.TempDir()}
	writeFiles(t, scope.Env.Home(), texts{"Acme, Inc/a": "", "other/a": ""})
	s := find("local-only")
	line, err := s.Line(scope, []string{"~/Acme, Inc", "~/other"})
	if err == nil {
		err = s.Save(File(scope.Env), line)
	}
	got, problems := Load(scope)
	if err != nil || problems != nil || len(got.LocalOnly) != 2 || !got.Offline(filepath.Join(scope.Env.Home(), "Acme, Inc")) {
		t.Errorf("saved %s, and read %q; error %v, problems %v", line, got.LocalOnly, err, problems)
	}
}
