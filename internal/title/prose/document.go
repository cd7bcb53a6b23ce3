// Package prose reads a prompt: it sets pasted output apart from what the user wrote,
// and splits the writing into clauses of tagged words.
package prose

import (
	"iter"
	"strings"

	"earmark/internal/redact"
	"earmark/internal/title/lexicon"
)

const (
	// examined is how many characters of a prompt are read, from its head and its tail.
	examined = 6000
	// mostWords bounds the words that are tagged, again at both ends.
	mostWords = 600
	// hidden stands for a value that was removed.
	hidden = "\ufffc"
)

// Document is a prompt, without its secrets and private values.
type Document struct {
	// Tag is the language of the writing, or "" if that is unknown.
	Tag      string
	Language *lexicon.Language
	Clauses  []Clause
	// Pasted holds the lines of logs, traces and code.
	Pasted []string
	// Command holds the words of an opening slash command.
	Command []Word
}

// Read takes any bytes. The document is empty for a shell escape or a command to the agent itself.
func Read(prompt string) Document {
	text := strings.TrimSpace(withoutMarkup(Examined(prompt)))
	command, text, ok := cutCommand(text)
	if !ok {
		return Document{Language: lexicon.For("")}
	}
	written, pasted := separate(text)
	d := inLanguageOf(strings.Join(written, "\n"))
	d.Pasted = pasted
	d.Clauses = d.clauses(bothEnds(written))
	d.Command = scanner{language: lexicon.For("en")}.scan(command)
	tag(d.Command, lexicon.For("en"))
	return d
}

// Line reads a title or a message as one clause, and gives its words and language.
func Line(text string) ([]Word, *lexicon.Language) {
	d := inLanguageOf(text)
	words := scanner{language: d.Language}.scan(text)
	tag(words, d.Language)
	return words, d.Language
}

func inLanguageOf(text string) Document {
	tag := lexicon.Detect(text)
	if tag == "" && !strings.ContainsFunc(text, func(r rune) bool { return r >= 0xc0 && r < 0x2000 }) {
		// Jargon alone: English rules suit it best.
		return Document{Language: lexicon.For("en")}
	}
	return Document{Tag: tag, Language: lexicon.For(tag)}
}

// Examined is the part of a prompt that names are made from, with nothing private left in it.
func Examined(prompt string) string {
	text := redact.Excerpt(prompt, examined)
	// Half of an address is no longer recognised as one, so the words at the cut go.
	if head, tail, cut := strings.Cut(text, "\n…\n"); cut {
		inWord := func(r rune) bool { return r > ' ' && r < 0x7f }
		text = strings.TrimRightFunc(head, inWord) + "\n" + strings.TrimLeftFunc(tail, inWord)
	}
	// Invisible characters can hide a secret from the first pass, not from this one.
	text = redact.Private(strings.Map(Visible, text))
	return strings.ReplaceAll(text, redact.Mark, hidden)
}

// bothEnds keeps about mostWords of the first and the last lines.
func bothEnds(lines []string) []string {
	size := func(line string) int { return len(line)/6 + 1 }
	head, tail := 0, len(lines)
	for left := mostWords * 2 / 3; head < tail && left > 0; head++ {
		left -= size(lines[head])
	}
	for left := mostWords / 3; head < tail && left > 0; tail-- {
		left -= size(lines[tail-1])
	}
	return append(lines[:head:head], lines[tail:]...)
}

// All yields every word of the document, those of its pasted lines last.
func (d Document) All() iter.Seq[Word] {
	return func(yield func(Word) bool) {
		groups := [][]Word{d.Command}
		for _, c := range d.Clauses {
			groups = append(groups, c.Words)
		}
		for _, line := range d.Pasted {
			words := scanner{language: d.Language}.scan(line)
			tag(words, d.Language)
			groups = append(groups, words)
		}
		for _, words := range groups {
			for _, w := range words {
				if !yield(w) {
					return
				}
			}
		}
	}
}
