package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFile bounds a settings file, which a project's author may have written.
const maxFile = 1 << 20

// readText returns a settings file as UTF-8 with plain line ends. A missing file is empty.
func readText(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case absent(err):
		return "", nil
	case err != nil:
		return "", errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return "", errors.New("not a regular file")
	case info.Size() > maxFile:
		return "", errors.New("larger than the limit of 1 MiB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), err
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func (l *loader) readTOML(from origin) {
	text, err := readText(from.source)
	var values map[string]any
	if err == nil && text != "" {
		values, err = parseTOML(text)
	}
	if err != nil {
		l.reject(nil, from, err, calls|branches)
		return
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		from.key = key
		if s := find(key); s == nil {
			// It may be a misspelling of any setting.
			l.reject(nil, from, errUnknown, calls|branches)
		} else if raw, err := spell(values[key]); err != nil {
			l.reject(s, from, err, s.guards)
		} else {
			l.apply(s, raw, from)
		}
	}
}

var errUnknown = errors.New("no such setting: `earmark config` lists them")

func parseTOML(text string) (map[string]any, error) {
	var values map[string]any
	if toml.Unmarshal([]byte(text), &values) == nil {
		return values, nil
	}
	values = nil
	err := toml.Unmarshal([]byte(forgive(text)), &values)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		err = fmt.Errorf(`line %d: %s; a line reads name = "value"`, line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return values, err
}

// forgive mends what people write and TOML does not allow: True, and the wide or
// no-break blanks of pasted text around a key or after a value. No byte moves.
func forgive(text string) string {
	text = regexp.MustCompile(`(?m)^[\pZ\t]*([\w-]+[\pZ\t]*=[\pZ\t]*)?|[\pZ\t]+$`).ReplaceAllStringFunc(text, func(margin string) string {
		bytes := []byte(margin)
		for i, b := range bytes {
			if b >= utf8.RuneSelf {
				bytes[i] = ' '
			}
		}
		return string(bytes)
	})
	return regexp.MustCompile(`(?im)=[ \t]*(true|false)[ \t]*(#|$)`).ReplaceAllStringFunc(text, strings.ToLower)
}

// spell turns a TOML or JSON value into the text that a variable would hold.
func spell(v any) (string, error) {
	switch v := v.(type) {
	case string, bool, int64:
		return fmt.Sprint(v), nil
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), nil
	case []any:
		lines := make([]string, len(v))
		for i, item := range v {
			var err error
			if lines[i], err = spell(item); err != nil {
				return "", err
			}
		}
		return strings.Join(lines, "\n"), nil
	}
	return "", errors.New("the value must be text, a number, true, false or a list")
}
