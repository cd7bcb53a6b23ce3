package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title/lexicon"
)

// hidePeople blanks a person's name or login that follows a role ("customer Ada Voss") or stands near a private value, such as an address.
// Elsewhere such words more likely name a product.
func (s *scanner) hidePeople() {
	const near = 6
	for start := 0; start < len(s.words); {
		afterRole := start > 0 && s.words[start-1].Kind.Has(lexicon.Role)
		length, unusual := s.fullName(s.words[start:])
		nearValue := slices.ContainsFunc(s.private, func(at int) bool {
			// Where capitals say little, as in German and Chinese, the value must follow more closely.
			if gap := at - start - length; !afterRole && (s.language.Tag == "de" || hasAsian(s.words[start].Text)) {
				return gap == 0 || s.language.Asian && gap > 0 && gap <= 2
			}
			return max(at-start, start-at) <= near
		})
		if length == 0 && afterRole && nearValue && s.couldBeLogin(&s.words[start]) {
			length = 1
		}
		if afterRole && nearValue || (afterRole || nearValue) && unusual {
			for i := range length {
				s.words[start+i].hide()
			}
		}
		start += max(length, 1)
	}
}

// fullName counts the opening words that could be a full name, and says whether they are unlikely to be anything else.
func (s *scanner) fullName(words []Word) (length int, unusual bool) {
	if s.language.Asian && hasAsian(words[0].Text) {
		length = s.asianName(words)
		inDictionary := length == 1 && words[0].Kind.Has(lexicon.Known) // 李娜, but also 黄金
		return length, !inDictionary && (s.language.Unspaced || len(s.private) > 0)
	}
	for length < len(words) && couldBeName(words[length]) && (length == 0 || words[length-1].Pause == 0) {
		length++
	}
	if length < 2 {
		return 0, false
	}
	return length, slices.ContainsFunc(words[:length], func(w Word) bool { return !lexicon.IsEnglish(w.Key) })
}

// asianName counts the words of a listed surname and a given name, which the segmenter may have joined or parted.
func (s *scanner) asianName(words []Word) int {
	first := &words[0]
	letters := []rune(lexicon.Simplified(first.Key))
	surname := min(len(letters), 2)
	for surname > 0 && s.language.Listed("^"+string(letters[:surname])).Kind == 0 {
		surname--
	}
	switch given := len(letters) - surname; {
	case surname == 0 || first.Identifier:
	case given == 0 && s.language.Unspaced && first.Pause == 0 && len(words) > 1 && words[1].Leaning &&
		!words[1].Kind.Has(lexicon.Function) && utf8.RuneCountInString(words[1].Text) <= 2:
		return 2
	case first.Kind.Has(lexicon.Known) && (!s.language.Unspaced || given == 0 || s.language.Listed(first.Key).Kind != 0):
	case !s.language.Unspaced: // Korean has no dictionary, so only the usual length tells
		if given == 2 || given == 3 && strings.ContainsRune("님씨", letters[surname+2]) {
			return 1
		}
	case given <= 3:
		return 1
	}
	return 0
}

func couldBeName(w Word) bool {
	initial, _ := utf8.DecodeRuneInString(w.Text)
	return unicode.IsUpper(initial) && !w.Cited && !w.Kind.Has(lexicon.Function|lexicon.Role) && strings.ContainsFunc(w.Text, unicode.IsLower) &&
		!strings.ContainsAny(w.Text, "_./0123456789") && !slices.ContainsFunc(lexicon.Parts(w.Text), isTradeWord)
}

// couldBeLogin knows a made-up word. In Japanese and Korean most words are unknown, and so none is taken for one.
func (s *scanner) couldBeLogin(w *Word) bool {
	return w.Text != "" && !w.Cited && !w.Kind.Has(lexicon.Known|lexicon.Number) && (!hasAsian(w.Text) || s.language.Tag == "zh") &&
		!slices.ContainsFunc(lexicon.Parts(w.Text), isTradeWord)
}
