package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title/lexicon"
)

func (s *scanner) add(text string) {
	w := Word{Text: text, Key: strings.ToLower(strings.ReplaceAll(text, "’", "'"))}
	first, size := utf8.DecodeRuneInString(text)
	language := s.language
	if language.Asian {
		language = lexicon.For("en")
	}
	w.Entry = language.Lookup(w.Key)
	// A capital marks a name, unless it opens the line.
	if !w.Kind.Has(lexicon.Known) && s.language.Tag == "en" && !s.verbatim && (text == w.Key || len(s.words) == 0 && text[size:] == w.Key[min(size, len(w.Key)):]) {
		if meant := lexicon.Respelled(w.Key); meant != "" {
			if w.Entry = language.Lookup(meant); len(s.words) == 0 && w.Kind.Has(lexicon.Task) {
				s.add(meant)
				return
			}
			// The guess may be wrong ("meta" is no "meat"), so it only tells what sort of word this is.
			w.Mistyped, w.Spelling = true, meant
		}
	}
	if owner, found := strings.CutSuffix(w.Key, "'s"); found && !w.Kind.Has(lexicon.Known) {
		if w.Entry = language.Lookup(owner); w.Kind.Has(lexicon.Filler) {
			w.Kind |= lexicon.Vague // "today's"
		}
		w.Kind = w.Kind&(lexicon.Plain|lexicon.Vague|lexicon.Known) | lexicon.Noun
	}
	switch {
	case w.Kind.Has(lexicon.Name):
		if w.Identifier = true; text == w.Key && w.Spelling != "" && !w.Mistyped {
			w.Text = w.Spelling
		}
	case first == '#' && strings.Trim(text, "#0123456789") == "":
		w.Identifier = true // an issue or a pull request
	case unicode.IsDigit(first) || first == '$':
		w.Kind = w.Kind&lexicon.Trouble | lexicon.Number
	case w.Kind.Has(lexicon.Known) && (text[size:] == w.Key[min(size, len(w.Key)):] || w.Kind.Has(lexicon.Function)):
	case isEither(w.Key, language):
	case !unicode.IsLetter(first), strings.ContainsAny(text, "_./:#+0123456789"), strings.ContainsFunc(text[size:], unicode.IsUpper):
		w.Identifier = true
		if strings.HasSuffix(text, "Error") || strings.HasSuffix(text, "Exception") {
			w.Kind |= lexicon.Trouble
		}
	}
	if s.language.Asian && !w.Kind.Has(lexicon.Filler|lexicon.Number) {
		w.Kind = w.Kind&(lexicon.Trouble|lexicon.Name|lexicon.Routine|lexicon.Known) | lexicon.Noun
		w.Identifier = w.Identifier || !w.Kind.Has(lexicon.Trouble)
	}
	if s.language.Tag != "en" && w.Kind&^lexicon.Known == lexicon.Noun && set(" the of to in on for with and or is ").has(text) {
		w.Kind, w.Identifier = lexicon.Link, false // quoted English, on which no name may end
	}
	s.words = append(s.words, w)
}

// isEither knows "undo/redo", which is two plain words and no path.
func isEither(word string, language *lexicon.Language) bool {
	a, b, found := strings.Cut(word, "/")
	return found && language.Lookup(a).Kind.Has(lexicon.Verb) && language.Lookup(b).Kind.Has(lexicon.Verb)
}

