package lexicon

import (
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

func TestEveryListLoads(t *testing.T) {
	t.Parallel()
	for i := range languages {
		if l := languages[i].loaded(); len(l.words) < 100 {
			t.Errorf("%q has %d words", l.Tag, len(l.words))
		}
	}
	if parseKinds("ing") != FormIng {
		t.Error("kindNames is out of step with the kinds")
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
