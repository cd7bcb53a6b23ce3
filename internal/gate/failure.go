package gate

import (
	"slices"
	"strings"
)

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
