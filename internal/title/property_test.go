package title

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

const rounds = 2000

// odds are the pieces that parsers trip on.
func odds() []string {
	return strings.Split("\n|\n\n|\r\n|\t| |```|`|\"|'|’|(|)|（|[|]|<|>|/|\\|@|#|# |- |1. |:|：|.|...|?|!|,|、|$ |=|--|+|&|→|\x00|\x1b[31m|\xff|\xe4\xb8|"+
		"\u202e|\u2066|\u200d|\u0301|\ufeff|\ufffc|\u0085|👨‍👩‍👧‍👦|🇯🇵|❤️|ß|İ|ǆ|ﬃ|𠮷|ｶﾞ|々|ー|ال|हिन्दी|ไทย|[redacted]|[Image #1]|<task>|</task>|"+
		"<command-name>|<system-reminder>|https://|example.com/|/home/|C:\\|.ts|.md|Error: |TypeError: |FAIL: |at x (|File \"|'s|l'|PAY-88|it|the|not|why does ", "|")
}

// mangled splices real prompts, odd pieces and random bytes.
func mangled(rng *rand.Rand, samples []sample, odds []string) string {
	var b strings.Builder
	for range 1 + rng.IntN(8) {
		switch prompt := samples[rng.IntN(len(samples))].Prompt; rng.IntN(6) {
		case 0:
			b.WriteString(prompt)
		case 1, 2:
			from := rng.IntN(len(prompt))
			b.WriteString(prompt[from:min(len(prompt), from+rng.IntN(60))])
		case 3:
			b.WriteByte(byte(rng.IntN(256)))
		default:
			for range 1 + rng.IntN(4) {
				b.WriteString(odds[rng.IntN(len(odds))])
			}
		}
	}
	return b.String()
}

// listedWords gives the lines of words in each language's list.
func listedWords(t *testing.T) [][][]string {
	t.Helper()
	files, _ := filepath.Glob("lexicon/words/??.txt")
	var lists [][][]string
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var lines [][]string
		for line := range strings.Lines(string(data)) {
			if words := strings.Fields(line); len(words) > 0 && !strings.ContainsAny(line[:1], "#[") {
				lines = append(lines, words)
			}
		}
		lists = append(lists, lines)
	}
	return lists
}

// salad strings a language's words together in any order, so that every rule of grammar meets every edge of a clause.
func salad(rng *rand.Rand, lines [][]string, odds []string) string {
	var b strings.Builder
	for range 1 + rng.IntN(12) {
		line := lines[rng.IntN(len(lines))]
		word, _, _ := strings.Cut(line[rng.IntN(len(line))], "=")
		b.WriteString(strings.ReplaceAll(strings.Trim(word, "*-"), "_", " "))
		switch {
		case rng.IntN(8) == 0:
			b.WriteString(odds[rng.IntN(len(odds))])
		case word[0] < 0xe3 || word[0] > 0xe9:
			b.WriteByte(' ')
		}
	}
	return b.String()
}

func checkName(t *testing.T, input string, n Name, o Options, slug *regexp.Regexp) {
	t.Helper()
	for i, form := range []string{n.Title, n.Label} {
		width := []int{o.Width, o.LabelWidth}[i]
		unsafe := strings.ContainsFunc(form, func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) })
		if Width(form) > max(width, 0) || !utf8.ValidString(form) || unsafe || form != strings.TrimSpace(form) {
			t.Errorf("%q with %+v gives %+q", input, o, n.Title+"|"+n.Label)
		}
	}
	if n.Title != "" && (len(n.Slug) > 40 || !slug.MatchString(n.Slug)) {
		t.Errorf("%q gives the slug %q", input, n.Slug)
	}
}

func TestAnyBytesGiveASafeNameThatFits(t *testing.T) {
	t.Parallel()
	rng, all, pieces := rand.New(rand.NewPCG(1, 2)), samples(t), odds()
	slug := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	words := listedWords(t)
	for round := range rounds {
		text := mangled(rng, all, pieces)
		if round%4 > 0 {
			text = salad(rng, words[rng.IntN(len(words))], pieces)
		}
		o := Options{Width: rng.IntN(70) - 1, LabelWidth: rng.IntN(20) - 1, Style: []string{"auto", "en", "zh"}[rng.IntN(3)]}
		n, ok := Offline(text, o)
		if ok == Trivial(text) || ok && o.Width >= 2 && n.Title == "" {
			t.Errorf("%q with %+v: Offline gives %+v, %v", text, o, n, ok)
		}
		checkName(t, text, n, o, slug)
		checkName(t, text, FromTitle(text, o), o, slug)
		checkName(t, text, Manual(text, o), Options{Width: 1 << 20, LabelWidth: widestManualLabel}, slug)
		checkName(t, text, Distinguish(n, text, []Sibling{{n, mangled(rng, all, pieces)}}, o), o, slug)
	}
}

