package rig

import (
	"encoding/json"
	"fmt"
	"strings"
)

// configureAgents points every agent at the model server, with dummy keys and no first-run questions.
func (w *World) configureAgents() {
	w.t.Helper()
	write := func(path, text string) { w.Write(path, strings.ReplaceAll(text, "URL/", w.Model.URL+"/")) }

	w.Setenv("ANTHROPIC_BASE_URL", w.Model.URL)
	w.Setenv("ANTHROPIC_API_KEY", "dummy")
	w.Setenv("DISABLE_AUTOUPDATER", "1")
	write(claudeState, `{"hasCompletedOnboarding":true,"customApiKeyResponses":{"approved":["dummy"],"rejected":[]},"projects":{}}`)
	write(".claude/settings.json", "{}\n")

	w.Setenv("MOCK_API_KEY", "dummy")
	write(codexConfig, `model_provider = "mock"
check_for_update_on_startup = false

[features]
`+noCodexDaemon+`
[analytics]
enabled = false

[model_providers.mock]
name = "mock"
base_url = "URL/v1"
wire_api = "responses"
env_key = "MOCK_API_KEY"
`)

	w.Setenv("PI_OFFLINE", "1")
	write(".pi/agent/models.json", `{"providers":{"mock":{"baseUrl":"URL/v1","api":"openai-completions","apiKey":"dummy","models":[{"id":"m1"},{"id":"m2"}]}}}`)
	write(".pi/agent/settings.json", `{"defaultProvider":"mock","defaultModel":"m1"}`)

	w.Setenv("OPENCODE_DISABLE_MODELS_FETCH", "1")
	write(".config/opencode/opencode.json", `{"model":"mock/mock","autoupdate":false,"provider":{"mock":{"npm":"@ai-sdk/openai-compatible",
"options":{"baseURL":"URL/v1","apiKey":"dummy"},"models":{"mock":{}}}}}`)
	// With any plugin, opencode 1 waits at its start for npm to fetch this package, unless it seems to be there.
	write(".config/opencode/package-lock.json", `{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}`)
	write(".config/opencode/node_modules/.keep", "")

	write(".grok/config.toml", `[cli]
auto_update = false

[models]
default = "mock"
session_summary = "mock"

[model.mock]
model = "mock"
base_url = "URL/v1"
api_key = "dummy"
`)
	w.Trust(w.Project)
}

const claudeState = ".claude.json"

// Trust answers in advance whether the agents may work in a folder. Start does so by itself.
func (w *World) Trust(dir string) {
	w.t.Helper()
	w.addCodexTable(fmt.Sprintf("[projects.%q]", dir), `trust_level = "trusted"`)

	var state map[string]any
	w.check(json.Unmarshal([]byte(w.Read(claudeState)), &state))
	if projects, ok := state["projects"].(map[string]any); ok && projects[dir] == nil {
		projects[dir] = map[string]bool{"hasTrustDialogAccepted": true}
		text, err := json.Marshal(state)
		w.check(err)
		w.Write(claudeState, string(text))
	}
}
