package stored

import (
	"encoding/json"
	"hash/fnv"
	"iter"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
)

// promptEnd is how many bytes are kept of each end of a very long prompt.
const promptEnd = 32 << 10

// Clip trims a prompt, and keeps only the head and the tail of a very long one.
func Clip(text string) string {
	if text = strings.TrimSpace(text); len(text) > 2*promptEnd+len("\n…\n") {
		text = text[:promptEnd] + "\n…\n" + text[len(text)-promptEnd:]
	}
	return strings.ToValidUTF8(text, "")
}

// Texts returns a message's content if it is a string, else the text of its text blocks.
func Texts(content gjson.Result) []string {
	if content.Type == gjson.String {
		return []string{content.Str}
	}
	var texts []string
	for _, block := range content.Array() {
		if block.Get("type").Str == "text" {
			texts = append(texts, block.Get("text").Str)
		}
	}
	return texts
}

// Prompts makes an iterator of a function that emits prompts until told to
// stop. It clips each text and drops the empty ones.
func Prompts(read func(emit func(agent.Prompt) bool) error) iter.Seq2[agent.Prompt, error] {
	return func(yield func(agent.Prompt, error) bool) {
		more := true
		err := read(func(p agent.Prompt) bool {
			if p.Text = Clip(p.Text); more && p.Text != "" {
				more = yield(p, nil)
			}
			return more
		})
		if err != nil && more {
			yield(agent.Prompt{}, err)
		}
	}
}

// Hash stands in for a text that a memo must not hold. The empty text gives "".
func Hash(text string) string {
	if text == "" {
		return ""
	}
	h := fnv.New64a()
	_, _ = h.Write([]byte(text))
	return strconv.FormatUint(h.Sum64(), 36)
}

// Recall decodes a memo. One that cannot be read gives the zero value.
func Recall[T any](memo string) T {
	var value, zero T
	if memo == "" || json.Unmarshal([]byte(memo), &value) != nil {
		return zero
	}
	return value
}

// Memo encodes a struct of plain values for Recall.
func Memo(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}
