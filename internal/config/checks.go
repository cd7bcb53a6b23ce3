package config

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
)

// madeOf reports whether s holds only characters of set.
func madeOf(s, set string) bool { return strings.Trim(s, set) == "" }

func languageTag(raw string) (string, error) {
	tag := strings.ReplaceAll(strings.ToLower(raw), "_", "-")
	switch tag {
	case "", "auto":
		return "auto", nil
	case "english":
		return "en", nil
	case "chinese", "cn", "中文":
		return "zh", nil
	}
	language, rest, _ := strings.Cut(tag, "-")
	if len(language) < 2 || len(language) > 3 || !madeOf(language, letters) || !madeOf(rest, letters+digits+"-") {
		return "", fmt.Errorf("%q is neither auto nor a language tag such as en, zh or pt-BR", raw)
	}
	return tag, nil
}

func instructions(raw string) (string, error) {
	const most = 2000
	if utf8.RuneCountInString(raw) > most {
		return "", fmt.Errorf("the text is longer than %d characters", most)
	}
	return raw, nil
}

func branchPrefix(raw string) (string, error) {
	prefix := strings.Trim(raw, "/")
	name := strings.NewReplacer("{slug}", "s", "{ticket}", "t").Replace(prefix)
	if strings.ContainsAny(name, "{}") || name != prefix && !strings.Contains(prefix, "{slug}") {
		return "", fmt.Errorf("%q: a template needs {slug}, and may have {ticket}", raw)
	}
	path := "/" + name + "/"
	unfit := func(part string) bool { return strings.Contains(path, part) }
	if name != "" && (name[0] == '-' || strings.ContainsAny(name, " ~^:?*[\\") || strings.ContainsFunc(name, unicode.IsControl) ||
		slices.ContainsFunc([]string{"..", "//", "/.", ".lock/"}, unfit)) {
		return "", fmt.Errorf("git allows no branch name with %q", raw)
	}
	return prefix, nil
}

// endpoint and variableName never quote a bad value, which may be a key.
func endpoint(raw string) (string, error) {
	u, err := url.Parse(raw)
	if raw != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return "", errors.New("the value is not an http:// or https:// URL")
	}
	return raw, nil
}

func variableName(raw string) (string, error) {
	name := strings.TrimPrefix(raw, "$")
	if len(name) > 64 || !madeOf(strings.ToLower(name), letters+digits+"_") {
		return "", errors.New("give the name of a variable, such as OPENAI_API_KEY, and not the key")
	}
	return name, nil
}
