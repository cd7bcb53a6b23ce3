package title

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"

	"github.com/mozillazg/go-unidecode"

	"earmark/internal/title/lexicon"
)

const longestSlug = 40

// Slug turns any text into at most 40 ASCII letters, digits and dashes; "" if nothing is left.
func Slug(text string) string {
	return kebab(Printable(text[:min(len(text), longestTitle)]), longestSlug, true)
}

func isAlphanumeric(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// kebab writes the words that fit in lower-case ASCII, with dashes between. With apart, getUser is two words.
func kebab(text string, limit int, apart bool) string {
	for _, symbol := range [...][2]string{
		{"C++", "cpp"}, {"c++", "cpp"}, {"C#", "csharp"}, {"c#", "csharp"}, {"F#", "fsharp"}, {"’", "'"}, {"'s", "s"}, {"n't", "nt"},
	} {
		text = strings.ReplaceAll(text, symbol[0], symbol[1])
	}
	// Transliteration marks the Russian soft sign with an apostrophe, which splits no word.
	text = strings.ReplaceAll(unidecode.Unidecode(strings.Map(speakable, text)), "'", "")
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isAlphanumeric(r) }) {
		parts := lexicon.Parts(word)
		if !apart || len(parts) > 1 && lexicon.IsName(strings.ToLower(word)) {
			parts = []string{word}
		}
		words = append(words, parts...)
	}
	slug := strings.ToLower(strings.Join(words, "-"))
	if limit = max(limit, 0); len(slug) <= limit {
		return slug
	}
	end := strings.LastIndexByte(slug[:limit+1], '-')
	if end < 0 {
		return slug[:limit]
	}
	words = strings.Split(slug[:end], "-")
	for len(words) > 1 && lexicon.For("en").Listed(words[len(words)-1]).Kind.Has(lexicon.Function) {
		words = words[:len(words)-1]
	}
	return strings.Join(words, "-")
}

// speakable blanks symbols, which would be spelled out ("(tm)"), and keeps letters and digits.
func speakable(r rune) rune {
	if r < unicode.MaxASCII && r != '\'' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
		return r
	}
	return ' '
}

func isForeign(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Letter, unicode.Mark) && !unicode.In(r, unicode.Latin, unicode.Inherited)
}

// slugOf makes a title's slug, and says whether it is rough.
func slugOf(title string) (slug string, rough bool) {
	latin := strings.Join(strings.FieldsFunc(title, isForeign), " ")
	switch {
	case title == "":
		return "", false
	case latin == title:
		slug = Slug(strings.ReplaceAll(title, " and ", " "))
	case countWords(latin) >= 2:
		slug = Slug(latin) // two Latin words name a branch better than a transliteration would
	case lexicon.Detect(title) == "ja":
		slug, rough = Slug(latin), true // kanji would be read as Chinese
	default:
		slug, rough = Slug(spacedScripts(title)), true
	}
	if slug == "" {
		return fmt.Sprintf("session-%04x", crc32.ChecksumIEEE([]byte(title))&0xffff), true
	}
	return slug, rough
}

// countWords counts the words that are more than a letter or a number.
func countWords(text string) int {
	return len(slices.DeleteFunc(strings.Fields(text), func(w string) bool { return len(Slug(w)) < 2 || unicode.IsDigit(rune(w[0])) }))
}

// spacedScripts puts a space between a Latin word and the Asian letters beside it.
func spacedScripts(text string) string {
	var b strings.Builder
	wasAsian := false
	for _, r := range text {
		if lexicon.IsAsian(r) != wasAsian {
			b.WriteByte(' ')
		}
		wasAsian = lexicon.IsAsian(r)
		b.WriteRune(r)
	}
	return b.String()
}
