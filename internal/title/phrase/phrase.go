// Package phrase words the task of a prompt, and says whether it has one and which words tell most about it.
package phrase

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"earmark/internal/title/network"
	"earmark/internal/title/prose"
	"earmark/internal/title/source"
)

// MostChoices is how many ways to go on the network weighs at each word.
const MostChoices = 52

// faint is the share of the best word's chance below which a word is not worth weighing.
const faint = 0.07

// Phrase is a text that the network has read, and the choices of words that are left for its name.
type Phrase struct {
	source  *source.Source
	reading *network.Reading
	writer  *network.Writer
	choices []source.Choice
	// open indexes the choices that a name may take.
	open []int
	// needed is, for a word such as "without", the chance that the name keeps a later word that it guards.
	needed []float32
}

// Of reads a prompt or a title.
func Of(d prose.Document) Phrase {
	p := Phrase{source: source.Of(d), choices: make([]source.Choice, 0, MostChoices+16)}
	tokens := len(p.source.Tokens)
	if tokens == 0 {
		return p
	}
	p.reading = network.Read(p.source)
	for added := tokens; added < p.source.Len(); added++ {
		p.choices = p.source.Choices(p.choices, added)
	}
	p.needed = make([]float32, tokens)
	for token, keep := range p.reading.Keep[:tokens] {
		if guard := p.source.Guard(token); guard >= 0 {
			p.reading.Keep[guard] = max(p.reading.Keep[guard], keep)
			if guard < token {
				p.needed[guard] = max(p.needed[guard], keep)
			}
		}
	}
	likeliest := indexes(tokens)
	slices.SortFunc(likeliest, func(a, b int) int { return cmp.Or(cmp.Compare(p.reading.Keep[b], p.reading.Keep[a]), a-b) })
	for _, token := range likeliest {
		if len(p.choices) < MostChoices && p.reading.Keep[token] > faint*p.reading.Keep[likeliest[0]] {
			p.choices = p.source.Choices(p.choices, token)
		}
	}
	p.writer, p.open = p.reading.Writer(p.choices), indexes(len(p.choices))
	return p
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Title gives the best name that fits, and the phrase with only the words of that name left.
func (p Phrase) Title(width int) (string, Phrase) {
	text, name := p.write(network.Title, width)
	p.open = slices.DeleteFunc(slices.Clone(p.open), func(i int) bool {
		left := &p.choices[i]
		return !slices.ContainsFunc(name, func(c *source.Choice) bool {
			// "IOException" leaves no "java" of its package.
			return c.Token == left.Token && (left.Form != source.Piece || strings.Contains(c.Text, left.Text))
		})
	})
	return text, p
}

// Label gives the few words that best tell the task from others.
func (p Phrase) Label(width int) string {
	text, _ := p.write(network.Label, width)
	return text
}

// write cuts the most telling word only when no name that says anything fits.
func (p Phrase) write(kind network.Kind, width int) (string, source.Name) {
	var top *source.Choice
	for _, i := range p.open {
		if c := &p.choices[i]; c.Form == source.Whole && (top == nil || p.key(c) > p.key(top)) {
			top = c
		}
	}
	if top == nil || width <= 0 {
		return "", nil
	}
	if name := p.reference(); kind == network.Title && name != nil && displaywidth.String(p.source.Write(name)) <= width {
		return p.source.Write(name), name
	}
	name := p.search(kind, width)
	if slices.ContainsFunc(name, func(c *source.Choice) bool { return p.key(c) > faint*p.key(top) }) {
		return p.source.Write(name), name
	}
	name = source.Name{top}
	return displaywidth.TruncateString(p.source.Write(name), width, "…"), name
}

// reference gives the words of a prompt that is only a path or an address, which need no choosing. It gives nil for any other.
func (p Phrase) reference() (name source.Name) {
	if slices.ContainsFunc(p.source.Tokens, func(t source.Token) bool { return !t.Cited }) {
		return nil
	}
	for token := range p.source.Tokens {
		if at := slices.IndexFunc(p.choices, func(c source.Choice) bool { return c.Token == token && !c.Binds }); at >= 0 {
			name = append(name, &p.choices[at])
		}
	}
	return name
}

// key is the chance that a choice is a word that the name must have.
func (p Phrase) key(c *source.Choice) float32 {
	if c.Form == source.Added || c.Binds {
		return 0
	}
	return p.reading.Key[c.Token]
}
