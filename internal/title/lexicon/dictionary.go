package lexicon

import (
	_ "embed"
	"strings"
)

// A dictionary is sorted lines of "word value", searched where it lies in the binary.
type dictionary string

var (
	//go:embed dictionaries/english.txt
	english dictionary
	//go:embed dictionaries/chinese.txt
	chinese dictionary
	//go:embed dictionaries/simplified.txt
	simplified dictionary
)

// from gives the lines from the first that does not sort before prefix.
func (d dictionary) from(prefix string) string {
	low, high := 0, len(d)
	for low < high {
		start := (low + high) / 2
		for start > low && d[start-1] != '\n' {
			start--
		}
		if string(d[start:min(start+len(prefix), len(d))]) < prefix {
			low = start + strings.IndexByte(string(d[start:]), '\n') + 1
		} else {
			high = start
		}
	}
	return string(d[low:])
}

// value is "" for a word that is not there.
func (d dictionary) value(word string) string {
	line, _, _ := strings.Cut(d.from(word), "\n")
	if found, value, _ := strings.Cut(line, " "); found == word {
		return value
	}
	return ""
}

// logCount is the natural logarithm of how often a value's word was seen.
func logCount(value string) float32 { return float32(value[0]-'A') / 2 }

// describe reads a value. Log counts from rare to common are spread over Commonness.
func describe(value string, rare, common float32) Entry {
	if value == "" {
		return Entry{}
	}
	e := Entry{Kind: Known, Commonness: min(max((logCount(value)-rare)/(common-rare), 0.15), 1)}
	for _, part := range value[1:] {
		switch part {
		case 'n':
			e.Kind |= Noun
		case 'v':
			e.Kind |= Verb
		case 'p':
			e.Kind |= Verb | FormEd
		case 'a':
			e.Kind |= Adjective
		case 'm':
			e.Commonness = 1.2
		case 'q':
			e.Kind |= Noun | Plain | Idle
		}
	}
	switch value[1] {
	case 'v', 'p':
		e.Kind |= MostlyVerb
	case 'a':
		e.Kind |= MostlyAdjective
	case 'r':
		e.Kind = Known | Filler
	}
	return e
}

// IsEnglish reports whether the dictionary has a word, given in lower case.
func IsEnglish(word string) bool { return english.value(word) != "" }

func englishEntry(word string) Entry { return describe(english.value(word), 0, 6) }

// chineseEntry reads a verb of two characters or more as a weaker noun, since most serve as either.
func chineseEntry(word, value string) Entry {
	e := describe(value, 6, 11.5)
	if e.Kind.Has(MostlyVerb) && len(word) > 3 {
		e.Kind, e.Commonness = e.Kind&^MostlyVerb, min(e.Commonness+0.25, 1)
	}
	return e
}
