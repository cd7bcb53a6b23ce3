package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"earmark/internal/userfile"
)

// Find returns the setting that key names, in any letter case.
func Find(key string) (*Setting, error) {
	if s := find(key); s != nil {
		return s, nil
	}
	return nil, fmt.Errorf("%s: %w", key, errUnknown)
}

// Line checks a value, given as the words of a command line, and returns its line of TOML.
func (s *Setting) Line(scope Scope, words []string) (string, error) {
	settings := Defaults()
	field := s.field(&settings)
	separator := " "
	if field.kind() == "list" {
		separator = "\n"
	}
	raw := strings.TrimSpace(strings.Join(words, separator))
	if err := field.set(raw, place{env: scope.Env, base: scope.Dir}); err != nil {
		return "", err
	}

	// A settings file may be shared between machines, whose home folders differ.
	literal := field.String()
	switch field.kind() {
	case "bool", "number":
	case "list":
		list := items(literal)
		if v, ok := field.(folders); ok {
			list = *v.paths
		}
		for i, item := range list {
			list[i] = quote(scope.Env.Tilde(item))
		}
		literal = "[" + strings.Join(list, ", ") + "]"
	case "path":
		literal = quote(scope.Env.Tilde(literal))
	default:
		literal = quote(literal)
	}
	return s.Name + " = " + literal, nil
}

// quote writes a TOML string, whose escapes include JSON's.
func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)
	return strings.ReplaceAll(strings.TrimSpace(quoted.String()), "\x7f", `\u007f`)
}

// Save puts the setting's line into a TOML file, or takes it out if line is
// empty. Comments, other lines and the file's line ends stay.
func (s *Setting) Save(file, line string) error {
	text, err := readText(file)
	if err != nil {
		return err
	}
	if _, err := parseTOML(text); err != nil {
		return err
	}
	edited := s.splice(text, line)
	if edited == text {
		return nil
	}
	if _, err := parseTOML(edited); err != nil {
		return errors.New("the change would not leave valid TOML: edit the file by hand")
	}
	const bom = "\ufeff"
	before, _ := os.ReadFile(file)
	if bytes.Contains(before, []byte("\r\n")) {
		edited = strings.ReplaceAll(edited, "\n", "\r\n")
	}
	if bytes.HasPrefix(before, []byte(bom)) {
		edited = bom + edited
	}
	return userfile.Write(file, []byte(edited))
}

// splice puts line in the place of the setting's first entry in valid TOML, and drops any others.
func (s *Setting) splice(text, line string) string {
	var parser unstable.Parser
	parser.Reset([]byte(forgive(text)))
	var entries []unstable.Range
	topEnd := len(text)
	for parser.NextExpression() {
		node := parser.Expression()
		key := node.Key()
		key.Next()
		if node.Kind != unstable.KeyValue {
			topEnd = strings.LastIndex(text[:key.Node().Raw.Offset], "\n") + 1
			break
		}
		if key.IsLast() && find(string(key.Node().Data)) == s {
			entries = append(entries, node.Raw)
		}
	}
	if len(entries) == 0 && line != "" {
		top := text[:topEnd]
		if top != "" && !strings.HasSuffix(top, "\n") {
			top += "\n"
		}
		return top + line + "\n" + text[topEnd:]
	}
	for i, entry := range slices.Backward(entries) {
		head, tail := text[:entry.Offset], text[entry.Offset+entry.Length:]
		if i == 0 && line != "" {
			return head + line + tail
		}
		text = strings.TrimRight(head, " \t") + strings.TrimPrefix(strings.TrimLeft(tail, " \t"), "\n")
	}
	return text
}
