// Package route helps an engine to establish where a session's requests go:
// it reads flags, settings files and the project around the session.
package route

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/disk"
	"earmark/internal/tool"
)

// Unsure is the reason for making no call when source may have moved the session's endpoint or login.
func Unsure(source string) error {
	return fmt.Errorf("%s may send this session to an endpoint or login that a naming call would not use", source)
}

// Key returns an agent.Model's Route: it covers the program, the settings that
// the call uses, the login files, and the variables that could matter to them.
func Key(p tool.Program, settings any, files ...string) string {
	text := fmt.Sprint(settings)
	var variables []string
	for _, entry := range p.Env {
		name, _, _ := strings.Cut(entry, "=")
		if Concerns(name) || name == "HOME" || len(name) > 4 && strings.Contains(text, name) {
			variables = append(variables, name+"="+p.Env.Get(name))
		}
	}
	slices.Sort(variables)
	return fmt.Sprint(p.Stamp(), files, disk.Stamp(files...), text, slices.Compact(variables))
}

// Concerns reports whether a setting or variable, by its name, can choose an endpoint or a login.
func Concerns(name string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	if strings.HasPrefix(name, "ssh") || strings.HasPrefix(name, "xauth") || strings.Contains(name, "author") {
		return false
	}
	return slices.ContainsFunc([]string{
		"provider", "baseurl", "endpoint", "proxy", "gateway", "profile", "headers", "apikey", "auth", "login", "credential",
		"bedrock", "vertex", "foundry", "claudecodeuse", "forcedchatgpt",
	}, func(part string) bool { return strings.Contains(name, part) })
}

// Flag returns every value that args give to a flag of one of the names. For a
// flag that takes none, the value is whatever follows it.
func Flag(args []string, names ...string) (values []string) {
	for i, arg := range args {
		for _, name := range names {
			rest, ok := strings.CutPrefix(arg, name)
			switch {
			case !ok:
			case rest == "":
				values = append(values, strings.Join(args[i+1:min(i+2, len(args))], ""))
			case rest[0] == '=':
				values = append(values, rest[1:])
			case len(name) == 2:
				values = append(values, rest)
			}
		}
	}
	return values
}

// LastFlag returns the value of a flag that counts, or "".
func LastFlag(args []string, names ...string) string {
	if values := Flag(args, names...); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Forbid returns Unsure if args hold one of the flags.
func Forbid(args []string, names ...string) error {
	for _, name := range names {
		if len(Flag(args, name)) > 0 {
			return Unsure("its " + name + " flag")
		}
	}
	return nil
}

// Models lists, for an agent with one endpoint, the models that the user chose.
// Without any, it lists the first of the defaults, with the others as stand-ins.
func Models(key string, chosen []string, defaults ...string) (models []agent.Model) {
	ids := chosen
	if len(chosen) == 0 {
		ids = slices.Compact(defaults)
	}
	for i, id := range ids {
		models = append(models, agent.Model{ID: id, Route: key, Fallback: len(chosen) == 0 && i > 0})
	}
	return models
}

// Choose lists the chosen models of an agent with several providers, where on describes one.
// The session's own follows if none was chosen, or if auto would pass them all over.
func Choose(s agent.Setup, chosen []string, own string, on func(id string) agent.Model) (models []agent.Model) {
	for _, id := range chosen {
		if model := on(id); !slices.Contains(models, model) {
			models = append(models, model)
		}
	}
	if !slices.ContainsFunc(models, func(m agent.Model) bool { return !s.Own || !m.Elsewhere }) {
		models = append(models, on(own))
	}
	return models
}

// OnProvider describes a model whose id is PROVIDER/MODEL.
func OnProvider(s agent.Setup, key, id string) agent.Model {
	provider, _, _ := strings.Cut(id, "/")
	return agent.Model{ID: id, Route: key + provider, Elsewhere: provider != s.Session.Provider}
}

// ErrNoModel is the reason for making no call through an agent in which the model chooses the endpoint.
var ErrNoModel = errors.New("the session's model is unknown, so its provider is too")
