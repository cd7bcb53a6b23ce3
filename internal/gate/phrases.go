package gate

import (
	"iter"
	"strings"
)

// phrases is a list of folded phrases (see fold), separated by "|". One that starts with ^ must
// open the text, one that ends with $ must close it. As constants, they cost nothing at start-up.
type phrases string

// wordSet is a list of folded words, separated by spaces.
type wordSet string

// kind is one sort of phrase that every language lists.
type kind int

const (
	refusals     kind = iota
	answers           // a reply to the prompt
	questions         // a request for more from the user
	reasoning         // a model thinking aloud
	echoes            // our request, or talk about the title
	failures          // an error message
	statuses          // what an agent shows while it works
	requests          // how a prompt opens and a title never does
	pronouns          // a title has no speaker and no listener
	finiteVerbs       // with a full stop, they make a sentence
	leadIns           // what a model says before a title
	titleLabels       // names of the title's line
	slugLabels        // names of the slug's line
	qualifiers        // words that may stand beside a label
	placeholders      // a title made only of these names no task
	kinds
)

// language is all that the gate knows of one language.
type language struct {
	tag     string
	phrases [kinds]phrases
	// common words, and letters, tell this language's titles from others in the same script.
	common  wordSet
	letters string
}

var languages = [...]*language{&english, &chinese, &japanese, &korean, &spanish, &portuguese, &french, &german, &russian, &others}

// find yields each phrase of the kind that text has, in any language, without its anchors,
// and whether it was anchored.
func (k kind) find(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for _, l := range languages {
			if !writtenIn(l.tag, text) {
				continue
			}
			for entry := range strings.SplitSeq(string(l.phrases[k]), "|") {
				if phrase, found := match(entry, text); found && !yield(phrase, len(phrase) < len(entry)) {
					return
				}
			}
		}
	}
}

func match(entry, text string) (phrase string, found bool) {
	phrase, opens := strings.CutPrefix(entry, "^")
	phrase, closes := strings.CutSuffix(phrase, "$")
	switch {
	case opens && closes:
		return phrase, text == phrase
	case opens:
		return phrase, strings.HasPrefix(text, phrase) && !joined(phrase, text[len(phrase):])
	case closes:
		return phrase, strings.HasSuffix(text, phrase) && !joined(text[:len(text)-len(phrase)], phrase)
	}
	return phrase, indexPhrase(text, phrase) >= 0
}

// in reports whether text has a phrase of the kind.
func (k kind) in(text string) bool {
	for range k.find(text) {
		return true
	}
	return false
}

// strip returns text with a space in place of each phrase of the kinds. The longest goes first.
func strip(text string, kinds ...kind) string {
	for {
		longest := ""
		for _, k := range kinds {
			for phrase := range k.find(text) {
				if len(phrase) > len(longest) {
					longest = phrase
				}
			}
		}
		if longest == "" {
			return text
		}
		at := indexPhrase(text, longest)
		text = text[:at] + " " + text[at+len(longest):]
	}
}

// only reports whether text has no words but numbers and phrases of the kinds.
func only(text string, kinds ...kind) bool {
	for _, word := range splitWords(strip(text, kinds...)) {
		if !isNumber(word) {
			return false
		}
	}
	return true
}

func (s wordSet) has(word string) bool {
	return strings.Contains(" "+string(s)+" ", " "+word+" ")
}
