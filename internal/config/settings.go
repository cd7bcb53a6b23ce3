// Package config defines every setting once, and reads it from all its sources.
package config

import (
	"slices"
	"time"

	"earmark/internal/env"
	"earmark/internal/title"
)

// Settings are the checked values of all settings.
type Settings struct {
	Enabled bool
	// Engine is ["auto"], or the engines in the order that the user listed them.
	Engine       []string
	Style        string
	Instructions string
	MaxLength    int
	LabelLength  int
	MaxSource    int
	Timeout      time.Duration
	Retries      int
	Targets      []string
	RenameBranch bool
	BranchPrefix string
	// Models holds the models that the user chose, in order, by engine name.
	Models map[string][]string
	// ProjectModel is the pi model that a project's file asks for. On another
	// provider than the session's it needs the user's consent.
	ProjectModel string
	// Bins holds the programs that the user chose, by engine name.
	Bins       map[string]string
	HTTPURL    string
	HTTPKeyEnv string
	GrokDir    string
	LocalOnly  []string
	Follow     bool
	Debug      bool
}

// Defaults returns the settings of a user who has chosen nothing.
func Defaults() Settings {
	return Settings{
		Enabled:      true,
		Engine:       []string{"auto"},
		Style:        "auto",
		MaxLength:    28,
		LabelLength:  14,
		MaxSource:    2000,
		Timeout:      12 * time.Second,
		Retries:      2,
		Targets:      []string{"tab", "sidebar"},
		RenameBranch: true,
		Models:       map[string][]string{},
		Bins:         map[string]string{},
	}
}

// Auto reports whether the engine is left to earmark.
func (s Settings) Auto() bool { return slices.Contains(s.Engine, "auto") }

// ModelEngines returns the listed engines that call a model, in order.
// It is empty under auto, and "local" ends the list.
func (s Settings) ModelEngines() []string {
	var names []string
	for _, name := range s.Engine {
		if name == "local" {
			break
		}
		if name != "auto" && name != "native" {
			names = append(names, name)
		}
	}
	return names
}

// Offline reports whether only the offline namer may see a prompt typed in dir.
func (s Settings) Offline(dir string) bool {
	return len(s.Engine) > 0 && s.Engine[0] == "local" || covers(s.LocalOnly, dir)
}

// AgentEnv returns e with the settings that tell a store where to look.
func (s Settings) AgentEnv(e env.Env) env.Env {
	if s.GrokDir == "" {
		return e
	}
	return e.With("GROK_HOME=" + s.GrokDir)
}

// Names returns the shape that names must have.
func (s Settings) Names() title.Options {
	return title.Options{Width: s.MaxLength, LabelWidth: s.LabelLength, Style: s.Style}
}
