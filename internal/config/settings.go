// Package config defines every setting once, and reads it from all its sources.
package config

import "time"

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
