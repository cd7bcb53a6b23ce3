package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/env"
)

// Host is the program that earmark runs in. Each has sources of its own.
type Host uint8

// The hosts. Inside a herdr pane, herdr's sources count for all of them.
const (
	Plain Host = iota
	Herdr
	Pi
)

// Scope says whose settings to load.
type Scope struct {
	Env  env.Env
	Host Host
	// Dir is the folder that the session works in, or "".
	Dir string
	// Flags are values by setting name.
	Flags map[string]string
	// PiSettings is pi's merged settings JSON. Whatever it adds to pi's global
	// settings.json came from a project, and is trusted no further.
	PiSettings []byte
}

// Problem is a value, or a whole file, that could not be used.
type Problem struct {
	// Source is a file's path, "environment" or FlagSource.
	Source string
	// Key is as the source spells it, and empty for a whole file.
	Key    string
	Reason string
	// stops is what is held back until the problem is mended.
	stops guard
}

// Sources that are not files.
const (
	DefaultSource = "default"
	FlagSource    = "command line"
	envSource     = "environment"
)

func (p Problem) Error() string {
	if p.Source == FlagSource {
		return p.Key + ": " + p.Reason
	}
	message := p.Source + ": "
	if p.Key != "" {
		message += p.Key + ": "
	}
	message += p.Reason
	switch p.stops {
	case calls:
		message += " (until it is mended, no model is called)"
	case branches:
		message += " (until it is mended, no branch is renamed)"
	case calls | branches:
		message += " (until it is mended, no model is called and no branch renamed)"
	}
	return message
}

// Entry is a setting as it stands.
type Entry struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

// File returns the path of the user's own settings.
func File(e env.Env) string { return filepath.Join(e.ConfigHome(), "earmark", "config.toml") }

// Load reads every source; later ones win. It skips what it cannot use, and
// stops whatever that value might have been meant to hold back.
func Load(scope Scope) (Settings, []Problem) {
	l := load(scope)
	return l.settings, l.problems
}

// Explain is Load for a reader: every setting's value, and where it came from.
func Explain(scope Scope) ([]Entry, []Problem) {
	l := load(scope)
	var entries []Entry
	for s := range All() {
		entries = append(entries, Entry{s.Name, s.field(&l.settings).String(), cmp.Or(l.sources[s], DefaultSource)})
	}
	return entries, l.problems
}

type loader struct {
	Scope

	settings Settings
	sources  map[*Setting]string
	problems []Problem
	// doubts are the problems that stop something, by the setting whose next good value lifts them.
	doubts map[*Setting][]int
	// renamersPiModels lets the replaced plugin's pi-models count. Else passedOver says that there were some.
	renamersPiModels, passedOver bool
}

// origin is where one value comes from.
type origin struct {
	source, key string
	// base is the folder that relative paths start from, if any.
	base    string
	project bool
}

func (o origin) String() string {
	if o.source == envSource || o.source == FlagSource {
		return o.key
	}
	return o.source
}

func load(scope Scope) *loader {
	if scope.Env.Home() == "" {
		// Else the user's files would be looked for, and trusted, in the working folder.
		scope.Env = scope.Env.With("HOME=" + os.DevNull)
	}
	// The renamer's pi-models were chosen for its pi engine. Inside pi they would
	// come before the session's own model even under auto, on whichever provider.
	l := read(scope, scope.Host != Pi)
	if l.passedOver && slices.Contains(l.settings.ModelEngines(), "pi") {
		l = read(scope, true)
	}
	return l
}

func read(scope Scope, renamersPiModels bool) *loader {
	l := &loader{
		Scope: scope, settings: Defaults(), sources: map[*Setting]string{}, doubts: map[*Setting][]int{}, renamersPiModels: renamersPiModels,
	}
	inHerdr := scope.Host == Herdr || scope.Env.Get("HERDR_ENV") == "1"
	inPi := scope.Host == Pi
	if inPi {
		l.settings.MaxLength = piMaxLength
	}

	l.readTOML(origin{source: File(scope.Env)})
	if inHerdr {
		l.readHerdrFiles()
	}
	if inPi {
		l.readPiFiles()
	}
	if scope.Dir != "" {
		for _, dir := range lineage(scope.Dir) {
			l.readTOML(origin{source: filepath.Join(dir, ".earmark.toml"), base: dir, project: true})
		}
	}
	if inHerdr {
		l.readHerdrVariables()
	}
	if inPi {
		l.readPiVariables()
	}
	l.readVariables()
	for s := range All() {
		if raw, ok := scope.Flags[s.Name]; ok {
			l.apply(s, raw, origin{source: FlagSource, key: "--" + s.Name, base: scope.Dir})
		}
	}
	l.failClosed()
	return l
}

