package main

import (
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"earmark/internal/title/prose"
	"earmark/internal/title/source"
)

// A lesson is one text as the network sees it, with the steps that spell its names.
type lesson struct {
	// Example numbers the example, and Own says that the text is its prompt and not one of its titles.
	Example       int
	Own           bool
	Task, English bool
	Tokens        []token
	Choices       []choice
	Names         []spelling

	source  *source.Source
	choices []source.Choice
}

type token struct {
	Features  []source.Feature
	Spellings []string
	Sentence  int
	// Key marks a word that holds one of the example's key stems.
	Key bool
}

type choice struct {
	Features []source.Feature
	Token    int
	Key      string
	// Alike is the first choice with the same text, which is as good as this one.
	Alike int
}

const (
	asTitle = iota
	asLong
	asLabel
)

type spelling struct {
	Kind  int
	Words []int
	// Steps has four bytes for each choice at each step, the end included: its features, then its width or 0 if it is ruled out.
	Steps []byte
}

// lessons teaches an example's names from its prompt, and the shorter ones from the longer, as from a model's title.
func lessons(n int, e example) []lesson {
	asWritten := func(title string) prose.Document {
		if n%5 == 0 {
			title = cases.Title(language.Und, cases.NoLower).String(title) // as many models write
		}
		return prose.Title(title)
	}
	all := []lesson{teach(prose.Read(e.prompt), e, n%2 == 0), teach(asWritten(e.title), example{label: e.label, keys: e.keys}, true)}
	if long := e.long; long != e.title {
		e.long = ""
		all = append(all, teach(asWritten(long), e, true))
	}
	for i := range all {
		all[i].Example, all[i].Own = n, i == 0
	}
	return slices.DeleteFunc(all, func(l lesson) bool { return len(l.Tokens) == 0 })
}

// teach spells the names that it can. A label is chosen among its title's words, or with wide among the long one's too.
func teach(d prose.Document, e example, wide bool) lesson {
	s := source.Of(d)
	l := lesson{Task: e.task, English: s.Language.Tag == "en"}
	s.Features(func(i int, features []source.Feature) {
		t := &s.Tokens[i]
		l.Tokens = append(l.Tokens, token{Features: slices.Clone(features), Spellings: slices.Collect(t.Spellings), Sentence: t.Sentence})
	})
	markKeys(l.Tokens, s, e.keys)
	var choices []source.Choice
	for i := range s.Len() {
		choices = s.Choices(choices, i)
	}
	for _, c := range choices {
		alike := slices.IndexFunc(choices, func(other source.Choice) bool { return strings.EqualFold(other.Text, c.Text) })
		l.Choices = append(l.Choices, choice{c.Features(nil), c.Token, c.Key(), alike})
	}
	l.source, l.choices = s, choices
	longName := align(s, choices, e.long, nil)
	title := align(s, choices, e.title, longName)
	l.spell(asTitle, title, nil)
	l.spell(asLong, longName, nil)
	label := align(s, choices, e.label, title)
	switch {
	case wide && e.long == "":
		l.spell(asLabel, label, nil)
	case wide && len(title) > 0:
		l.spell(asLabel, label, slices.Concat(longName, title, label))
	case len(title) > 0:
		l.spell(asLabel, label, slices.Concat(title, label))
	}
	return l
}

// markKeys finds the stems in the text, where one may span several words.
func markKeys(tokens []token, s *source.Source, keys [][]string) {
	text, starts := "", make([]int, 0, len(tokens)+1)
	for _, t := range s.Tokens {
		starts, text = append(starts, len(text)), text+fold(t.Text)
	}
	starts = append(starts, len(text))
	for _, stem := range slices.Concat(keys...) {
		stem = fold(stem)
		for at := range text {
			if stem == "" || !strings.HasPrefix(text[at:], stem) || len(stem) <= 3 && !slices.Contains(starts, at) {
				continue
			}
			for i := range tokens {
				tokens[i].Key = tokens[i].Key || starts[i] < at+len(stem) && starts[i+1] > at
			}
		}
	}
}

// spell adds a name. If within is not nil, only its tokens may be chosen.
func (l *lesson) spell(kind int, name, within source.Name) {
	if len(name) == 0 {
		return
	}
	sp := spelling{Kind: kind}
	for n := range len(name) + 1 {
		for i := range l.choices {
			c := &l.choices[i]
			if n < len(name) && c == name[n] {
				sp.Words = append(sp.Words, i)
			}
			step, ok := l.source.Next(name[:n], c)
			if !ok || within != nil && !slices.ContainsFunc(within, func(w *source.Choice) bool { return w.Token == c.Token }) {
				step.Width = 0
			}
			sp.Steps = append(append(sp.Steps, step.Features[:]...), byte(min(step.Width, 255)))
		}
	}
	l.Names = append(l.Names, sp)
}
