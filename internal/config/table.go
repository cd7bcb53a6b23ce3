package config

import (
	"cmp"
	"iter"
	"strings"
)

// Setting describes one setting.
type Setting struct {
	Name string
	// Doc is one line, for the help and the reference.
	Doc string

	// field binds the setting to its place in Settings, and gives its check.
	field func(*Settings) value
	// unset says what an empty default means.
	unset string
	// emptyCounts makes an empty variable or file a value, where it would be none.
	emptyCounts bool
	project     reach
	guards      guard

	// herdrVar is the variable of herdr-plugin-renamer.
	herdrVar string
	// piKey is the key under session.titleGeneration, and piVar the variable, of pi-auto-session-title.
	piKey, piVar string
	// piNameKey is the key in pi-session-name's session-name.json.
	piNameKey string
}

// reach is how far a project's file may change a setting.
type reach uint8

const (
	never reach = iota
	// tighten allows only a value under which earmark does less.
	tighten
	freely
)

// guard is what stops while a setting's value is bad, since the user may have
// meant the value to hold it back.
type guard uint8

const (
	calls guard = 1 << iota
	branches
)

const (
	engineNames = "native pi opencode claude codex grok foundation http local"
	targetNames = "tab sidebar pane agent workspace"
	usualPlaces = "PATH, then the usual install folders"
	fastModel   = "its fast model, else its default"
)

// table holds only constants and plain functions, so it costs nothing at start-up.
var table = [...]Setting{
	{
		Name: "enabled", Doc: "name sessions without being asked",
		field:   func(s *Settings) value { return toggle{&s.Enabled} },
		project: tighten, guards: calls | branches,
		piKey: "enabled", piNameKey: "autoFire", piVar: "PI_AUTO_TITLE_ENABLED",
	},
	{
		Name: "engine", Doc: "auto, or a list of: " + engineNames,
		field:   func(s *Settings) value { return engines{&s.Engine} },
		project: tighten, guards: calls, herdrVar: "HERDR_NAMING_ENGINE",
	},
	{
		Name: "style", Doc: "auto (the prompt's language), en (English kebab-case), zh or another language tag",
		field:   func(s *Settings) value { return text{&s.Style, languageTag} },
		project: freely, herdrVar: "HERDR_NAMING_STYLE",
	},
	{
		Name: "instructions", Doc: "free text for the model",
		field:   func(s *Settings) value { return text{&s.Instructions, instructions} },
		project: freely, piNameKey: "promptStyle",
	},
	{
		Name: "max-length", Doc: "a title's width in columns; in pi it starts at 64",
		field:   func(s *Settings) value { return number{&s.MaxLength, 8, 200} },
		project: freely, piKey: "maxLength", piVar: "PI_AUTO_TITLE_MAX_CHARS",
	},
	{
		Name: "label-length", Doc: "a tab label's width in columns",
		field:   func(s *Settings) value { return number{&s.LabelLength, 4, 200} },
		project: freely,
	},
	{
		Name: "max-source", Doc: "characters of a prompt that a model gets, from its head and tail",
		field:   func(s *Settings) value { return number{&s.MaxSource, 20, 100_000} },
		project: tighten, guards: calls, piVar: "PI_AUTO_TITLE_MAX_SOURCE_CHARS",
	},
	{
		Name: "timeout", Doc: "time for one attempt, such as 12s or 800ms",
		field:   func(s *Settings) value { return duration{&s.Timeout} },
		project: freely, piKey: "timeoutMs", piVar: "PI_AUTO_TITLE_TIMEOUT_MS",
	},
	{
		Name: "retries", Doc: "attempts for each model",
		field:   func(s *Settings) value { return number{&s.Retries, 1, 5} },
		project: tighten, piKey: "retries", piVar: "PI_AUTO_TITLE_RETRIES",
	},
	{
		Name: "targets", Doc: "herdr's labels to write: none, or a list of: " + targetNames,
		field:   func(s *Settings) value { return targets{&s.Targets} },
		project: freely, herdrVar: "HERDR_NAMING_TARGETS",
	},
	{
		Name: "rename-branch", Doc: "rename a worktree branch that herdr generated",
		field:   func(s *Settings) value { return toggle{&s.RenameBranch} },
		project: tighten, guards: branches,
	},
	{
		Name: "branch-prefix", Doc: "PREFIX gives PREFIX/SLUG; or a template with {slug} and perhaps {ticket}",
		field:   func(s *Settings) value { return text{&s.BranchPrefix, branchPrefix} },
		project: freely, guards: branches, emptyCounts: true, herdrVar: "HERDR_NAMING_BRANCH_PREFIX",
	},
	{
		Name: piModels, Doc: "pi's models in order: provider/model[:thinking], default, current",
		field: func(s *Settings) value { return models{s.Models, "pi", "default current"} },
		unset: "the session's, else pi's default", guards: calls, herdrVar: "HERDR_NAMING_PI_MODELS",
		piKey: "model", piNameKey: "model", piVar: "PI_AUTO_TITLE_MODEL",
	},
	{
		Name: opencodeModels, Doc: "opencode's models in order: provider/model, default",
		field:  func(s *Settings) value { return models{s.Models, "opencode", "default"} },
		unset:  "under auto the session's; if opencode is listed, its free models",
		guards: calls, herdrVar: "HERDR_NAMING_OPENCODE_MODELS",
	},
	{
		Name: "claude-model", Doc: "Claude Code's model",
		field: func(s *Settings) value { return models{s.Models, "claude", ""} },
		unset: fastModel, guards: calls, herdrVar: "HERDR_NAMING_CLAUDE_MODEL",
	},
	{
		Name: "codex-model", Doc: "Codex's model",
		field: func(s *Settings) value { return models{s.Models, "codex", ""} },
		unset: fastModel, guards: calls,
	},
	{
		Name: "grok-model", Doc: "Grok's model",
		field: func(s *Settings) value { return models{s.Models, "grok", ""} },
		unset: fastModel, guards: calls,
	},
	{
		Name: "pi-bin", Doc: "the pi program",
		field: func(s *Settings) value { return program{s.Bins, "pi"} },
		unset: usualPlaces, herdrVar: "HERDR_NAMING_PI_BIN",
	},
	{
		Name: "opencode-bin", Doc: "the opencode program",
		field: func(s *Settings) value { return program{s.Bins, "opencode"} },
		unset: usualPlaces, herdrVar: "HERDR_NAMING_OPENCODE_BIN",
	},
	{
		Name: "claude-bin", Doc: "the claude program",
		field: func(s *Settings) value { return program{s.Bins, "claude"} },
		unset: usualPlaces, herdrVar: "HERDR_NAMING_CLAUDE_BIN",
	},
	{
		Name: "codex-bin", Doc: "the codex program",
		field: func(s *Settings) value { return program{s.Bins, "codex"} },
		unset: usualPlaces, herdrVar: "HERDR_NAMING_CODEX_BIN",
	},
	{
		Name: "grok-bin", Doc: "the grok program",
		field: func(s *Settings) value { return program{s.Bins, "grok"} },
		unset: usualPlaces, herdrVar: "HERDR_NAMING_GROK_BIN",
	},
	{
		Name: "foundation-bin", Doc: "the helper for Apple's on-device model",
		field: func(s *Settings) value { return program{s.Bins, "foundation"} },
		unset: usualPlaces, herdrVar: "HERDR_NAMING_FOUNDATION_BIN",
	},
	{
		Name: "http-url", Doc: "an OpenAI-compatible or Anthropic endpoint, for the http engine",
		field:  func(s *Settings) value { return text{&s.HTTPURL, endpoint} },
		guards: calls,
	},
	{
		Name: "http-model", Doc: "the model to ask at http-url",
		field:  func(s *Settings) value { return models{s.Models, "http", ""} },
		guards: calls,
	},
	{
		Name: "http-key-env", Doc: "the name of the variable that holds the key for http-url",
		field: func(s *Settings) value { return text{&s.HTTPKeyEnv, variableName} },
	},
	{
		Name: "grok-dir", Doc: "Grok's home folder",
		field: func(s *Settings) value { return folder{&s.GrokDir} },
		unset: "$GROK_HOME, else ~/.grok", herdrVar: "HERDR_NAMING_GROK_DIR",
	},
	{
		Name: "local-only", Doc: "folders whose prompts never reach a model; each source adds to the list",
		field:   func(s *Settings) value { return folders{&s.LocalOnly} },
		project: freely, guards: calls,
	},
	{
		Name: "follow", Doc: "rename the labels after a lasting change of topic",
		field:   func(s *Settings) value { return toggle{&s.Follow} },
		project: tighten,
	},
	{
		Name: "debug", Doc: "write each step to the log in earmark's state folder; in pi, also to standard error",
		field: func(s *Settings) value { return toggle{&s.Debug} },
		piVar: "PI_AUTO_TITLE_DEBUG",
	},
}

