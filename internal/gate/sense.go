package gate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title"
)

// checkSense rejects what is not a title at all, whatever its language and subject.
func checkSense(c candidate, t task) error {
	if !strings.ContainsFunc(c.text, unicode.IsLetter) {
		return errEmpty
	}
	for _, check := range [...]func(candidate, task) error{
		checkCutPrompt, checkPhrases, checkFailure, checkStatus, checkPlaceholder, checkQuestion,
	} {
		if err := check(c, t); err != nil {
			return err
		}
	}
	switch {
	case isCode(c.text):
		return errCode
	case repetitive(c):
		return errRepetition
	case states(c, t):
		return errAnswer
	}
	return checkLength(c)
}

// states is true of a clause that brings several words of its own: it tells the user something.
func states(c candidate, t task) bool {
	const fewestWords, fewestNew = 5, 3
	if len(c.words) < fewestWords || t.prompt == "" || t.instructed || t.translates() || taskWords.has(c.words[0]) || askers.has(c.words[0]) {
		return false
	}
	clause := hasAnySuffix(c.text, ".", "!")
	for verb := range finiteVerbs.find(c.plain) {
		clause = clause || len(c.words) > fewestWords+1 && !t.says(verb)
	}
	return clause && len(slices.DeleteFunc(slices.Clone(c.words), t.says)) >= fewestNew-min(1, strings.Count(c.text, "."))
}

// checkPhrases looks for a model speaking to the user or to itself.
func checkPhrases(c candidate, t task) error {
	for _, junk := range [...]struct {
		kind
		reason
	}{{refusals, errRefusal}, {reasoning, errReasoning}, {echoes, errEcho}, {questions, errQuestion}, {answers, errAnswer}} {
		for phrase, anchored := range junk.find(c.plain) {
			// Within a title, words that the user wrote are its subject: "Fix 'try again later' banner".
			if anchored && !strings.HasPrefix(c.plain, "lets encrypt") || !anchored && !t.says(phrase) {
				return junk.reason
			}
		}
	}
	if requests.in(c.plain) {
		return errSentence
	}
	if !t.instructed && speaks(c, t) {
		return errAnswer
	}
	return nil
}

// speaks is true of text with an "I" or a "you" that it does not quote from the prompt, as "For You feed" does.
func speaks(c candidate, t task) bool {
	for pronoun := range pronouns.find(c.plain) {
		at := indexPhrase(c.plain, pronoun)
		before, after := c.plain[:at], c.plain[at+len(pronoun):]
		if unspaced(firstRune(pronoun)) {
			if !strings.Contains(t.lower, pronoun+string(firstRune(after))) || len(c.plain) > len("我的订单页面加载很慢") && !t.says(c.plain) {
				return true
			}
			continue
		}
		left, right := splitWords(before), splitWords(after)
		quoted := len(right) > 0 && t.says(pronoun+" "+right[0]) && !isFiller(right[0]) && !taskWords.has(right[0]) ||
			len(left) > 0 && (left[len(left)-1] == "thank" || t.says(left[len(left)-1]+" "+pronoun) && left[len(left)-1] == "for")
		if !quoted {
			return true
		}
	}
	// In lower case, i is a variable or a Polish "and"; "Phase I rollout" has a number.
	return hasAnyPrefix(c.text, "I ", "I'", "I’") || strings.Contains(c.text, " I'") || strings.Contains(c.text, ", I ") ||
		strings.Contains(c.text, " I ") && len(c.words) > 5
}

// errorLabels open an error message, and errorWords fill one.
const (
	errorLabels wordSet = "error err fatal panic warning warn exception traceback usage failed erreur fehler erro ошибка " +
		"错误 錯誤 请求失败 エラー 오류 apierror authenticationerror ratelimiterror providermodelnotfounderror"
	errorWords wordSet = "api http https status code error errors request response server service provider model models key " +
		"token tokens login user account auth authentication stream connection network rate limit limits usage failed " +
		"message type access credentials context invalid unexpected exceeded reached found available later run plan returned upstream runtime unknown internal"
)

