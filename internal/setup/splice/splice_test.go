package splice

import (
	"encoding/json"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

var path = []string{"a", "b"}

func TestAppendFollowsTheDocumentsStyle(t *testing.T) {
	t.Parallel()
	for before, want := range map[string]string{
		"":                              "{\n  \"a\": {\n    \"b\": [\n      7\n    ]\n  }\n}\n",
		`{"z":1e3}`:                     `{"z":1e3,"a": {"b":[7]}}`,
		`{"a": {"b": [1, 2]}}`:          `{"a": {"b": [1, 2, 7]}}`,
		"{\r\n\t\"a\": {}\r\n}":         "{\r\n\t\"a\": {\r\n\t\t\"b\": [\r\n\t\t\t7\r\n\t\t]\r\n\t}\r\n}",
		bom + `{"a":0,"a":{"b":["]"]}}`: bom + `{"a":0,"a":{"b":["]",7]}}`,
	} {
		if got, _, err := Append(before, path, "7"); got != want || err != nil {
			t.Errorf("Append(%q) = %q, %v; want %q", before, got, err, want)
		}
	}
}

func TestAppendRefusesWhatItCannotRead(t *testing.T) {
	t.Parallel()
	for doc, want := range map[string]string{
		"{\n// mine\n}":  "line 2",
		`{"a":`:          "line 1",
		"[]":             "JSON object",
		`{"a":null}`:     `"a" is not an object`,
		`{"a":{"b":{}}}`: `"a.b" is not a list`,
	} {
		if got, _, err := Append(doc, path, "7"); got != doc || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Append(%q) = %q, %v; want an error with %q", doc, got, err, want)
		}
	}
}

func TestUndoKeepsLaterChanges(t *testing.T) {
	t.Parallel()
	_, edit, _ := Append("", path, `{"x":1,"y":2}`)
	for doc, want := range map[string]string{
		`{"a":{"b":[{"y":2, "x":1}, 8]}}`:     `{"a":{"b":[8]}}`,
		`{"a":{"b":[{"x":1,"y":2}],"c":[]}}`:  `{"a":{"c":[]}}`,
		`{"z":0, "a":{"b":[{"x":1,"y":2}]} }`: `{"z":0 }`,
		`{"a":{"b":[{"x":1}]}}`:               `{"a":{"b":[{"x":1}]}}`,
		`{}`:                                  `{}`,
	} {
		if got, err := edit.Undo(doc); got != want || err != nil {
			t.Errorf("Undo(%q) = %q, %v; want %q", doc, got, err, want)
		}
	}
}

// document draws an object with white space wherever JSON allows it, in which path is absent, partial or whole.
func document(t *rapid.T) string {
	gap := func() string { return rapid.SampledFrom([]string{"", " ", "\n  ", "\r\n\t", "\n\n"}).Draw(t, "gap") }
	some := func(of ...string) []string { return rapid.SliceOfN(rapid.SampledFrom(of), 0, 2).Draw(t, "members") }
	enclose := func(open, shut string, members []string) string {
		for i := range members {
			members[i] = gap() + members[i] + gap()
		}
		return open + strings.Join(members, ",") + gap() + shut
	}
	text := enclose("[", "]", some("1", "7", `"\"],"`, "{ }"))
	for _, key := range slices.Backward(path) {
		members := some(`"k":-1.50`, `"é\u00e9" : [{"a":{}}]`)
		if rapid.Bool().Draw(t, "present") {
			members = slices.Insert(members, rapid.IntRange(0, len(members)).Draw(t, "at"), `"`+key+`"`+gap()+":"+gap()+text)
		}
		text = enclose("{", "}", members)
	}
	return gap() + text + gap()
}

func TestUndoRestoresEveryByte(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		original := document(t)
		doc, edits := original, []Edit(nil)
		for _, at := range [][]string{path, {"a", "c"}, path} {
			before, _ := Elements(doc, at...)
			edited, edit, err := Append(doc, at, `{"new": [true]}`)
			after, _ := Elements(edited, at...)
			if err != nil || !json.Valid([]byte(edited)) || len(after) != len(before)+1 || !Equal(after[len(before)], edit.Value) {
				t.Fatalf("Append(%q) = %q, %v", doc, edited, err)
			}
			doc, edits = edited, append(edits, edit)
		}
		for _, edit := range slices.Backward(edits) {
			doc, _ = edit.Undo(doc)
		}
		if doc != original {
			t.Fatalf("got %q, want %q", doc, original)
		}
	})
}
