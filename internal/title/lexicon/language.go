package lexicon

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Language is one language's word list and the few facts of grammar that naming needs.
type Language struct {
	// Tag is "" for the list that serves all languages without one of their own.
	Tag string
	// Unspaced languages write no space between words.
	Unspaced bool
	// Asian languages borrow Latin words as names, and have no articles or capitals.
	Asian bool
	// VerbLast languages put the verb after its object.
	VerbLast bool
	// HeadFirst languages put a noun before the words that describe it.
	HeadFirst bool

	list    *string
	once    sync.Once
	words   table
	endings []ending
	added   []string
	// stems and suffixes say that the list has entries such as "ошибк*" and "*ize".
	stems, suffixes bool
}

// opensPhrase marks the first words of a longer phrase. It never leaves the list.
const opensPhrase = Known << 1

// An ending turns an inflected word into the listed one.
type ending struct {
	from, to string
	form     Kind
}

var languages = [...]Language{
	{Tag: "en", list: &englishList},
	{Tag: "zh", list: &chineseList, Unspaced: true, Asian: true},
	{Tag: "ja", list: &japaneseList, Unspaced: true, Asian: true, VerbLast: true},
	{Tag: "ko", list: &koreanList, Asian: true, VerbLast: true},
	{Tag: "es", list: &spanishList, HeadFirst: true},
	{Tag: "pt", list: &portugueseList, HeadFirst: true},
	{Tag: "fr", list: &frenchList, HeadFirst: true},
	{Tag: "de", list: &germanList},
	{Tag: "ru", list: &russianList, HeadFirst: true},
	{list: &otherList, HeadFirst: true},
}

var names = Language{Tag: "names", list: &nameList}

// For gives the language of a tag, or the one that serves all others.
func For(tag string) *Language {
	for i := range languages {
		if l := &languages[i]; l.Tag == tag {
			return l.loaded()
		}
	}
	return For("")
}

func (l *Language) loaded() *Language {
	l.once.Do(func() {
		l.words = openTable(*l.list)
		l.stems, l.suffixes = l.words.find(stemsEntry).Kind != 0, l.words.find(suffixesEntry).Kind != 0
		for word := range strings.FieldsSeq(l.words.find(addedEntry).Spelling) {
			l.added = append(l.added, strings.ReplaceAll(word, "_", " "))
		}
		for rule := range strings.FieldsSeq(l.words.find(endingsEntry).Spelling) {
			rule, form, _ := strings.Cut(rule, ":")
			from, to, _ := strings.Cut(rule, ">")
			l.endings = append(l.endings, ending{from, to, parseKinds(form)})
		}
	})
	return l
}

// Added lists the words that a name may hold though its prompt does not.
func (l *Language) Added() []string { return l.added }

// IsName reports whether a word in lower case is a listed name, such as "github" or "socket.io".
func IsName(word string) bool { return names.loaded().Listed(word).Kind != 0 }

// Unaccented takes the accents off Latin letters.
func Unaccented(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= 0xc0 && r < 0x250 }) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

// Phrase finds the longest listed phrase of several words, where word(i) gives them in lower case and then "".
func (l *Language) Phrase(word func(i int) string) (e Entry, length int) {
	key := word(0)
	for i, at := 1, l.words.find(key).Kind; at.Has(opensPhrase) && word(i) != ""; i++ {
		key += "_" + word(i)
		if at = l.words.find(key).Kind; at.Has(Known) {
			e, length = l.Listed(key), i+1
		}
	}
	if e.Kind.Has(Verb) {
		e.Kind |= MostlyVerb
	}
	return e, length
}

// Listed looks a word up in the language's own list alone, as it is written there.
func (l *Language) Listed(word string) Entry {
	e := l.words.find(word)
	e.Kind &^= opensPhrase
	return e
}