// settleCase tells capitals that belong to a name from those of a sentence's start, a heading or a shout.
func (s *scanner) settleCase() {
	capitals, shouted, plain := 0, 0, 0
	for i := range s.words {
		switch w := &s.words[i]; {
		case w.Kind&(lexicon.Known|lexicon.Name) != lexicon.Known:
		case w.Text != w.Key:
			if capitals++; len(w.Text) > 1 && w.Text == strings.ToUpper(w.Text) {
				shouted++
			}
		case w.Kind.Has(lexicon.Content):
			plain++
		}
	}
	hasCapitals := len(s.words) > 1 && slices.ContainsFunc(s.words[1:], func(w Word) bool { return w.Text != w.Key })
	titleCase := capitals > 2 && capitals > 2*plain
	for i := range s.words {
		w := &s.words[i]
		opens := i == 0 || s.words[i-1].Pause >= Colon
		switch {
		case s.language.Tag == "de" && w.Text == w.Key && w.Kind == lexicon.Noun && !w.Identifier && hasCapitals:
			w.Kind, w.Commonness = lexicon.Adjective, 0.8 // German nouns have capitals
		case w.Text == w.Key || s.language.Asian || w.Kind.Has(lexicon.Name) || w.Cited:
		case w.Kind.Has(lexicon.Known) && (shouted >= 2 && 2*shouted >= capitals || w.Kind.Has(lexicon.Function)):
			w.Text, w.Identifier = w.Key, false
		case w.Identifier:
			if opens && w.Kind.Has(lexicon.Task) && !titleCase && len(w.Text) > 4 {
				w.Text, w.Identifier = w.Key, false // "REview"
			} else if w.Kind.Has(lexicon.Known) && !opens {
				w.Kind = w.Kind&lexicon.Trouble | lexicon.Noun
			}
		case s.language.Tag == "de":
			if !opens {
				w.Kind = w.Kind&^(lexicon.Verb|lexicon.MostlyVerb|lexicon.Task|lexicon.Light) | lexicon.Noun
			}
		case titleCase:
		case w.Kind.Has(lexicon.Known) && opens:
			w.Text = w.Key
		case !opens:
			w.Kind, w.Commonness = w.Kind&(lexicon.Trouble|lexicon.Vague)|lexicon.Noun, 0
		}
	}
}

// joinPhrases makes one word of each listed phrase.
func (s *scanner) joinPhrases() []Word {
	// "I'd really like" is "I'd like".
	for i := len(s.words) - 2; i > 0; i-- {
		if w := &s.words[i]; s.words[i-1].Kind.Has(lexicon.Person) && w.Kind.Has(lexicon.Filler) && w.Kind.Has(lexicon.Light) && w.Pause == 0 {
			s.words = slices.Delete(s.words, i, i+1)
		}
	}
	joined := s.words[:0]
	for i := 0; i < len(s.words); i++ {
		w, rest := s.words[i], s.words[i:]
		if len(rest) > 2 && w.Kind.Has(lexicon.Verb) && rest[1].Kind.Has(lexicon.Pronoun) && rest[1].Pause == 0 &&
			s.language.Listed(w.Key+"_"+rest[2].Key).Kind.Has(lexicon.Task) {
			// "Speed it up" is "speed up it".
			rest[1], rest[2] = rest[2], rest[1]
			rest[1].Pause, rest[2].Pause = 0, rest[1].Pause
		}
		e, length := s.language.Phrase(func(n int) string {
			if n >= len(rest) || n > 0 && rest[n-1].Pause > 0 {
				return ""
			}
			return rest[n].Key
		})
		if length == 0 && len(rest) > 1 && w.Kind.Has(lexicon.Inflected) && rest[1].Kind.Has(lexicon.Bound) && w.Pause == 0 {
			// "Cuts off" is a form of "cut off".
			if base := s.language.Listed(w.Spelling + "_" + rest[1].Key); base.Kind.Has(lexicon.Verb) {
				e, length = lexicon.Entry{Kind: base.Kind&^lexicon.Nominal | lexicon.MostlyVerb | w.Kind&lexicon.Inflected}, 2
			}
		}
		if length > 0 {
			for _, next := range rest[1:length] {
				w.Text, w.Key, w.Pause = w.Text+Space(w.Text, next.Text, s.language)+next.Text, w.Key+" "+next.Key, next.Pause
			}
			w.Entry, w.Identifier, i = e, w.Identifier && e.Kind.Has(lexicon.Noun), i+length-1
			if e.Spelling != "" {
				w.Text = e.Spelling
			}
		}
		joined = append(joined, w)
	}
	return joined
}

// joinLists reads the commas of "the date, supplier and total" as "and", so that the clause goes on past them.
func (s *scanner) joinLists() []Word {
	isNoun := func(w Word) bool {
		return w.Kind.Has(lexicon.Noun) && !w.Kind.Has(lexicon.MostlyVerb|lexicon.Function) && !w.Cited
	}
	for i := len(s.words) - 1; i > 1 && !s.language.Asian; i-- {
		and := s.words[i]
		for at := i - 1; and.Kind.Has(lexicon.And) && at > 0 && at >= i-2 && isNoun(s.words[at]); at-- {
			if before := &s.words[at-1]; before.Pause == Comma && isNoun(*before) && s.words[at].Pause <= Comma {
				before.Pause, s.words[i-1].Pause = 0, 0
				s.words = slices.Insert(s.words, at, Word{Text: ",", Key: ",", Entry: and.Entry})
				break
			}
		}
	}
	return s.words
}
