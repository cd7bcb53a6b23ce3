package prose

import (
	"slices"
	"strings"
	"unicode"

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

func (w *Word) hide() {
	*w = Word{Key: hidden, Hidden: true, Pause: w.Pause, Entry: lexicon.Entry{Kind: lexicon.Noun | lexicon.Vague}}
}