// Lookup describes a word given in lower case. An unknown word is a rare noun.
func (l *Language) Lookup(word string) Entry {
	e := l.Listed(word)
	if e.Kind.Has(Function) {
		return e
	}
	if name := names.loaded().Listed(word); name.Kind != 0 {
		return name
	}
	if e = l.base(word); !e.Kind.Has(Content|Function) || l.Tag == "en" && !l.Listed(word).Kind.Has(Content) {
		e = l.inflected(word, e)
	}
	if e.Kind == 0 && l.suffixes {
		e = l.bySuffix(word)
	}
	if !e.Kind.Has(Content | Function) {
		e.Kind |= Noun
	}
	return e
}

// bySuffix guesses at an unknown word of some length.
func (l *Language) bySuffix(word string) Entry {
	letters := 0
	for at := range word {
		if letters++; letters > 3 && len(word)-at <= 8 {
			if e := l.Listed("*" + word[at:]); e.Kind != 0 {
				if e.Spelling != "" {
					e.Spelling = word[:at] + e.Spelling
				}
				e.Kind &^= Known
				return overlay(Entry{Commonness: 0.3}, e)
			}
		}
	}
	return Entry{}
}

// base joins what the list and the dictionary say of a word, taken as it is.
func (l *Language) base(word string) Entry {
	e := l.Listed(word)
	if l.Tag == "en" && !e.Kind.Has(Function) {
		general := englishEntry(word)
		if rest, again := strings.CutPrefix(word, "re"); again && general.Kind|e.Kind == 0 && len(rest) > 3 &&
			englishEntry(strings.TrimPrefix(rest, "-")).Kind.Has(Verb) {
			general.Kind = Verb | MostlyVerb // "rerender"
		}
		return overlay(general, e)
	}
	for end := len(word); l.stems && e.Kind == 0 && end > 0; {
		e = l.Listed(word[:end] + "*")
		_, size := utf8.DecodeLastRuneInString(word[:end])
		end -= size
	}
	return overlay(Entry{}, e)
}

// overlay lets a list have the last word on the likeliest part of speech.
func overlay(general, own Entry) Entry {
	switch {
	case own.Kind.Has(Function):
		return own
	case own.Kind.Has(Content):
		general.Kind &^= MostlyVerb | MostlyAdjective | Filler | FormEd | Plain | Idle
		general.Commonness = min(general.Commonness, 0.5)
	}
	switch {
	case own.Kind.Has(Noun):
		general.Commonness = 0
	case own.Kind.Has(Adjective):
		own.Kind |= MostlyAdjective
		general.Commonness = min(general.Commonness, 0.2)
	case own.Kind.Has(Verb):
		own.Kind |= MostlyVerb
	}
	return Entry{Spelling: own.Spelling, Kind: general.Kind | own.Kind, Commonness: general.Commonness}
}

// inflected reads word as a form of another, if it can be one. whole is the word read as it is.
func (l *Language) inflected(word string, whole Entry) Entry {
	for _, end := range l.endings {
		stem, found := strings.CutSuffix(word, end.from)
		if !found || len(stem) < 2 || end.from == "s" && strings.HasSuffix(stem, "s") {
			continue
		}
		e := l.base(stem + end.to)
		switch {
		case e.Kind.Has(Function), end.form != FormS && !e.Kind.Has(Verb), e.Kind&^Known == 0:
			continue
		case end.form == Verb:
			// An order, which a name gives as an infinitive; elsewhere in a sentence it may be a noun.
			return Entry{Spelling: stem + end.to, Kind: e.Kind&^MostlyVerb | Noun | whole.Kind}
		case end.form == FormS:
			e.Kind &^= Adjective | MostlyAdjective
		default:
			if e.Kind.Has(Plain) {
				e.Kind &^= Trouble // "issued" is no issue
			}
			e.Kind = e.Kind&^(Nominal|Common|Plain|Vague|Goal|Setting|Idle|MostlyAdjective) | MostlyVerb | whole.Kind&(Nominal|Common)
		}
		if e.Spelling == "" && e.Kind.Has(Verb) {
			e.Spelling = stem + end.to
		}
		e.Kind |= end.form
		return e
	}
	return whole
}
