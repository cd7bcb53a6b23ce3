package gate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title"
)

func checkLength(c candidate) error {
	const (
		mostWords   = 14 // agents ask their models for up to ten
		mostColumns = 110
		mostHan     = 30
		mostStopped = 10
	)
	han := 0
	for _, r := range c.text {
		if r >= 0x2E80 && unicode.Is(unicode.Han, r) {
			han++
		}
	}
	words := strings.Count(c.text, " ") + 1
	if isSlug(c.text) {
		words = len(c.words)
	}
	stopped := hasAnySuffix(c.text, ".", "!", "。", "！")
	// A long line that ends on "de" or "the" ran out of tokens.
	cut := words > mostStopped && danglers.has(c.text[strings.LastIndexByte(c.text, ' ')+1:])
	if cut || words > mostWords || han > mostHan || title.Width(c.text) > mostColumns || twoSentences(c.text) ||
		stopped && (words > mostStopped || han > mostHan/2 || finiteVerbs.in(c.plain)) ||
		words > 4 && subjects.has(c.words[0]) && (stopped || finiteVerbs.in(c.plain)) {
		return errSentence
	}
	return nil
}

func twoSentences(text string) bool {
	const abbreviations wordSet = "vs e.g i.e etc no nr dr st inc approx z.b bzw ex incl max min"
	if strings.ContainsAny(strings.TrimRight(text, "。！？"), "。！？") {
		return true
	}
	words := strings.Fields(text)
	for i, word := range words[:len(words)-1] {
		if stem := strings.TrimRight(word, ".!?"); stem != word && len(stem) > 1 && !abbreviations.has(strings.ToLower(stem)) &&
			!unicode.IsLower(firstRune(words[i+1])) && unicode.IsLetter(firstRune(words[i+1])) {
			return true
		}
	}
	return false
}

func isCode(text string) bool {
	return hasAnySuffix(text, ";", "{", "}", "):", "/>") && strings.ContainsAny(text, "(=<{") && !strings.Contains(text, "/{") ||
		hasAnyPrefix(text, "$ ", "#!", "//", "/*", "<!", "<?", "</", "<|", "{", "[{", "def ", "sudo ", "const ", "SELECT *", "diff --git") ||
		strings.HasPrefix(text, "<") && (strings.HasSuffix(text, ">") || strings.Contains(text, "=")) ||
		strings.Contains(text, "<|") || strings.Contains(text, "tool_call>")
}

// repetitive is true of a model that loops, on words or on characters.
func repetitive(c candidate) bool {
	distinct := len(slices.Compact(slices.Sorted(slices.Values(c.words))))
	if 2*distinct <= len(c.words) && (distinct == 1 || len(c.words) > 4 || c.words[0] == c.words[2] && c.words[1] == c.words[3]) {
		return true
	}
	letters := strings.Join(c.words, "")
	for start := range letters {
		for size := 1; start+3*size <= len(letters); size++ {
			unit, times := letters[start:start+size], 1
			for strings.HasPrefix(letters[start+times*size:], unit) {
				times++
			}
			if run := unit + letters[start+size:start+times*size]; times >= 3 && utf8.RuneCountInString(run) >= 5 &&
				3*len(run) >= len(letters) && !isNumber(unit) {
				return true
			}
		}
	}
	return false
}

// checkCutPrompt rejects an agent's fallback: the first words of a prompt that goes on.
// A title may equal the start of its prompt, so the cut itself must show.
func checkCutPrompt(c candidate, t task) error {
	const (
		fallbackWords   = 10 // Grok's
		fallbackColumns = 40
		shortest        = 24 // columns; a shorter start is a title by chance
	)
	if asked, found := strings.CutPrefix(c.text, "Task: "); found && len(c.words) > 6 && t.says(fold(asked)) {
		return errEcho
	}
	start := strings.TrimRight(c.text, ".… ")
	prompt := title.Printable(t.prompt[:min(len(t.prompt), 2*maxLine)])
	rest, found := strings.CutPrefix(prompt, start)
	if !found || trimStop(rest) == "" {
		return nil
	}
	dangles := len(c.words) > 1 && danglers.has(c.words[len(c.words)-1]) || hasAnySuffix(start, ",", ":", "，", "：")
	if hasAnySuffix(c.text, "...", "…") || dangles {
		return errCutPrompt
	}
	if strings.ContainsRune(".?!。？！", firstRune(rest)) || strings.Contains(t.prompt, start+"\n") {
		return nil // a whole sentence
	}
	width := title.Width(start)
	if strings.Count(start, " ")+1 >= fallbackWords || width >= fallbackColumns ||
		width >= shortest && (joined(start, rest) || unicode.IsLower(firstRune(start))) {
		return errCutPrompt
	}
	return nil
}
