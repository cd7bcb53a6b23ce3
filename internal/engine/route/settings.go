package route

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/pretty"
)

// Settings is the content of an agent's JSON or TOML settings file.
type Settings map[string]any

// Read merges settings files, the last over the first, and skips those that do not exist.
func Read(paths ...string) (Settings, error) {
	all := Settings{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		one, err := Parse(data, filepath.Ext(path) == ".toml")
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, err)
		}
		all.Merge(one)
	}
	return all, nil
}

// Parse reads TOML, or else JSON in which comments and trailing commas are allowed.
func Parse(data []byte, isTOML bool) (Settings, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	settings := map[string]any{}
	if isTOML {
		return settings, toml.Unmarshal(data, &settings)
	}
	if data = bytes.TrimSpace(pretty.Spec(data)); len(data) == 0 {
		return settings, nil
	}
	return settings, json.Unmarshal(data, &settings)
}

// Merge lays over on top of s, table by table.
func (s Settings) Merge(over Settings) {
	for key, value := range over {
		if below, above := s.Table(key), over.Table(key); below != nil && above != nil {
			below.Merge(above)
		} else {
			s[key] = value
		}
	}
}

// Table returns the table under key, or nil.
func (s Settings) Table(key string) Settings {
	if table, ok := s[key].(Settings); ok {
		return table
	}
	table, _ := s[key].(map[string]any)
	return table
}

// Text returns the string under key, or "".
func (s Settings) Text(key string) string {
	text, _ := s[key].(string)
	return text
}

// List returns the array under key, or nil.
func (s Settings) List(key string) []any {
	list, _ := s[key].([]any)
	return list
}

// Only returns the entries under the given keys.
func (s Settings) Only(keys ...string) Settings {
	return s.Where(func(key string) bool { return slices.Contains(keys, key) })
}

// Where returns the entries whose keys pass the test.
func (s Settings) Where(keep func(key string) bool) Settings {
	kept := Settings{}
	maps.Copy(kept, s)
	maps.DeleteFunc(kept, func(key string, _ any) bool { return !keep(key) })
	return kept
}

// TOML returns s as a file. What was parsed from one always can be.
func (s Settings) TOML() string {
	data, _ := toml.Marshal(s)
	return string(data)
}

// JSON returns s as a file.
func (s Settings) JSON() string {
	data, _ := json.Marshal(s)
	return string(data)
}
