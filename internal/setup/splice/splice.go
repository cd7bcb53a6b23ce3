// Package splice adds an element to an array in a JSON document, and takes it
// out again, leaving every other byte as it was.
package splice

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Edit is the record of one Append, from which Undo can reverse it.
type Edit struct {
	// Path holds the keys that lead to the array.
	Path  []string `json:"path"`
	Value string   `json:"value"`
	// Made counts the containers that were added around Value, from the array outwards.
	Made int `json:"made,omitempty"`
	// Blank is the white space of the empty container, or document, that took them.
	Blank string `json:"blank,omitempty"`
}

// Append adds a JSON value to the array at path, which it creates if need be.
// The new text follows the document's indentation and line ends.
func Append(doc string, path []string, value string) (string, Edit, error) {
	edit := Edit{Path: path, Value: value}
	if isBlank(doc) {
		edited, _, err := Append("{}\n", path, value)
		edit.Made, edit.Blank = len(path)+1, doc
		return edited, edit, err
	}
	chain, err := descend(doc, path)
	if err != nil {
		return doc, edit, err
	}
	parent, missing := chain[len(chain)-1], path[len(chain)-1:]
	edit.Made = len(missing)

	var key string
	if len(missing) > 0 {
		value = "[" + value + "]"
		for _, name := range slices.Backward(missing[1:]) {
			value = "{" + Encode(name) + ":" + value + "}"
		}
		key = Encode(missing[0]) + ": "
	}
	if len(parent.members) == 0 {
		edit.Blank = doc[parent.open+1 : parent.close]
		margin := newline(doc) + indentAt(doc, parent.open)
		lead := margin + indentUnit(doc)
		return doc[:parent.open+1] + lead + key + layOut(doc, lead, value) + margin + doc[parent.close:], edit, nil
	}
	last := parent.members[len(parent.members)-1]
	lead := doc[len(strings.TrimRight(doc[:last.start], space)):last.start]
	if strings.Contains(lead, "\n") {
		lead = newline(doc) + indentAt(doc, last.start)
	}
	return doc[:last.end] + "," + lead + key + layOut(doc, lead, value) + doc[last.end:], edit, nil
}

// Undo takes the value out, with the containers made for it that hold nothing
// else. It copes with any change to the document since, and with the value's absence.
func (e Edit) Undo(doc string) (string, error) {
	chain, err := reach(doc, e.Path)
	if chain == nil {
		return doc, err
	}
	level := len(e.Path)
	i := chain[level].last(func(m member) bool { return Equal(doc[m.value:m.end], e.Value) })
	if i < 0 {
		return doc, nil
	}
	taker := len(e.Path) - e.Made
	for level > taker && len(chain[level].members) == 1 {
		if level--; level < 0 {
			return e.Blank, nil
		}
		i = chain[level].find(e.Path[level])
	}

	switch c := chain[level]; {
	case i > 0:
		return doc[:c.members[i-1].end] + doc[c.members[i].end:], nil
	case len(c.members) > 1:
		return doc[:c.members[0].start] + doc[c.members[1].start:], nil
	default:
		return doc[:c.open+1] + e.Blank + doc[c.close:], nil
	}
}

// Elements returns the JSON text of each element of the array at path, if there is one.
func Elements(doc string, path ...string) ([]string, error) {
	chain, err := reach(doc, path)
	if chain == nil {
		return nil, err
	}
	var elements []string
	for _, m := range chain[len(path)].members {
		elements = append(elements, doc[m.value:m.end])
	}
	return elements, nil
}

// Equal reports whether two JSON texts hold the same value.
func Equal(a, b string) bool {
	var x, y any
	return json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && reflect.DeepEqual(x, y)
}

// Encode returns the JSON text of a plain value, with no escapes for HTML.
func Encode(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v)
	return strings.TrimSpace(text.String())
}

const (
	space = " \t\r\n"
	bom   = "\ufeff"
)

// container is an object or an array, by offsets into its document.
type container struct {
	open, close int
	members     []member
}

// member starts at its key, if it has one.
type member struct {
	key               string
	start, value, end int
}

func (c container) last(match func(member) bool) int {
	for i, m := range slices.Backward(c.members) {
		if match(m) {
			return i
		}
	}
	return -1
}

// find returns the last member with a key, which is the one that JSON readers take.
func (c container) find(key string) int {
	return c.last(func(m member) bool { return m.key == key })
}

func isBlank(doc string) bool { return strings.Trim(doc, bom+space) == "" }

// reach is descend for an array that must exist: it returns nil where there is none.
func reach(doc string, path []string) ([]container, error) {
	if isBlank(doc) {
		return nil, nil
	}
	chain, err := descend(doc, path)
	if len(chain) <= len(path) {
		return nil, err
	}
	return chain, nil
}

// descend returns the containers from the root along path, as far as they exist.
func descend(doc string, path []string) ([]container, error) {
	at := len(doc) - len(strings.TrimLeft(strings.TrimPrefix(doc, bom), space))
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(doc[at:]), new(json.RawMessage))); ok {
		return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(doc[:at+int(syntax.Offset)], "\n"), syntax)
	}
	var chain []container
	for level := 0; ; level++ {
		switch {
		case level == 0 && doc[at] != '{':
			return nil, errors.New("it does not hold a JSON object")
		case level < len(path) && doc[at] != '{':
			return nil, fmt.Errorf("%q is not an object", strings.Join(path[:level], "."))
		case level == len(path) && doc[at] != '[':
			return nil, fmt.Errorf("%q is not a list", strings.Join(path, "."))
		}
		c := scan(doc, at)
		if chain = append(chain, c); level == len(path) {
			return chain, nil
		}
		i := c.find(path[level])
		if i < 0 {
			return chain, nil
		}
		at = c.members[i].value
	}
}

// scan reads the container that opens at an offset of a valid document.
func scan(doc string, open int) container {
	decoder := json.NewDecoder(strings.NewReader(doc[open:]))
	next := func() int {
		return len(doc) - len(strings.TrimLeft(doc[open+int(decoder.InputOffset()):], space+",:"))
	}
	c := container{open: open}
	_, _ = decoder.Token()
	for decoder.More() {
		m := member{start: next()}
		if doc[open] == '{' {
			key, _ := decoder.Token()
			m.key, _ = key.(string)
		}
		m.value = next()
		_ = decoder.Decode(new(json.RawMessage))
		m.end = open + int(decoder.InputOffset())
		c.members = append(c.members, m)
	}
	c.close = next()
	return c
}

// layOut spreads a value over lines, if the white space before it starts one.
func layOut(doc, lead, value string) string {
	var text bytes.Buffer
	if _, indent, ok := strings.Cut(lead, "\n"); ok {
		_ = json.Indent(&text, []byte(value), indent, indentUnit(doc))
	} else {
		_ = json.Compact(&text, []byte(value))
	}
	return strings.ReplaceAll(text.String(), "\n", newline(doc))
}

func newline(doc string) string {
	if strings.Contains(doc, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indentAt returns the indentation of the line that holds an offset.
func indentAt(doc string, offset int) string {
	line := doc[strings.LastIndex(doc[:offset], "\n")+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func indentUnit(doc string) string {
	for line := range strings.Lines(doc) {
		if indent := indentAt(line, 0); indent != "" && !isBlank(line) {
			return indent
		}
	}
	return "  "
}
