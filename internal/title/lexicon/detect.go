package lexicon

import (
	"slices"
	"strings"
	"unicode"
)

// wordsToVote bounds the words that decide a language.
const wordsToVote = 120

// scriptTag names the language that a letter outside the Latin script most likely belongs to.
func scriptTag(r rune) string {
	switch {
	case r < 0x370:
		return ""
	case isHiragana(r) || isKatakana(r):
		return "ja"
	case isHan(r):
		return "zh"
	case IsAsian(r):
		return "ko"
	}
	for _, script := range [...]struct {
		tag     string
		letters *unicode.RangeTable
	}{{"ru", unicode.Cyrillic}, {"el", unicode.Greek}, {"ar", unicode.Arabic}, {"he", unicode.Hebrew}, {"hi", unicode.Devanagari}, {"th", unicode.Thai}} {
		if unicode.Is(script.letters, r) {
			return script.tag
		}
	}
	return ""
}

// Detect gives the tag of the text's language, or "". Latin words count against another script only
// when they are a language's small words, so identifiers do not.
func Detect(text string) string {
	markers := openTable(markerList)
	var votes [16]int
	var words []string
	letters := map[string]int{}
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\'' || r == '’' }) {
		word := strings.ToLower(strings.TrimFunc(field, unicode.IsPunct))
		voters := markers.find(word).Kind
		for _, r := range field {
			if tag := scriptTag(r); tag != "" {
				letters[tag]++
			}
			if r > unicode.MaxASCII && r < 0x500 {
				voters |= markers.find("*" + string(r)).Kind
			}
		}
		if len(words) < wordsToVote && word != "" {
			words = append(words, word)
			for i, bits := 0, voters; bits != 0; i, bits = i+1, bits>>1 {
				votes[i] += int(bits & 1)
			}
		}
	}
	most := slices.Max(votes[:])
	voted := strings.Fields(markers.find(tagsEntry).Spelling)[slices.Index(votes[:], most)]
	script, count := mainScript(letters)
	switch {
	case script == "ru" && voted == "uk":
		return "uk"
	case count > 2*most || count > 0 && voted == script:
		return script
	case voted == "en" && most > 1:
		return voted
	}
	// One small word proves little: "Polish UI per spec" is English, "migrar a Postgres" is not.
	known, unknown := countEnglish(words)
	switch {
	case voted != "en" && (most > 2 || most > votes[0] && 2*most+unknown > known):
		return voted
	case unknown > 0 && !For("en").Lookup(words[0]).Kind.Has(Known):
		// A short order in another language opens on one of its verbs.
		for _, tag := range [...]string{"es", "pt", "fr", "de"} {
			if For(tag).Lookup(words[0]).Kind.Has(Task) {
				return tag
			}
		}
	}
	if known > 0 && known >= unknown {
		return "en"
	}
	return ""
}

func mainScript(letters map[string]int) (tag string, count int) {
	// Japanese is written in kanji too, but Chinese holds no more than a stray kana.
	if 8*letters["ja"] > letters["zh"] {
		letters["ja"], letters["zh"] = letters["ja"]+letters["zh"], 0
	}
	for script, n := range letters {
		if n > count || n == count && script < tag {
			tag, count = script, n
		}
	}
	return tag, count
}

// countEnglish counts the plain words that are English and those that are not. Names count for neither.
func countEnglish(words []string) (known, unknown int) {
	for _, word := range words {
		for part := range strings.SplitSeq(word, "-") {
			switch kind := For("en").Lookup(part).Kind; {
			case kind.Has(Name) || strings.ContainsFunc(part, func(r rune) bool { return !unicode.IsLetter(r) }):
			case kind.Has(Known):
				known++
			case Unaccented(part) != part:
				unknown += 2
			default:
				unknown++
			}
		}
	}
	return known, unknown
}
