package redact

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

const base62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

func randomText(r *rand.Rand, alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(b)
}

func TestRandomTokensAreFound(t *testing.T) {
	t.Parallel()
	const tries = 2000
	for _, c := range []struct {
		alphabet     string
		size, misses int
	}{
		{base62, 20, 40}, {base62, 32, 2}, {base62 + "+/", 40, 4}, {base62 + "-_", 43, 8},
		{base62[26:], 32, 10}, {base62[:26] + "234567", 32, 20}, {"0123456789abcdef", 32, 0},
	} {
		r := rand.New(rand.NewPCG(1, 2))
		misses := 0
		for range tries {
			if token := randomText(r, c.alphabet, c.size); Secrets("try "+token+" now") != "try "+Mark+" now" {
				misses++
			}
		}
		if misses > c.misses {
			t.Errorf("missed %d of %d tokens of %d characters from %s", misses, tries, c.size, c.alphabet)
		}
	}
}

// The secret slides across the cuts that Excerpt makes, of the text it scans and of the text it shows.
func TestNoCutLetsASecretEscape(t *testing.T) {
	t.Parallel()
	const limit = 90
	for _, secret := range []string{
		"password is Zq7Zq7Zq7", "gh" + "p_" + strings.Repeat("Zq7", 12), `secret="Zq7 Zq7 Zq7"`, "redis://Zq7:Zq7@Zq7",
		"token=" + strings.Repeat("Zq", margin*2), keyOpen + strings.Repeat("\n"+strings.Repeat("Zq7", 21), 900) + "\nZq==\n" + keyShut,
	} {
		// A long token shrinks to one mark, which brings the far end of a window into view.
		shrinking := "sk-" + strings.Repeat("a", limit*utf8.UTFMax+margin-60) + " "
		filler := strings.Repeat("so on ", margin)
		for shift := 0; shift < limit; shift += 1 + len(secret)/5000 {
			pad := strings.Repeat(" ", shift)
			for _, text := range []string{
				pad + secret + " " + filler, filler + secret + " " + pad,
				shrinking + pad + secret + " " + filler, filler + secret + " " + pad + shrinking,
			} {
				if got := Excerpt(text, limit); strings.ContainsAny(got, "Zq7") {
					t.Fatalf("%.20q at %d leaks: %q", secret, shift, got)
				}
			}
		}
	}
}

func TestExcerpt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{
		{"short", 5, "short"},
		{"short", 0, ""},
		{"short", 2, "sh"},
		{"short", 1 << 62, "short"},
		{"开头在这里，中间很长很长，结尾在此", 12, "开头在这里，" + gap + "尾在此"},
		{"pw=Tiger99 and the rest of it", 12, "pw=" + gap + " it"},
		{"opening " + strings.Repeat("middle ", 1e5) + "end", 15, "opening " + gap + " end"},
	} {
		if got := Excerpt(c.text, c.limit); got != c.want {
			t.Errorf("Excerpt(%.30q, %d) = %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}

func checkInvariants(t *testing.T, text string, limit int) {
	t.Helper()
	for name, redact := range map[string]func(string) string{"Secrets": Secrets, "Private": Private} {
		once := redact(text)
		if twice := redact(once); twice != once {
			t.Errorf("%s(%q) = %q, and then %q", name, text, once, twice)
		}
		if utf8.ValidString(text) && !utf8.ValidString(once) {
			t.Errorf("%s(%q) = %q splits a character", name, text, once)
		}
	}
	if got := Excerpt(text, limit); utf8.RuneCountInString(got) > max(limit, 0) || utf8.ValidString(text) && !utf8.ValidString(got) {
		t.Errorf("Excerpt(%q, %d) = %q", text, limit, got)
	}
	if got := Secrets(text + " gh" + "p_" + noise + " " + text); strings.Contains(got, noise[8:20]) && !strings.Contains(text, noise[8:20]) {
		t.Errorf("a token within %q survives: %q", text, got)
	}
}

func sampleTexts() []string {
	texts := append([]string{}, harmless...)
	for _, c := range append(secretCases(), privateCases()...) {
		text, _ := parseCase(c)
		texts = append(texts, text)
	}
	return texts
}

func TestInvariantsOnSplicedText(t *testing.T) {
	t.Parallel()
	r, texts := rand.New(rand.NewPCG(3, 4)), sampleTexts()
	for range 3000 {
		var spliced strings.Builder
		for range 1 + r.IntN(4) {
			runes := []rune(texts[r.IntN(len(texts))])
			from := r.IntN(len(runes) + 1)
			spliced.WriteString(string(runes[from/2 : from+r.IntN(len(runes)-from+1)]))
		}
		checkInvariants(t, spliced.String(), r.IntN(60))
	}
}

func FuzzRedact(f *testing.F) {
	for _, text := range sampleTexts() {
		f.Add(text, 20)
	}
	f.Fuzz(checkInvariants)
}

const typicalPrompt = "The checkout page in src/views/Checkout.vue shows the wrong total when a coupon is applied twice. " +
	"Find out why, fix it and add a test."

func BenchmarkSecrets(b *testing.B) {
	for b.Loop() {
		Secrets(typicalPrompt)
	}
}

func BenchmarkPrivate(b *testing.B) {
	for b.Loop() {
		Private(typicalPrompt)
	}
}

func BenchmarkExcerptOf50MB(b *testing.B) {
	text := strings.Repeat(typicalPrompt+"\n", 50<<20/len(typicalPrompt))
	for b.Loop() {
		Excerpt(text, 2000)
	}
}
