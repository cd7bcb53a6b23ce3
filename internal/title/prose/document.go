// Package prose reads a prompt: it sets pasted output apart from what the user wrote,
// and splits the writing into clauses of tagged words.
package prose

import (
	"iter"
	"strings"
	"unicode"

	"earmark/internal/redact"
	"earmark/internal/title/lexicon"
)

const (
	// examined is how many characters of a prompt are read, from its head and its tail.
	examined = 3600
	// mostWritten is how many bytes of the user's own writing are tagged, again at both ends.
	mostWritten = 2400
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
	text := withoutSkill(strings.TrimSpace(withoutMarkup(Examined(prompt))))
	command, text, ok := cutCommand(text)
	if !ok {
		return Document{Language: lexicon.For("")}
	}
	lines, pasted := separate(text)
	written := strings.Join(lines, "\n")
	if len(written) > mostWritten {
		written = spliced(written[:mostWritten*2/3], written[len(written)-mostWritten/3:])
	}
	d := inLanguageOf(written)
	d.Pasted = pasted
	d.Clauses = clauses(strings.Split(written, "\n"), d.Language)
	if command != "" {
		d.Command = tagged(command, lexicon.For("en"))
	}
	return d
}

// Title reads a title, whose words stay one clause whatever they are.
func Title(text string) Document {
	d := inLanguageOf(text)
	if words := tagged(text, d.Language); len(words) > 0 {
		d.Clauses = []Clause{{Words: words}}
	}
	return d
}

// Output reads a pasted line.
func Output(line string) []Word {
	language := lexicon.For("en")
	if hasAsian(line) {
		language = inLanguageOf(line).Language
	}
	words := scanner{language: language, verbatim: true}.scan(line)
	tag(words, language)
	return words
}

func tagged(line string, language *lexicon.Language) []Word {
	words := scanner{language: language}.scan(line)
	tag(words, language)
	return words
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
	if head, tail, cut := strings.Cut(text, "\n…\n"); cut {
		text = spliced(head, tail)
	}
	// Invisible characters can hide a secret from the first pass, not from this one.
	text = redact.Private(strings.Map(Visible, text))
	return strings.ReplaceAll(text, redact.Mark, hidden)
}

// spliced joins the two ends of a text. Half of an address is no longer known for one, so the words at the cut go.
func spliced(head, tail string) string {
	inWord := func(r rune) bool { return r > ' ' && r < unicode.MaxASCII || r == unicode.ReplacementChar }
	return strings.TrimRightFunc(head, inWord) + "\n" + strings.TrimLeftFunc(tail, inWord)
}

// All yields every word of the document, those of its pasted lines last.
func (d Document) All() iter.Seq[Word] {
	return func(yield func(Word) bool) {
		groups := [][]Word{d.Command}
		for _, c := range d.Clauses {
			groups = append(groups, c.Words)
		}
		for _, line := range d.Pasted {
			groups = append(groups, tagged(line, d.Language))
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
