package pi

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOptionsCarryEachAPIsOwnReasoningKeys(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ model, level, want string }{
		{`"api":"openai-completions","reasoning":false`, "high", `{"maxTokens":128}`},
		{`"api":"openai-completions"`, "", `{"maxTokens":2176,"reasoningEffort":"low"}`},
		{`"api":"openai-completions","maxTokens":2000`, "", `{"maxTokens":2000,"reasoningEffort":"low"}`},
		{`"api":"openai-responses","thinkingLevelMap":{"low":null}`, "", `{"maxTokens":1152,"reasoningEffort":"minimal"}`},
		{`"api":"azure-openai-responses"`, "off", `{"maxTokens":128}`},
		{`"api":"azure-openai-responses"`, "xhigh", `{"maxTokens":2176,"reasoningEffort":"low"}`},
		{`"api":"openai-codex-responses"`, "off", `{"maxTokens":128,"reasoningEffort":"none"}`},
		{`"api":"anthropic-messages"`, "off", `{"maxTokens":128,"thinkingEnabled":false}`},
		{`"api":"anthropic-messages"`, "minimal", `{"effort":"low","maxTokens":1152,"thinkingBudgetTokens":1024,"thinkingEnabled":true}`},
		{`"api":"google-vertex"`, "", `{"maxTokens":2176,"thinking":{"budgetTokens":2048,"enabled":true}}`},
		{`"api":"google-vertex"`, "off", `{"maxTokens":128,"thinking":{"enabled":false}}`},
		{`"api":"google-generative-ai","compat":{"thinkingConfig":"level"}`, "", `{"maxTokens":2176,"thinking":{"enabled":true,"level":"LOW"}}`},
		{`"api":"google-interactions"`, "", `{"maxTokens":2176,"thinkingLevel":"low"}`},
		{`"api":"mistral-conversations"`, "", `{"maxTokens":2176,"promptMode":"reasoning"}`},
		{`"api":"mistral-conversations","thinkingLevelMap":{"low":"high"}`, "", `{"maxTokens":2176,"reasoningEffort":"high"}`},
		{`"api":"bedrock-converse-stream"`, "", `{"maxTokens":2176,"reasoning":"low"}`},
		{`"api":"pi-virtual"`, "off", `{"maxTokens":128}`},
	} {
		m := model{Reasoning: true, chosenLevel: c.level}
		if err := json.Unmarshal([]byte("{"+c.model+"}"), &m); err != nil {
			t.Fatal(err)
		}
		options := m.options("id", false)
		for _, always := range []string{"maxRetries", "sessionId", "cacheRetention", "disableContinuation"} {
			delete(options, always)
		}
		got, _ := json.Marshal(options)
		if diff := cmp.Diff(c.want, string(got)); diff != "" {
			t.Errorf("%s at level %q (-want +got):\n%s", c.model, c.level, diff)
		}
	}
}
