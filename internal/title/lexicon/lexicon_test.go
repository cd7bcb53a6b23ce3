package lexicon

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryDictionaryLineIsFound(t *testing.T) {
	t.Parallel()
	for _, d := range []dictionary{english, chinese, simplified} {
		for line := range strings.Lines(string(d)) {
			word, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
			if got := d.value(word); got != value {
				t.Fatalf("%q gives %q, want %q", word, got, value)
			}
		}
		if got := d.value("") + d.value("\U0010ffff") + d.value("no such"); got != "" {
			t.Errorf("absent words give %q", got)
		}
	}
}

var update = flag.Bool("update", false, "rewrite the tables in compiled/")

func TestTablesAreCurrent(t *testing.T) {
	t.Parallel()
	lists, _ := filepath.Glob("words/*.txt")
	if len(lists) < len(languages) {
		t.Fatalf("found only %q", lists)
	}
	for _, path := range lists {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(path), ".txt")
		words := listMarkers(string(text))
		if name != "markers" {
			words = listWords(string(text), !slices.Contains([]string{"en", "zh", "ja", "ko"}, name))
		}
		want, file := words.table(), filepath.Join("compiled", name+".bin")
		compiled := openTable(string(want))
		for word, entry := range words {
			if got := compiled.find(word); got != entry {
				t.Errorf("%s: %q gives %+v, want %+v: does another word have its hash?", path, word, got, entry)
			}
		}
		if *update {
			if err := os.WriteFile(file, want, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(file); !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: run go generate", file)
		}
	}
}

func TestKindsFitTheirNamesAndRecords(t *testing.T) {
	t.Parallel()
	if parseKinds("ing") != FormIng || opensPhrase>>kindBits != 0 {
		t.Error("kindNames or kindBits is out of step with the kinds")
	}
}

func TestSegment(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ tag, run, want string }{
		{"zh", "帮我给订单列表加上筛选", "帮我 给 订单 列表 加上 筛选"},
		{"zh", "請幫我優化報表", "請幫我 優化 報表"},
		{"ja", "商品検索にページネーションを追加してください", "商品 検索 に ページネーション を 追加 してください"},
		{"ko", "게시판에서", "게시판 에서"},
		{"ko", "경로", "경로"},
	} {
		var got []string
		for _, p := range For(c.tag).Segment(c.run, false) {
			got = append(got, p.Text)
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