func TestPlantedSecretsNeverShow(t *testing.T) {
	t.Parallel()
	rng, all := rand.New(rand.NewPCG(3, 4)), samples(t)
	random := func(alphabet string, n int) string {
		b := make([]byte, n)
		for i := range b {
			b[i] = alphabet[rng.IntN(len(alphabet))]
		}
		return string(b)
	}
	const letters = "bcdfghjklmnpqrstvwxz"
	for range rounds / 2 {
		key, word := random(letters+"BCDFGHJKLMNPQRSTVWXZ0123456789", 36), random(letters, 9)
		plants := []struct{ format, secret string }{
			{"ghp_%s", key}, {"sk-ant-api03-%s", key}, {"Authorization: Bearer %s", key}, {"API_TOKEN=%s", key},
			{"password: %s7", word}, {"密码是 %s7", word}, {"postgres://app:%s@db.test/shop", word},
			{"%s@example.com", word}, {"https://%s.example.com/", word}, {"https://github.com/%s", word}, {"%s.internal:8080", word},
			{"/home/%s/", word}, {"/Users/%s/notes.txt", word}, {`C:\Users\%s\Desktop`, word}, {"`/home/%s`", word}, {"ssh %s@box", word},
			{"https://example.com/wiki/%s/接口文档", word}, {"/Users/Kim %s/notes", word}, {"db1.%s.systems", word}, {"~%s/tmp", word},
			{"https://example.com/a?token=%s", key},
		}
		plant := plants[rng.IntN(len(plants))]
		words := strings.Split(all[rng.IntN(len(all))].Prompt, " ")
		words = words[:1+rng.IntN(len(words))]
		at := rng.IntN(len(words) + 1)
		prompt := strings.Join(words[:at], " ") + " " + fmt.Sprintf(plant.format, plant.secret) + " " + strings.Join(words[at:], " ")
		if rng.IntN(20) == 0 {
			// Long enough to be cut, with the secret near the cut.
			prompt = strings.Repeat("ok ", 1290+rng.IntN(50)) + prompt + strings.Repeat(" ok", 20000)
		}
		n, _ := Offline(prompt, Options{Width: 20 + rng.IntN(100), LabelWidth: 14})
		shown := strings.ToLower(n.Title + n.Label + strings.ReplaceAll(n.Slug, "-", ""))
		for i := range len(plant.secret) - 5 {
			if strings.Contains(shown, strings.ToLower(plant.secret[i:i+6])) {
				t.Fatalf("%q gives %+v", strings.ReplaceAll(prompt, "ok ok ", ""), n)
			}
		}
	}
}

func TestGitAcceptsSlugs(t *testing.T) {
	t.Parallel()
	rng, all, pieces := rand.New(rand.NewPCG(5, 6)), samples(t), odds()
	// Git checks each part of a ref's name, so one call judges many slugs.
	ref := "refs/heads"
	for range 300 {
		if n := FromTitle(mangled(rng, all, pieces), standard()); n.Title != "" {
			ref += "/" + n.Slug
		}
	}
	if out, err := exec.CommandContext(t.Context(), "git", "check-ref-format", ref).CombinedOutput(); err != nil {
		t.Errorf("git refuses %s: %v %s", ref, err, out)
	}
}

func TestFitKeepsWholeGraphemes(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("汉", 3) + "👨‍👩‍👧‍👦e\u0301🇯🇵" + strings.Repeat("字", 27)
	ends, end := map[int]bool{0: true}, 0
	for g := displaywidth.StringGraphemes(text); g.Next(); {
		end += len(g.Value())
		ends[end] = true
	}
	for columns := range Width(text) + 2 {
		got := Fit(text, columns)
		if !strings.HasPrefix(text, got) || !ends[len(got)] || Width(got) > columns || Width(got) < min(columns, Width(text))-1 {
			t.Errorf("Fit to %d gives %q", columns, got)
		}
	}
}
