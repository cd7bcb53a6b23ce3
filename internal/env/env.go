// Package env holds an environment as a value, so that one process can act for
// several panes, and tests need not touch their own.
package env

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Env is a list of KEY=VALUE entries. The last entry for a key counts.
type Env []string

// Lookup returns the value of key and whether it is set.
func (e Env) Lookup(key string) (string, bool) {
	for _, entry := range slices.Backward(e) {
		if len(entry) > len(key) && entry[len(key)] == '=' && sameKey(entry[:len(key)], key) {
			return entry[len(key)+1:], true
		}
	}
	return "", false
}

// Get returns the value of key, or "".
func (e Env) Get(key string) string {
	value, _ := e.Lookup(key)
	return value
}

// With returns a copy in which the given KEY=VALUE entries win.
func (e Env) With(entries ...string) Env {
	return slices.Concat(e, entries)
}

// Without returns a copy less the entries that start with one of the prefixes.
// End a prefix with "=" to drop a single variable.
func (e Env) Without(prefixes ...string) Env {
	return slices.DeleteFunc(slices.Clone(e), func(entry string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(entry, p) })
	})
}

// Home returns the user's home folder.
func (e Env) Home() string {
	if home := e.Get("HOME"); home != "" {
		return home
	}
	return e.Get("USERPROFILE")
}

// Dir returns the folder that the variable key names, else the given path under Home.
func (e Env) Dir(key string, underHome ...string) string {
	if dir := e.Get(key); dir != "" {
		return dir
	}
	return filepath.Join(e.Home(), filepath.Join(underHome...))
}

// Tilde shortens Home, and a path under it, for people to read.
func (e Env) Tilde(path string) string {
	if rest, ok := below(path, e.Home()); ok && e.Home() != "" {
		return "~" + rest
	}
	return path
}

// Expand puts Home in the place of a leading ~ or $HOME, where no shell has done so.
func (e Env) Expand(path string) string {
	for _, home := range []string{"~", "$HOME"} {
		if rest, ok := below(path, home); ok {
			return filepath.Join(e.Home(), rest)
		}
	}
	return path
}

func below(path, dir string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, dir)
	return rest, ok && (rest == "" || rest[0] == '/' || rest[0] == '\\')
}

// ConfigHome returns the XDG folder for settings.
func (e Env) ConfigHome() string { return e.Dir("XDG_CONFIG_HOME", ".config") }

// StateHome returns the XDG folder for state.
func (e Env) StateHome() string { return e.Dir("XDG_STATE_HOME", ".local", "state") }

// DataHome returns the XDG folder for data.
func (e Env) DataHome() string { return e.Dir("XDG_DATA_HOME", ".local", "share") }

// StateDir returns earmark's own state folder.
func (e Env) StateDir() string { return filepath.Join(e.StateHome(), "earmark") }

func sameKey(a, b string) bool {
	return a == b || runtime.GOOS == "windows" && strings.EqualFold(a, b)
}
