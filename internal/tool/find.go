// Package tool finds the user's programs, even under a service's bare PATH, and runs the quick local ones.
package tool

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"earmark/internal/disk"
	"earmark/internal/env"
)

// ErrMissing means that a program is not installed where it was looked for.
var ErrMissing = errors.New("not found")

// Program is an executable, and an environment in which it finds its interpreter.
type Program struct {
	Path string
	Env  env.Env
}

// Stamp differs between programs, and changes when one is updated.
func (p Program) Stamp() string { return p.Path + " " + disk.Stamp(p.Path) }

// Find looks for name on e's PATH and then in the usual install folders.
// A name with a folder in it is taken as it is.
func Find(e env.Env, name string) (Program, error) {
	// A relative entry would mean whatever the current project puts there.
	onPath := slices.DeleteFunc(filepath.SplitList(e.Get("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	dirs := slices.Concat(onPath, usualFolders(e))
	path, err := locate(name, dirs)
	if err != nil {
		return Program{}, err
	}
	// A version manager keeps the right node beside the scripts installed with it.
	if dir := filepath.Dir(path); !slices.Contains(onPath, dir) {
		dirs = slices.Insert(dirs, 0, dir)
	}
	return Program{path, e.With("PATH=" + strings.Join(dirs, string(filepath.ListSeparator)))}, nil
}

func locate(name string, dirs []string) (string, error) {
	if filepath.Base(name) != name {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("%s was %w, or is not executable", name, ErrMissing)
		}
		return filepath.Abs(path)
	}
	for _, dir := range dirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s was %w on PATH or in the usual install folders", name, ErrMissing)
}

// usualFolders lists the folders, among those that installers use, that exist.
func usualFolders(e env.Env) []string {
	home := func(path string) string { return filepath.Join(e.Home(), path) }
	dirs := slices.Concat(
		[]string{
			home(".local/bin"), home("bin"), home(".claude/local"), home(".opencode/bin"), home(".grok/bin"),
			home(".bun/bin"), home(".npm-global/bin"), home(".volta/bin"), home("Library/pnpm"), filepath.Join(e.DataHome(), "pnpm"),
			home(".cargo/bin"), home("go/bin"), home(".nix-profile/bin"), home("AppData/Roaming/npm"), home("scoop/shims"),
		},
		newestFirst(filepath.Join(e.Dir("NVM_DIR", ".nvm"), "versions/node"), "bin"),
		newestFirst(filepath.Join(e.DataHome(), "fnm/node-versions"), "installation/bin"),
		newestFirst(home("Library/Application Support/fnm/node-versions"), "installation/bin"),
		[]string{
			filepath.Join(e.DataHome(), "mise/shims"), home(".asdf/shims"),
			"/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin", "/run/current-system/sw/bin", "/usr/bin", "/bin",
		},
	)
	return slices.DeleteFunc(dirs, func(dir string) bool {
		_, err := os.Stat(dir)
		return err != nil || !filepath.IsAbs(dir)
	})
}

// newestFirst lists root/VERSION/bin for the versions that a manager has installed.
func newestFirst(root, bin string) []string {
	entries, _ := os.ReadDir(root)
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return slices.Compare(version(b.Name()), version(a.Name())) })
	dirs := make([]string, len(entries))
	for i, entry := range entries {
		dirs[i] = filepath.Join(root, entry.Name(), bin)
	}
	return dirs
}

func version(name string) (numbers []int) {
	for part := range strings.SplitSeq(strings.TrimPrefix(name, "v"), ".") {
		n, _ := strconv.Atoi(part)
		numbers = append(numbers, n)
	}
	return numbers
}
