package gate

import (
	"slices"
	"strings"
	"unicode"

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
