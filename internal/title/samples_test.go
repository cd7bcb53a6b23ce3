package title

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// sample is a model-written prompt with its model-labelled key words.
type sample struct {
	Prompt  string
	Trivial bool
	// Concepts holds groups of stems; a title needs one of each group, a label one of any.
	Concepts  [][]string
	Forbidden []string
}

func samples(tb testing.TB) []sample {
	tb.Helper()
	files, _ := filepath.Glob("testdata/*.jsonl")
	var all []sample
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var s sample
			if err := json.Unmarshal([]byte(line), &s); err != nil {
				tb.Fatal(err)
			}
			all = append(all, s)
		}
	}
	if len(all) == 0 {
		tb.Fatal("no samples")
	}
	return all
}

func standard() Options { return Options{Width: 28, LabelWidth: 14, Style: "auto"} }

func holds(name string, stems []string) bool {
	fold := strings.NewReplacer(" ", "", "-", "", "_", "")
	return slices.ContainsFunc(stems, func(stem string) bool {
		return strings.Contains(fold.Replace(strings.ToLower(name)), fold.Replace(strings.ToLower(stem)))
	})
}

func TestSamplesKeepTheirKeyWords(t *testing.T) {
	t.Parallel()
	var tasks, titles, labels int
	for _, s := range samples(t) {
		n, ok := Offline(s.Prompt, standard())
		if ok == s.Trivial || holds(n.Title+"|"+n.Label+"|"+n.Slug, s.Forbidden) {
			t.Errorf("%q gives %+v, %v", s.Prompt, n, ok)
		}
		if s.Trivial {
			continue
		}
		tasks++
		if slices.ContainsFunc(s.Concepts, func(group []string) bool { return !holds(n.Title, group) }) {
			t.Logf("title %q misses one of %q", n.Title, s.Concepts)
		} else {
			titles++
		}
		if holds(n.Label, slices.Concat(s.Concepts...)) {
			labels++
		}
	}
	t.Logf("of %d tasks, %d titles and %d labels hold their key words", tasks, titles, labels)
	if 100*titles < 90*tasks || 100*labels < 93*tasks {
		t.Error("too few: want 90% of titles and 93% of labels")
	}
}

// BenchmarkOffline/typical names each sample in turn, so its time is their mean.
func BenchmarkOffline(b *testing.B) {
	all := samples(b)
	b.Run("typical", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			Offline(all[i%len(all)].Prompt, standard())
		}
	})
	for _, big := range []struct{ name, unit string }{
		{"log", "2026-03-01 06:00:02 ERROR worker.go:88 upload failed: connection reset by peer\n"},
		{"prose", "The importer is slow when a file has many rows, and we should make it stream them instead. "},
		{"chinese", "后台的用户列表需要支持导出，数据量大概二十万条，注意别把内存撑爆。"},
		{"one-word", "a"},
	} {
		prompt := "fix this\n" + strings.Repeat(big.unit, 1<<20/len(big.unit))
		b.Run("1MB-"+big.name, func(b *testing.B) {
			for b.Loop() {
				Offline(prompt, standard())
			}
		})
	}
}
