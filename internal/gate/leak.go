package gate

import (
	"strings"
	"unicode"

	"earmark/internal/redact"
)

func checkLeaks(c candidate, t task) error {
	if redact.Private(c.text) != c.text || strings.Contains(strings.ToLower(c.text), redact.Mark) || repeatsValue(c, t) || standsForMark(c, t) {
		return errSecret
	}
	for word := range strings.FieldsFuncSeq(c.text, func(r rune) bool { return unspaced(r) || strings.ContainsRune(" \"'()<>=,，：", r) }) {
		if isURL(word) || isAbsolutePath(word) {
			return errAddress
		}
	}
	if isSlug(c.text) && hasAnyPrefix(c.text, "https-www-", "http-www-", "www-") {
		return errAddress
	}
	return nil
}

// repeatsValue is true if the title has a private value of the prompt, or a telling part of one, in any spelling.
func repeatsValue(c candidate, t task) bool {
	values := redact.Values(t.prompt)
	if len(values) == 0 {
		return false
	}
	// What the prompt also says in the open is no secret: the password may be "postgres".
	open := squeeze(fold(redact.Private(t.prompt)))
	name := squeeze(c.plain)
	for _, value := range values {
		for _, part := range tellingParts(value) {
			if strings.Contains(name, part) && !strings.Contains(open, part) {
				return true
			}
		}
	}
	return false
}

func squeeze(text string) string { return strings.Join(splitWords(text), "") }

// tellingParts are the stretches of a value that would give it away.
func tellingParts(value string) []string {
	const (
		longValue = 30  // a token, whose words only name its issuer
		mostBytes = 256 // of a private key
	)
	if at := strings.LastIndexByte(value, '@'); at > 0 && strings.ContainsAny(value[at:], ".:/") {
		value = value[:at] // the host's words are common ones
	}
	value = fold(value[:min(len(value), mostBytes)])
	whole, size := squeeze(value), 12
	var parts []string
	if len(whole) <= longValue {
		size = 8
		for _, word := range append(splitWords(value), whole) {
			if len(word) >= 5 || len(word) == 4 && (isNumber(word) || word == whole) {
				parts = append(parts, word)
			}
		}
	}
	for i := 0; i+size <= len(whole); i++ {
		parts = append(parts, whole[i:i+size])
	}
	return parts
}

// standsForMark guards a title made from the prompt as typed, when only its redacted form is at hand:
// a word that looks like a password and is not in the prompt may be what was removed.
func standsForMark(c candidate, t task) bool {
	if !strings.Contains(t.prompt, redact.Mark) {
		return false
	}
	open := squeeze(fold(strings.ReplaceAll(t.prompt, redact.Mark, " ")))
	if indexPhrase(c.plain, "redacted") >= 0 && !strings.Contains(open, "redact") {
		return true
	}
	for word := range strings.FieldsFuncSeq(trimStop(c.text), func(r rune) bool { return unspaced(r) || strings.ContainsRune(" \"'(),", r) }) {
		if !redact.Suspect(word) {
			continue
		}
		for _, part := range splitWords(fold(word)) {
			if strings.ContainsFunc(part, unicode.IsDigit) && !strings.Contains(open, part) {
				return true
			}
		}
	}
	return false
}

func isURL(word string) bool {
	const topDomains wordSet = "com org net io dev app ai co cn jp kr de fr es br ru uk test internal"
	if _, address, _ := strings.Cut(word, "://"); address != "" || strings.HasPrefix(word, "www.") {
		return true
	}
	host, path, _ := strings.Cut(word, "/")
	dot := strings.LastIndexByte(host, '.')
	return path != "" && dot > 0 && topDomains.has(host[dot+1:])
}

// isAbsolutePath tells /home/kim/app and /data/2024/a.csv from the route /api/users.
func isAbsolutePath(word string) bool {
	const roots wordSet = "home Users root etc var tmp usr opt mnt srv media private Volumes Library Applications proc bin nix workspace workspaces"
	if hasAnyPrefix(word, "~/", `~\`, `\\`, "$HOME/") || len(word) > 2 && word[1] == ':' && (word[2] == '\\' || word[2] == '/') {
		return true
	}
	folders, rooted := strings.CutPrefix(trimStop(word), "/")
	root, rest, _ := strings.Cut(folders, "/")
	return rooted && rest != "" && (roots.has(root) || root != "api" && strings.Contains(rest, "/") && strings.Contains(rest, "."))
}
