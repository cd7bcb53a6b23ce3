package main

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestVerdicts(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		row  row
		want []string
	}{
		{figure("a", 9.96, "ms").atMost(10), []string{"a", "10 ms", "", "10 ms", "met"}},
		{figure("a", 10.04, "ms").atMost(10), []string{"a", "10 ms", "", "10 ms", "**missed**"}},
		{figure("a", 16, "ms").better(10, 151), []string{"a", "16 ms", "151 ms", "15.1 ms, 1/10 of the peer's", "**missed**"}},
		{figure("a", 16, "ms").better(1, math.NaN()), []string{"a", "16 ms", "", "the peer's", ""}},
		{figure("a", samples{}.median(), "ms").atMost(10), []string{"a", "", "", "10 ms", "not run"}},
		{figure("a", samples{3, 1, 200}.median(), ""), []string{"a", "3", "", "", ""}},
	} {
		if got := c.row.cells(); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestOnlyTheTableOfAPageIsReplaced(t *testing.T) {
	t.Parallel()
	page := func(rows table) string { return "# Speed\n\n" + rows.String() + "\n| Other |\n" }
	path, rows := filepath.Join(t.TempDir(), "page.md"), table{figure("$1", 2, "ms")}
	if err := os.WriteFile(path, []byte(page(table{figure("old", 1, "ms")})), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := rows.replaceIn(path); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); string(got) != page(rows) {
		t.Errorf("the page is\n%s", got)
	}
}
