package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"earmark/internal/disk"
	"earmark/internal/env"
)

// value is one field of Settings with its check. A failed set changes nothing.
type value interface {
	set(raw string, at place) error
	String() string
	kind() string
}

// limit is a value that a project may tighten.
type limit interface {
	// loosens reports whether earmark would do more under raw than it does now.
	loosens(raw string) bool
}

// place is what the paths in a value are relative to.
type place struct {
	env env.Env
	// base is empty where a relative path has no meaning.
	base string
}

func (p place) absolute(path string) (string, error) {
	switch path = p.env.Expand(path); {
	case filepath.IsAbs(path):
		return filepath.Clean(path), nil
	case p.base != "":
		return filepath.Join(p.base, path), nil
	}
	return "", fmt.Errorf("%q is not a full path: start it with / or ~/", path)
}

// items splits a list at commas and line ends.
func items(raw string) []string {
	var list []string
	for item := range strings.FieldsFuncSeq(raw, func(r rune) bool { return r == ',' || r == '\n' }) {
		if item = strings.TrimSpace(item); item != "" && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// choices reads a list of words, each of them one of allowed.
func choices(raw, allowed string) ([]string, error) {
	list := items(strings.Join(strings.Fields(strings.ToLower(raw)), ","))
	for _, word := range list {
		if !slices.Contains(strings.Fields(allowed), word) {
			return nil, fmt.Errorf("%q is not one of: %s", word, allowed)
		}
	}
	return list, nil
}

type toggle struct{ on *bool }

func (v toggle) kind() string   { return "bool" }
func (v toggle) String() string { return strconv.FormatBool(*v.on) }

func (v toggle) set(raw string, _ place) error {
	switch strings.ToLower(raw) {
	case "true", "yes", "on", "1":
		*v.on = true
	case "false", "no", "off", "0":
		*v.on = false
	default:
		return fmt.Errorf("%q is not true or false", raw)
	}
	return nil
}

func (v toggle) loosens(raw string) bool {
	var on bool
	return toggle{&on}.set(raw, place{}) == nil && on && !*v.on
}

type number struct {
	n           *int
	least, most int
}

func (v number) kind() string   { return "number" }
func (v number) String() string { return strconv.Itoa(*v.n) }

func (v number) set(raw string, _ place) error {
	n, err := strconv.Atoi(raw)
	if err != nil || n < v.least || n > v.most {
		return fmt.Errorf("%q is not a whole number from %d to %d", raw, v.least, v.most)
	}
	*v.n = n
	return nil
}

func (v number) loosens(raw string) bool {
	n, err := strconv.Atoi(raw)
	return err == nil && n > *v.n
}

type duration struct{ d *time.Duration }

func (v duration) kind() string   { return "time" }
func (v duration) String() string { return v.d.String() }

func (v duration) set(raw string, _ place) error {
	spelled := strings.ToLower(strings.ReplaceAll(raw, " ", ""))
	if _, err := strconv.ParseFloat(spelled, 64); err == nil {
		spelled += "s"
	}
	d, err := time.ParseDuration(spelled)
	if err != nil || d < 10*time.Millisecond || d > 5*time.Minute {
		return fmt.Errorf("%q is not a time from 10ms to 5m, such as 12s", raw)
	}
	*v.d = d
	return nil
}

type engines struct{ names *[]string }

func (v engines) kind() string   { return "list" }
func (v engines) String() string { return strings.Join(*v.names, ",") }

func (v engines) set(raw string, _ place) error {
	names, err := choices(raw, "auto "+engineNames)
	switch {
	case err != nil:
		return err
	case len(names) == 0:
		return errors.New("no engine is named: use auto, or local for no model")
	case len(names) > 1 && slices.Contains(names, "auto"):
		return errors.New("auto cannot be part of a list")
	}
	*v.names = names
	return nil
}

func (v engines) loosens(raw string) bool {
	var next Settings
	if (engines{&next.Engine}).set(raw, place{}) != nil || slices.Equal(next.Engine, *v.names) {
		return false
	}
	return next.Auto() || len(next.ModelEngines()) > 0
}

type targets struct{ names *[]string }

func (v targets) kind() string   { return "list" }
func (v targets) String() string { return cmp.Or(strings.Join(*v.names, ","), "none") }

func (v targets) set(raw string, _ place) error {
	if strings.EqualFold(raw, "none") {
		raw = ""
	}
	names, err := choices(raw, targetNames)
	if err == nil {
		*v.names = names
	}
	return err
}

type models struct {
	byEngine map[string][]string
	engine   string
	// keywords are the words allowed beside provider/model. With none, any model id will do.
	keywords string
}

func (v models) String() string { return strings.Join(v.byEngine[v.engine], ",") }

func (v models) kind() string {
	if v.keywords == "" {
		return "model"
	}
	return "list"
}

func (v models) set(raw string, _ place) error {
	list := items(raw)
	for i, id := range list {
		provider, model, _ := strings.Cut(id, "/")
		switch {
		case slices.Contains(strings.Fields(v.keywords), strings.ToLower(id)):
			list[i] = strings.ToLower(id)
		case id[0] == '-' || strings.ContainsFunc(id, unicode.IsControl):
			return fmt.Errorf("%q is not a model's name", id)
		case v.keywords != "" && (provider == "" || model == ""):
			return fmt.Errorf("%q is neither provider/model nor one of: %s", id, v.keywords)
		}
	}
	v.byEngine[v.engine] = list
	return nil
}

type program struct {
	byEngine map[string]string
	engine   string
}

func (v program) kind() string   { return "path" }
func (v program) String() string { return v.byEngine[v.engine] }

func (v program) set(raw string, at place) (err error) {
	// A bare name is looked up on PATH. A relative path would run a project's file.
	if raw != filepath.Base(raw) && raw != "" {
		if raw, err = at.absolute(raw); err != nil {
			return err
		}
	}
	v.byEngine[v.engine] = raw
	return nil
}

type folder struct{ path *string }

func (v folder) kind() string   { return "path" }
func (v folder) String() string { return *v.path }

func (v folder) set(raw string, at place) (err error) {
	if raw != "" {
		if raw, err = at.absolute(raw); err != nil {
			return err
		}
	}
	*v.path = raw
	return nil
}

// folders only grows, so that no source can expose a folder that another protects.
type folders struct{ paths *[]string }

func (v folders) kind() string   { return "list" }
func (v folders) String() string { return strings.Join(*v.paths, ",") }

func (v folders) set(raw string, at place) error {
	paths := slices.Clone(*v.paths)
	for _, item := range folderItems(raw, at) {
		if strings.ContainsAny(item, "*?") {
			return fmt.Errorf("%q is a pattern: name the folder, which covers all below it", item)
		}
		path, err := at.absolute(item)
		if err != nil {
			return err
		}
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	*v.paths = paths
	return nil
}

// folderItems splits a list of folders, but not a line that is the name of one, such as "~/Acme, Inc".
func folderItems(raw string, at place) (list []string) {
	for line := range strings.Lines(raw) {
		line = strings.TrimSpace(line)
		if path, err := at.absolute(line); err == nil && line != "" && disk.Exists(path) {
			list = append(list, line)
		} else {
			list = append(list, items(strings.ReplaceAll(line, string(filepath.ListSeparator), ","))...)
		}
	}
	return list
}

type text struct {
	s *string
	// clean returns the text to keep, or says what is wrong with it.
	clean func(raw string) (string, error)
}

func (v text) kind() string   { return "text" }
func (v text) String() string { return *v.s }

func (v text) set(raw string, _ place) error {
	s, err := v.clean(raw)
	if err == nil {
		*v.s = s
	}
	return err
}
