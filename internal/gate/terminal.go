package gate

import (
	"slices"
	"strings"
	"unicode"
)

// agentNames and commands are written with dashes for spaces.
const (
	agentNames wordSet = "claude claude-code codex codex-cli openai-codex opencode oc grok grok-cli grok-build pi π omp gemini gemini-cli " +
		"copilot github-copilot copilot-cli github-copilot-cli cursor cursor-agent cursor-cli droid factory-droid amp aider cline kilo " +
		"kilo-code kilo-cli kimi kimi-code kimi-cli kiro kiro-cli qwen qwen-code qoder qodercli qoder-cli goose crush devin hermes " +
		"hermes-agent antigravity agy auggie openhands mistral-vibe herdr terminal windows-terminal command-prompt windows-powershell"
	commands wordSet = "bash zsh fish sh nu pwsh powershell cmd ssh mosh tmux screen sudo vim nvim vi nano emacs less man top htop " +
		"node npm npx pnpm yarn bun deno python python3 uv uvx cargo go make git docker kubectl tail watch cd ls"
)

// withoutChrome takes the task out of a terminal title such as "Working - Fix login - grok".
func withoutChrome(text string) string {
	for _, separator := range [...]string{" - ", " — ", " – ", " · ", " • "} {
		text = strings.ReplaceAll(text, separator, " | ")
	}
	if name, rest, found := strings.Cut(text, ": "); found && isChrome(name) {
		text = rest
	}
	parts := slices.DeleteFunc(strings.Split(text, " | "), isChrome)
	if len(parts) == 0 {
		return text
	}
	// A folder's name is one word.
	if tasks := slices.DeleteFunc(slices.Clone(parts), isOneWord); len(tasks) > 0 {
		parts = tasks
	}
	return unwrap(strings.Join(parts, " - "))
}

// isChrome is true of an agent's name or state, with any version or bracketed folder after it.
func isChrome(part string) bool {
	part, _, _ = strings.Cut(part, " (")
	words := slices.DeleteFunc(splitWords(fold(part)), func(w string) bool { return isNumber(strings.TrimPrefix(w, "v")) })
	return len(words) > 0 && (agentNames.has(strings.Join(words, "-")) || only(strings.Join(words, " "), statuses))
}

func isOneWord(text string) bool {
	return !strings.Contains(text, " ") && !strings.ContainsFunc(text, unspaced)
}

// checkTerminal stands in for the footing test where no prompt is known.
func checkTerminal(c candidate, t task) error {
	if t.prompt != "" {
		return nil
	}
	first, rest, _ := strings.Cut(c.text, " ")
	if isChrome(c.text) || isOneWord(c.text) || commands.has(first) && rest == strings.ToLower(rest) || agentNames.has(first) && !unicode.IsUpper(firstRune(rest)) ||
		strings.Contains(first[1:], "@") || hasAnyPrefix(first, "/", "~", "./", "MINGW", "Administrator:") ||
		strings.HasPrefix(rest, "(") || strings.Contains(c.text, "…") {
		return errProgram
	}
	return nil
}
