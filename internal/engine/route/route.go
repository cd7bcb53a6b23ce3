// Package route helps an engine to establish where a session's requests go:
// it reads flags, settings files and the project around the session.
package route

import (
	"fmt"
	"slices"
	"strings"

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
