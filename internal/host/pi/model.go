package pi

import (
	"cmp"
	"maps"
	"strings"

	piagent "earmark/internal/agent/pi"
)

const (
	// virtualAPI marks a router, which only streamSimple can call.
	virtualAPI = "pi-virtual"
	// answerTokens is ample for a title and a slug in any script.
	answerTokens = 128
	off          = "off"
)

// model is what pi tells of a model.
type model struct {
	Provider  string `json:"provider"`
	ID        string `json:"id"`
	API       string `json:"api"`
	BaseURL   string `json:"baseUrl"`
	MaxTokens int    `json:"maxTokens"`
	Reasoning bool   `json:"reasoning"`
	// Levels gives the provider's word for a thinking level, or null for one that it lacks.
	Levels map[string]*string `json:"thinkingLevelMap"`
	Compat struct {
		// ThinkingConfig is "level" or "budget" for Google's models.
		ThinkingConfig string `json:"thinkingConfig"`
	} `json:"compat"`

	// chosenLevel is the thinking level that the user put after the model's name, or "".
	chosenLevel string
}

func (m model) String() string { return m.Provider + "/" + m.ID }

// level returns the chosen thinking level if the model has it, else its lowest practical one.
func (m model) level() string {
	if !m.Reasoning {
		return off
	}
	for _, level := range append([]string{cmp.Or(m.chosenLevel, "low")}, piagent.ThinkingLevels()...) {
		word, mapped := m.Levels[level]
		if word != nil || !mapped && level != "xhigh" && level != "max" {
			return level
		}
	}
	return off
}

// word returns what the provider calls a level.
func (m model) word(level string) string {
	if word := m.Levels[level]; word != nil {
		return *word
	}
	return level
}

// thinkingTokens is the room that pi gives a level.
func thinkingTokens(level string) int {
	switch level {
	case off:
		return 0
	case "minimal":
		return 1024
	case "low":
		return 2048
	case "medium":
		return 8192
	}
	return 16384
}

// options returns the options of a call that stays out of the conversation's cache
// and provider state. With plain, the request says nothing of reasoning.
func (m model) options(sessionID string, plain bool) map[string]any {
	level := m.level()
	tokens := answerTokens + thinkingTokens(level)
	if m.MaxTokens > 0 {
		tokens = min(tokens, m.MaxTokens)
	}
	options := map[string]any{
		"maxTokens": tokens, "maxRetries": 0,
		"sessionId": sessionID, "cacheRetention": "none", "disableContinuation": true,
	}
	if m.Reasoning && !plain {
		maps.Copy(options, m.reasoning(level, tokens-answerTokens))
	}
	return options
}

// reasoning returns the API's own keys for a thinking level: complete() passes
// options straight to the API, which ignores pi's neutral key.
func (m model) reasoning(level string, budget int) map[string]any {
	type keys = map[string]any
	on := level != off
	switch m.API {
	case "anthropic-messages":
		if !on {
			return keys{"thinkingEnabled": false}
		}
		// pi sends the effort to a model that thinks adaptively, and the budget to any other.
		effort := strings.Replace(m.word(level), "minimal", "low", 1)
		return keys{"thinkingEnabled": true, "effort": effort, "thinkingBudgetTokens": budget}
	case "google-generative-ai", "google-vertex":
		switch {
		case !on:
			return keys{"thinking": keys{"enabled": false}}
		case m.Compat.ThinkingConfig == "level":
			return keys{"thinking": keys{"enabled": true, "level": strings.ToUpper(m.word(level))}}
		}
		return keys{"thinking": keys{"enabled": true, "budgetTokens": budget}}
	case "openai-codex-responses":
		if !on {
			return keys{"reasoningEffort": "none"}
		}
	}
	if !on {
		return nil
	}
	switch m.API {
	case "openai-completions", "openai-responses", "azure-openai-responses", "openai-codex-responses":
		return keys{"reasoningEffort": level}
	case "google-interactions":
		return keys{"thinkingLevel": strings.ToLower(m.word(level))}
	case "mistral-conversations":
		if m.Levels == nil {
			return keys{"promptMode": "reasoning"}
		}
		return keys{"reasoningEffort": m.word(level)}
	}
	// Bedrock, pi's own API, routers and the APIs that extensions bring.
	return keys{"reasoning": level}
}
