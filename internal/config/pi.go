package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"earmark/internal/agent/pi"
)

const (
	piMaxLength = 64
	piNameFile  = "session-name.json"
	piSection   = "session.titleGeneration."
)

// object is a JSON object.
type object map[string]any

// get finds a key however it is spelled, and prefers the exact spelling.
func (o object) get(key string) any {
	if v, ok := o[key]; ok || key == "" {
		return v
	}
	for _, spelled := range slices.Sorted(maps.Keys(o)) {
		if fold(spelled) == fold(key) {
			return o[spelled]
		}
	}
	return nil
}

func (o object) titleGeneration() object {
	session, _ := o.get("session").(map[string]any)
	section, _ := object(session).get("titleGeneration").(map[string]any)
	return section
}

func (l *loader) readPiFiles() {
	titleKey := func(s *Setting) string { return s.piKey }
	nameKey := func(s *Setting) string { return s.piNameKey }

	from := origin{source: filepath.Join(pi.Home(l.Env), "settings.json")}
	global := l.readJSON(from).titleGeneration()
	l.applyPi(global, piSection, titleKey, from)

	from = origin{source: filepath.Join(pi.Home(l.Env), piNameFile)}
	l.applyPi(l.readJSON(from), "", nameKey, from)

	from = origin{source: filepath.Join(l.Dir, ".pi", "settings.json"), project: true}
	added := l.parseJSON(string(l.PiSettings), from).titleGeneration()
	maps.DeleteFunc(added, func(key string, v any) bool { return reflect.DeepEqual(v, global[key]) })
	l.applyPi(added, piSection, titleKey, from)

	if l.Dir != "" {
		from = origin{source: filepath.Join(l.Dir, ".pi", piNameFile), project: true}
		l.applyPi(l.readJSON(from), "", nameKey, from)
	}
}

func (l *loader) readJSON(from origin) object {
	text, err := readText(from.source)
	if err != nil {
		l.reject(nil, from, err, calls)
	}
	return l.parseJSON(text, from)
}

func (l *loader) parseJSON(text string, from origin) object {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	var values object
	err := json.Unmarshal([]byte(text), &values)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		l.reject(nil, from, fmt.Errorf("line %d: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err), calls)
	} else if err != nil {
		l.reject(nil, from, errors.New("not a JSON object"), calls)
	}
	return values
}

func (l *loader) applyPi(values object, prefix string, key func(*Setting) string, from origin) {
	for s := range All() {
		v := values.get(key(s))
		if v == nil || key(s) == "" {
			continue
		}
		from.key = prefix + key(s)
		if raw, err := spell(v); err != nil {
			l.reject(s, from, err, s.guards)
		} else if raw = strings.TrimSpace(raw); raw != "" {
			l.apply(s, fromPi(s, raw), from)
		}
	}
}

func (l *loader) readPiVariables() {
	for s := range All() {
		if raw, from, ok := l.variable(s, s.piVar); ok {
			l.apply(s, fromPi(s, raw), from)
		}
	}
}

// fromPi gives a value the meaning it had in the replaced extensions: times are
// in milliseconds, numbers are clamped, and a model with no provider is the session's.
func fromPi(s *Setting, raw string) string {
	n, err := strconv.ParseFloat(raw, 64)
	numeric := err == nil && !math.IsNaN(n)
	switch field := s.field(&Settings{}).(type) {
	case duration:
		if numeric {
			return fmt.Sprintf("%.0fms", min(max(n, 100), 60_000))
		}
	case number:
		if numeric {
			return strconv.Itoa(int(min(max(n, float64(field.least)), float64(field.most))))
		}
	case models:
		if !strings.Contains(raw, "/") && !strings.EqualFold(raw, "default") {
			return "current"
		}
	}
	return raw
}