// Settings that a source treats specially.
const (
	piModels       = "pi-models"
	opencodeModels = "opencode-models"
)

// All yields every setting, in the order of the reference.
func All() iter.Seq[*Setting] {
	return func(yield func(*Setting) bool) {
		for i := range table {
			if !yield(&table[i]) {
				return
			}
		}
	}
}

// Usage is what a flag's help tells of a setting's value.
type Usage struct {
	// Kind is "bool", "number", "list" and so on.
	Kind string
	// Default describes the value until the user gives one, or is "".
	Default string
}

// Usages yields every setting with its Usage.
func Usages() iter.Seq2[*Setting, Usage] {
	return func(yield func(*Setting, Usage) bool) {
		defaults := Defaults()
		for s := range All() {
			if field := s.field(&defaults); !yield(s, Usage{field.kind(), cmp.Or(field.String(), s.unset)}) {
				return
			}
		}
	}
}

// variable returns the setting's own environment variable.
func (s *Setting) variable() string {
	return "EARMARK_" + strings.ToUpper(strings.ReplaceAll(s.Name, "-", "_"))
}

// find returns the setting that key spells, or nil.
func find(key string) *Setting {
	key = fold(key)
	for s := range All() {
		if fold(s.Name) == key {
			return s
		}
	}
	return nil
}

// fold makes max-length, MAX_LENGTH and maxLength one key.
func fold(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(key))
}
