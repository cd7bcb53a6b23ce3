package setup

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/config"
	"earmark/internal/disk"
	"earmark/internal/env"
	"earmark/internal/userfile"
)

// Program is this earmark, and what came with it.
type Program struct {
	// PluginRoot and PackageRoot are the folders for herdr and for pi, or "".
	PluginRoot, PackageRoot string
	// Current says that the file at StablePath is this program.
	Current bool

	exe string
	// link is where StablePath should lead. It is empty if the program may vanish, and has to be copied.
	link string
	// transient marks a folder that herdr replaces at each update.
	transient bool
}

// StablePath is the program that hooks run. It stays the same across moves and
// updates, so that Codex asks for trust only once.
func StablePath(e env.Env) string { return programIn(ownDir(e)) }

func ownDir(e env.Env) string { return filepath.Join(e.DataHome(), "earmark") }

func programIn(root string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(root, "bin", "earmark.exe")
	}
	return filepath.Join(root, "bin", "earmark")
}

// packageIn is not root itself, which the program makes too large for PI WEB.
func packageIn(root string) string { return filepath.Join(root, "pi") }

func surveyProgram(e env.Env, exe string, h *Herdr) Program {
	exe = realPath(exe)
	stable := StablePath(e)
	isCopy := filepath.Dir(exe) == realPath(filepath.Dir(stable))
	if plugin, ok := h.Plugin(); ok && isCopy && exists(programIn(plugin.Root)) {
		// herdr may have updated the program that this one was copied from.
		exe, isCopy = realPath(programIn(plugin.Root)), false
	}

	root := filepath.Dir(filepath.Dir(exe))
	p := Program{exe: exe, transient: strings.HasPrefix(root, realPath(filepath.Join(config.HerdrDir(e), "plugins"))+string(filepath.Separator))}
	if disk.Same(programIn(root), exe) {
		if exists(filepath.Join(root, "herdr-plugin.toml")) {
			p.PluginRoot = root
		}
		if isPackage(packageIn(root)) {
			p.PackageRoot = packageIn(root)
		}
	}

	switch command := onPath(e, "earmark"); {
	case p.transient || isCopy || runtime.GOOS == "windows":
	case p.PluginRoot != "":
		p.link = exe
	case disk.Same(command, exe) && readLink(command) != stable:
		// A package manager keeps this path across upgrades, and not the file behind it.
		p.link = command
	case disk.Same(stable, exe):
		p.link = readLink(stable)
	}
	p.Current = readLink(stable) == p.link && (disk.Same(stable, exe) || p.link == "" && sameContent(stable, exe))
	return p
}

// isPackage reports whether a folder is earmark's pi package.
func isPackage(dir string) bool {
	manifest, _ := readFile(filepath.Join(dir, "package.json"))
	return gjson.Get(manifest, "name").Str == "earmark"
}

const programSubject = "earmark for hooks"

func (p *Plan) addProgram() {
	e, program := p.machine.Env, p.machine.Program
	stable := StablePath(e)
	switch {
	case program.Current && (!program.transient || program.PackageRoot == "" || isPackage(packageIn(ownDir(e)))):
	case program.link != "":
		p.add(programSubject, "link "+p.short(stable)+" to "+p.short(program.link), func(_ context.Context, c *change) error {
			if err := errors.Join(c.makeRoom(stable), unlessMissing(os.Remove(stable))); err != nil {
				return err
			}
			return os.Symlink(program.link, stable)
		})
	default:
		p.add(programSubject, "copy to "+p.short(stable), p.copyProgram)
	}
	p.addCommand()
}

func (p *Plan) copyProgram(_ context.Context, c *change) error {
	e, program := p.machine.Env, p.machine.Program
	if program.transient && program.PackageRoot != "" {
		if err := c.copyFolder(program.PackageRoot, packageIn(ownDir(e))); err != nil {
			return err
		}
	}
	return c.copyFile(program.exe, StablePath(e), 0o755)
}

// Refresh renews setup's copy of a plugin that herdr has updated since. exe is the plugin's program.
// It runs at every event: with nothing to do, it looks at one file or two.
func Refresh(e env.Env, exe string) error {
	copied, err := os.Lstat(StablePath(e))
	if err != nil || !copied.Mode().IsRegular() {
		return nil
	}
	if built, err := os.Stat(exe); err != nil || !built.ModTime().After(copied.ModTime()) || built.ModTime().After(time.Now()) {
		return nil
	}
	p, err := newPlan(Machine{Env: e, Program: surveyProgram(e, exe, nil)})
	if err != nil || !p.machine.Program.transient || !p.note.has(programSubject) {
		return err
	}
	return p.Apply(context.Background(), Step{Subject: programSubject, do: p.copyProgram})
}

// addCommand lets the user type `earmark`.
func (p *Plan) addCommand() {
	e := p.machine.Env
	dir := filepath.Join(e.Home(), ".local", "bin")
	command := filepath.Join(dir, "earmark")
	if onPath(e, "earmark") != "" || exists(command) || runtime.GOOS == "windows" {
		return
	}
	p.add("earmark command", "link "+p.short(command), func(_ context.Context, c *change) error {
		err := errors.Join(c.makeFolder(dir), os.Symlink(StablePath(e), command))
		if err == nil {
			c.Command = command
		}
		return err
	})
	if !searched(e, dir) {
		p.gapf("%s is not on your PATH. Add it to run `earmark` by name; naming works without that.", p.short(dir))
	}
}

func (c *change) copyFolder(from, to string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		return c.copyFile(filepath.Join(from, path), filepath.Join(to, path), 0o644)
	})
}

func (c *change) copyFile(from, to string, mode fs.FileMode) error {
	data, err := os.ReadFile(from)
	if err = errors.Join(err, c.makeRoom(to)); err != nil {
		return err
	}
	return userfile.Replace(to, data, mode)
}
