package config

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"earmark/internal/env"
)

const (
	// renamer is the plugin that earmark replaces.
	renamer = "herdr-plugin-renamer"
	// The renamer's older setting for a single opencode model.
	opencodeModelFile = "opencode-model"
	opencodeModelVar  = "HERDR_NAMING_OPENCODE_MODEL"
)

// HerdrDir returns the folder of herdr's own settings.
func HerdrDir(e env.Env) string {
	if runtime.GOOS == "windows" && e.Get("XDG_CONFIG_HOME") == "" {
		return filepath.Join(e.Get("APPDATA"), "herdr")
	}
	return filepath.Join(e.ConfigHome(), "herdr")
}

func (l *loader) readHerdrFiles() {
	plugins := filepath.Join(HerdrDir(l.Env), "plugins", "config")
	own := filepath.Join(plugins, "earmark")
	if dir := l.Env.Get("HERDR_PLUGIN_CONFIG_DIR"); dir != "" && l.Env.Get("HERDR_PLUGIN_ID") == "earmark" {
		plugins, own = filepath.Dir(dir), dir
	}
	l.readHerdrFolder(filepath.Join(plugins, renamer), true)
	l.readHerdrFolder(own, false)
}

// readHerdrFolder reads one file for each setting, and ignores other files.
func (l *loader) readHerdrFolder(dir string, legacy bool) {
	files, err := os.ReadDir(dir)
	if err != nil && !absent(err) {
		l.reject(nil, origin{source: dir}, errors.Unwrap(err), calls|branches)
	}
	// In this order opencode-model comes before opencode-models, which therefore wins.
	slices.SortFunc(files, func(a, b os.DirEntry) int { return strings.Compare(fold(a.Name()), fold(b.Name())) })
	for _, file := range files {
		name := strings.TrimSuffix(strings.ToLower(file.Name()), ".txt")
		if fold(name) == fold(opencodeModelFile) {
			name = opencodeModels
		}
		s := find(name)
		if s == nil {
			continue
		}
		from := origin{source: filepath.Join(dir, file.Name())}
		raw, err := readText(from.source)
		if err != nil {
			l.reject(s, from, err, s.guards)
			continue
		}
		switch raw = withoutComments(raw); {
		case raw == "" && !s.emptyCounts:
		case legacy:
			l.applyRenamers(s, raw, from)
		default:
			l.apply(s, raw, from)
		}
	}
}

func withoutComments(text string) string {
	var kept []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}

func (l *loader) readHerdrVariables() {
	if !l.hasVariables("HERDR_NAMING_") {
		return
	}
	for s := range All() {
		raw, from, ok := l.variable(s, s.herdrVar)
		if !ok && s.Name == opencodeModels {
			raw, from, ok = l.variable(s, opencodeModelVar)
		}
		if ok {
			l.applyRenamers(s, raw, from)
		}
	}
}

// applyRenamers gives a value the meaning it had in the renamer, whose "tab" named the workspace too.
func (l *loader) applyRenamers(s *Setting, raw string, from origin) {
	if s.Name == piModels && !l.renamersPiModels {
		l.passedOver = true
		return
	}
	if names, _ := choices(raw, targetNames); s.Name == "targets" && slices.Contains(names, "tab") {
		raw = "workspace," + raw
	}
	l.apply(s, raw, from)
}