// checkFailure tells an error message from a title about one: that names a task, or says where the error is.
func checkFailure(c candidate, t task) error {
	label, _, labelled := strings.Cut(c.plain, ":")
	if words := splitWords(label); labelled && len(words) <= 4 && isErrorLabel(words) &&
		!t.saysAll(slices.DeleteFunc(slices.Clone(c.words[len(words):]), isFiller)) {
		return errFailure
	}
	bare := !slices.ContainsFunc(c.words, func(w string) bool { return !isNumber(w) && !errorLabels.has(w) && !httpWords.has(w) })
	if bare {
		return errFailure
	}
	if !failures.in(c.plain) {
		return nil
	}
	rest := splitWords(strip(c.plain, failures))
	if len(rest) > 0 && (taskWords.has(rest[0]) || rest[0] == "retry" || taskWords.has(rest[len(rest)-1])) && !strings.Contains(c.plain, ":") &&
		!slices.ContainsFunc(rest[:1], errorWords.has) {
		return nil
	}
	rest = slices.DeleteFunc(rest, func(w string) bool { return isNumber(w) || errorWords.has(w) || isFiller(w) })
	// A translation has no words to compare, so its shape decides: a message is longer, and punctuated.
	translated := t.translates() && len(rest) <= 2 && len(c.words) <= 5 && !strings.ContainsAny(c.text, ":.,·(")
	if len(rest) > 0 && (translated || footed(newCandidate(strings.Join(rest, " ")), t.lower)) || failureQuoted(c, t) {
		return nil
	}
	return errFailure
}

const httpWords wordSet = "api http status code request server no body"

// isErrorLabel is true of "API Error" and "token refresh failed", and false of "Error handling" and "Upload error".
func isErrorLabel(words []string) bool {
	if len(words) > 0 && words[len(words)-1] == "failed" {
		return true
	}
	return slices.ContainsFunc(words, errorLabels.has) &&
		!slices.ContainsFunc(words, func(w string) bool {
			return !errorLabels.has(w) && !errorWords.has(w) && !isNumber(w) && !agentNames.has(w)
		})
}

// failureQuoted is true of "Invalid API key error" when the prompt has that message.
func failureQuoted(c candidate, t task) bool {
	message, found := strings.CutSuffix(c.plain, " error")
	return found && t.says(message) && !t.says(c.plain) && !isNumber(message)
}

func checkStatus(c candidate, t task) error {
	if hasAnySuffix(c.text, "...", "…") || hasAnyPrefix(c.plain, "retrying in ", "reconnecting...") || statuses.in(c.plain) && (len(c.words) == 1 || !t.says(c.plain)) && only(c.plain, statuses) {
		return errStatus
	}
	return nil
}

func checkPlaceholder(c candidate, t task) error {
	if hasAnyPrefix(c.plain, "new session - ", "child session - ") {
		return errPlaceholder
	}
	if !only(c.plain, placeholders, titleLabels, slugLabels) && !agentNames.has(strings.ReplaceAll(c.plain, " ", "-")) {
		return nil
	}
	// "User session" is a fair title for a prompt about one.
	if len(c.words) > 1 && t.saysAll(c.words) && !title.Trivial(t.prompt) || unspaced(firstRune(c.plain)) && len(c.plain) > len("会话") &&
		t.says(c.plain) && !title.Trivial(t.prompt) {
		return nil
	}
	return errPlaceholder
}

// checkQuestion lets a title restate the user's own question, and ask nothing else.
func checkQuestion(c candidate, t task) error {
	if !hasAnySuffix(c.text, "?", "？") {
		return nil
	}
	strays := 0
	for i, word := range c.words {
		if !t.says(word) && (i == 0 || !isFiller(word)) {
			strays += 1 + max(0, 1-i) // another question word is another question
		}
	}
	if strays > 1 {
		return errQuestion
	}
	return nil
}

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