func (l *loader) readVariables() {
	if !l.hasVariables("EARMARK_") {
		return
	}
	for s := range All() {
		if raw, from, ok := l.variable(s, s.variable()); ok {
			l.apply(s, raw, from)
		}
	}
}

func (l *loader) hasVariables(prefix string) bool {
	return slices.ContainsFunc(l.Env, func(entry string) bool { return strings.HasPrefix(entry, prefix) })
}

// variable returns the value that the variable name gives to s, if any.
func (l *loader) variable(s *Setting, name string) (string, origin, bool) {
	raw, ok := l.Env.Lookup(name)
	raw = strings.TrimSpace(raw)
	return raw, origin{source: envSource, key: name}, name != "" && ok && (raw != "" || s.emptyCounts)
}

// apply gives s one value.
func (l *loader) apply(s *Setting, raw string, from origin) {
	raw = strings.TrimSpace(raw)
	at := place{env: l.Env, base: from.base}
	field := s.field(&l.settings)
	switch {
	case from.project && s.Name == piModels:
		l.proposeModel(s, raw, from)
		return
	case from.project && !l.permits(s, raw, from):
		return
	}
	if err := field.set(raw, at); err != nil {
		l.reject(s, from, err, s.guards)
		return
	}
	if _, grows := field.(folders); grows {
		l.sources[s] = strings.TrimPrefix(l.sources[s]+", "+from.String(), ", ")
		return
	}
	l.sources[s] = from.String()
	if !from.project {
		l.settle(s)
	}
}

// settle lifts what earlier bad values of s held back: they no longer count.
func (l *loader) settle(s *Setting) {
	for _, i := range l.doubts[s] {
		l.problems[i].stops = 0
	}
	if s.Name == piModels {
		l.settings.ProjectModel = ""
	}
}

// permits reports whether a project may give s this value.
func (l *loader) permits(s *Setting, raw string, from origin) bool {
	field := s.field(&l.settings)
	bound, _ := field.(limit)
	if s.project == freely || s.project == tighten && !bound.loosens(raw) {
		return true
	}
	// A project that asks for another engine may be keeping its prompts from the user's.
	var stops guard
	if _, reroutes := field.(engines); reroutes {
		stops = calls
	}
	l.reject(s, from, fmt.Errorf("only your own settings can choose this, not a project's: see `earmark config set %s`", s.Name), stops)
	return false
}

// proposeModel notes a project's pi model, which the pi host may use with the user's consent.
func (l *loader) proposeModel(s *Setting, raw string, from origin) {
	proposal := Defaults()
	err := s.field(&proposal).set(raw, place{})
	switch list := proposal.Models["pi"]; {
	case err != nil:
		l.reject(s, from, err, s.guards)
	case len(list) > 1:
		l.reject(s, from, errors.New("a project can ask for one model only"), s.guards)
	case len(list) == 1:
		l.settings.ProjectModel = list[0]
	}
}

// reject records a problem with s, which is nil for an unknown key or a whole file.
func (l *loader) reject(s *Setting, from origin, err error, stops guard) {
	l.doubts[s] = append(l.doubts[s], len(l.problems))
	l.problems = append(l.problems, Problem{Source: from.source, Key: from.key, Reason: err.Error(), stops: stops})
}

func (l *loader) failClosed() {
	for _, p := range l.problems {
		source := "a problem in " + p.Source
		if p.stops&calls != 0 {
			l.settings.Engine = []string{"local"}
			l.sources[find("engine")] = source
		}
		if p.stops&branches != 0 {
			l.settings.RenameBranch = false
			l.sources[find("rename-branch")] = source
		}
	}
}
