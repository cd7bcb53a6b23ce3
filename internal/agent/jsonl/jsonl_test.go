package jsonl

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func openText(t rapid.TB, dir, text string) *File {
	t.Helper()
	path := filepath.Join(dir, "lines.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestSearchesAgreeWithReadingEveryLine(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check := rapid.Custom(func(t *rapid.T) bool {
		var (
			text   strings.Builder
			wanted []int64
		)
		text.WriteString(rapid.SampledFrom([]string{"", bom}).Draw(t, "start"))
		sizes := rapid.SampledFrom([]int{0, 10, 500, firstRead - 30, stride - 30, maxWhole - 30, maxWhole, 2*maxWhole + 7})
		for _, size := range rapid.SliceOfN(sizes, 1, 8).Draw(t, "sizes") {
			kind := rapid.SampledFrom([]string{"red", "Green", "blue"}).Draw(t, "kind")
			if kind != "blue" {
				wanted = append(wanted, int64(text.Len()))
			}
			fmt.Fprintf(&text, `{"pad":"%s","kind":%q}%s`, strings.Repeat("e", size), kind, rapid.SampledFrom([]string{"\n", "\r\n", "\n\n"}).Draw(t, "end"))
		}
		complete := int64(text.Len())
		text.WriteString(rapid.SampledFrom([]string{"", `{"kind":"red","pad":"unfinis`}).Draw(t, "last"))
		f := openText(t, dir, text.String())
		defer f.Close()

		offsets := rapid.OneOf(rapid.Int64Range(-1, f.Size()+1), rapid.SampledFrom(append([]int64{0, f.Size()}, wanted...)))
		from, to := offsets.Draw(t, "from"), offsets.Draw(t, "to")
		wanted = slices.DeleteFunc(wanted, func(at int64) bool { return at < from || at >= to })
		var forward, backward []int64
		for r := range f.Forward(from, to, `"red"`, `"Green"`) {
			if forward = append(forward, r.Start); f.At(r.Start).Raw != r.Raw {
				t.Errorf("At(%d) gives another record", r.Start)
			}
		}
		for r := range f.Backward(from, to, `"red"`, `"Green"`) {
			backward = slices.Insert(backward, 0, r.Start)
		}
		if !slices.Equal(forward, wanted) || !slices.Equal(backward, wanted) || f.Complete() != complete || f.Err() != nil {
			t.Errorf("forward %v, backward %v, want %v; complete %d, want %d; %v", forward, backward, wanted, f.Complete(), complete, f.Err())
		}
		return !t.Failed()
	})
	for seed := range 200 {
		if !check.Example(seed) {
			t.Errorf("seed %d fails", seed)
		}
	}
}

func TestLongStringsKeepBothEnds(t *testing.T) {
	t.Parallel()
	for _, unit := range []string{"a", `\`, `"`, `\"`, "\n", "é<", "登录", "\x01", "👍 x"} {
		for shift := range 7 {
			long := "HEAD" + strings.Repeat(" ", shift) + strings.Repeat(unit, 2*maxWhole/len(unit)) + strings.Repeat(" ", shift) + "and the TAIL"
			line, _ := json.Marshal(map[string]string{"a": long, "z": "after"})
			f := openText(t, t.TempDir(), string(line)+"\n"+`{"n":2}`)
			records := slices.Collect(f.Forward(0, f.Size()))
			f.Close()
			if len(records) != 2 {
				t.Fatalf("%q: %d records", unit, len(records))
			}
			head, tail, _ := strings.Cut(records[0].Text("a"), "\n…\n")
			if !strings.HasPrefix(long, head) || !strings.HasSuffix(long, tail) || !utf8.ValidString(head+tail) ||
				!strings.HasPrefix(head, "HEAD") || !strings.HasSuffix(tail, "TAIL") || !records[0].Is("z", "after") {
				t.Errorf("%q shifted by %d: head %.20q, tail %.20q", unit, shift, head, tail)
			}
		}
	}
}

func TestALineOfTooManyValuesIsPassedOver(t *testing.T) {
	t.Parallel()
	f := openText(t, t.TempDir(), `{"a":[`+strings.Repeat("1,", maxAbridged)+"1]}\n"+`{"a":2}`+"\n")
	defer f.Close()
	if got := f.First(0, f.Size()).Get("a").Raw; got != "2" {
		t.Errorf("the first record has %.20s", got)
	}
}

func FuzzDocument(f *testing.F) {
	f.Add(`{"a":"x\\","b":["\"", "\\\""]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > keep || strings.HasPrefix(text, bom) {
			t.Skip()
		}
		got, err := Document(iotest.OneByteReader(strings.NewReader(text)))
		if want := Parse([]byte(text)); err != nil || want.Exists() && got.Raw != want.Raw {
			t.Errorf("got %q, %v; want %q", got.Raw, err, want.Raw)
		}
	})
}
