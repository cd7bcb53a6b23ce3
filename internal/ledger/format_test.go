package ledger

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

// testdata/v1 is a state folder of format version 1, with every field set.
// Users have such folders: never change it to make this test pass.
func TestStateOfVersion1OpensWhole(t *testing.T) {
	t.Parallel()
	// A copy, as a file that cannot be read is removed.
	l := Ledger{Dir: t.TempDir()}
	if err := os.CopyFS(l.Dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	record, err := l.Session("claude", "s1")
	if err != nil || record.Name.Title != "Round refunds" || record.Branch.From != "worktree/calm-river-0a1b" {
		t.Fatalf("got %+v, %v", record, err)
	}
	sheet, err := l.Desk(record.Server).Board()
	if mark := sheet.Marks["tab w1:t1"]; err != nil || mark.Taken != "lane-2" || mark.Session != record.Key() {
		t.Fatalf("got %+v, %v", sheet.Board, err)
	}

	for folder, opened := range map[string]any{"sessions": record, "servers": sheet.Board} {
		paths, _ := filepath.Glob(filepath.Join("testdata/v1", folder, "*", "*.json"))
		saved, _ := os.ReadFile(paths[0])
		again, _ := json.Marshal(opened)
		var want envelope[any]
		var got any
		if json.Unmarshal(saved, &want) != nil || json.Unmarshal(again, &got) != nil {
			t.Fatalf("%s is no JSON", paths[0])
		}
		keeps(t, folder, got, want.Data)
	}
}

// keeps checks that got has all that want has. It may have new fields.
func keeps(t *testing.T, path string, got, want any) {
	t.Helper()
	fields, isObject := want.(map[string]any)
	if !isObject && !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %v, and was saved as %v", path, got, want)
	}
	gotFields, _ := got.(map[string]any)
	for name, value := range fields {
		keeps(t, path+"."+name, gotFields[name], value)
	}
}
