package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/redact"
	"earmark/internal/title/lexicon"
)

// hidePasswords blanks what may be a password that nothing announces. The network would take so rare a word for the subject.
// It takes less on a line that had a private value, where a long number goes too.
func (s *scanner) hidePasswords() {
	for i := range s.words {
		w, wary := &s.words[i], len(s.private) > 0
		letters := strings.TrimRight(w.Text, "0123456789")
		switch digits := len(w.Text) - len(letters); {
		case wary && letters == "" && digits >= 6:
			w.hide()
		case len(w.Text) < 8 || w.Kind.Has(lexicon.Known) || w.Cited || !strings.ContainsFunc(w.Text, unicode.IsLower):
		case !wary && (s.verbatim || strings.ContainsFunc(letters, unicode.IsDigit) || digits < 2 || digits < 3 && len(letters) < 8):
		case redact.Suspect(w.Text) && !slices.ContainsFunc(lexicon.Parts(letters), isTradeWord):
			w.hide()
		}
	}
}

// isTradeWord knows the words that identifiers are made of, and passwords and people's names seldom are.
func isTradeWord(word string) bool {
	word = strings.ToLower(word)
	return lexicon.IsName(word) || lexicon.For("en").Listed(word).Kind.Has(lexicon.Noun|lexicon.Task|lexicon.Routine|lexicon.Common|lexicon.Trouble)
}

// hidePeople blanks a full name that follows a role ("customer Ada Voss") or stands near a private value, such as an address.
// Elsewhere a run of capitals more likely marks a product.
func (s *scanner) hidePeople() {
	const near = 6
	for start, end := 0, 0; start < len(s.words); start = max(end, start+1) {
		for end = start; end < len(s.words) && couldBeName(s.words[end]) && (end == start || s.words[end-1].Pause == 0); {
			end++
		}
		run := s.words[start:end]
		if len(run) < 2 {
			continue
		}
		afterRole := start > 0 && s.words[start-1].Kind.Has(lexicon.Role)
		// German gives every noun a capital.
		nearValue := slices.ContainsFunc(s.private, func(at int) bool { return at == end || max(at-start, start-at) <= near && s.language.Tag != "de" })
		unusual := slices.ContainsFunc(run, func(w Word) bool { return !lexicon.IsEnglish(w.Key) })
		if afterRole && nearValue || (afterRole || nearValue) && unusual {
			for i := range run {
				run[i].hide()
			}
		}
	}
}

func couldBeName(w Word) bool {
	initial, _ := utf8.DecodeRuneInString(w.Text)
	return unicode.IsUpper(initial) && !w.Cited && !w.Kind.Has(lexicon.Function|lexicon.Role) && strings.ContainsFunc(w.Text, unicode.IsLower) &&
		!strings.ContainsAny(w.Text, "_./0123456789") && !slices.ContainsFunc(lexicon.Parts(w.Text), isTradeWord)
}

func (w *Word) hide() {
	*w = Word{Key: hidden, Hidden: true, Pause: w.Pause, Entry: lexicon.Entry{Kind: lexicon.Noun | lexicon.Vague}}
}
