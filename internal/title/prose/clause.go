package prose

import (
	"slices"
	"strings"

	lex "earmark/internal/title/lexicon"
)

// Clause is a run of words that says one thing.
type Clause struct {
	Words []Word
	// Cues holds the kinds that say what the clause is for: Request, Wish, Question, Aside, Background
	// and Minor from its words, Goal and Setting from the heading above it.
	Cues lex.Kind
	// Sentence counts the sentences before this one that have content.
	Sentence int
	// Heading marks a Markdown heading, or a short first line that stands alone.
	Heading bool
}

// Order is the index of the clause's ordering verb, or -1. Of several, one that names work comes first.
func (c *Clause) Order() int {
	if at := slices.IndexFunc(c.Words, func(w Word) bool { return w.Order && w.Kind.Has(lex.Task) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(c.Words, func(w Word) bool { return w.Order })
}

func (d *Document) clauses(lines []string) []Clause {
	var all []Clause
	var section, carried lex.Kind // from the heading above, and from an empty clause before ("can you, ...")
	sentence, underHash := 0, false
	for n, line := range lines {
		text := strings.TrimLeft(line, " \t")
		if text == "" && !underHash && len(all) > 0 && all[len(all)-1].Cues.Has(section) {
			section = 0
		}
		hashed := strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "##")
		if hashed {
			section, underHash = 0, true
		}
		words := scanner{language: d.Language}.scan(strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(text, "- [ ]"), "# "), " \t"))
		tag(words, d.Language)
		alone := len(all) == 0 && n+2 < len(lines) && lines[n+1] == "" && len(words) <= 9 &&
			!slices.ContainsFunc(words, func(w Word) bool { return w.Pause > Colon || w.Is(lex.Person|lex.Pronoun|lex.Copula|lex.Aside) })
		for first := true; len(words) > 0; first = false {
			end := 1
			for end < len(words) && !words[end].opensClause {
				end++
			}
			c := Clause{Words: words[:end:end], Sentence: sentence, Heading: hashed && len(all) == 0 || alone}
			words = words[end:]
			pause := c.Words[end-1].Pause
			if kind := c.sectionKind(); kind != 0 && first && (pause == Colon || len(words) == 0 && (hashed || n+1 < len(lines))) {
				section = kind
				continue
			}
			c.Cues = c.cues(d.Language) | section | carried
			if carried = 0; !slices.ContainsFunc(c.Words, func(w Word) bool { return w.Is(lex.Content) }) {
				if pause < Stop {
					carried = c.Cues & (lex.Request | lex.Wish | lex.Minor)
				}
				continue
			}
			all = append(all, c)
			if pause >= Stop || len(words) == 0 {
				sentence++
				section &^= lex.Goal
			}
		}
	}
	return all
}

// sectionKind is Goal or Setting for a heading such as "Task" or "Output format", else 0.
func (c *Clause) sectionKind() lex.Kind {
	last := c.Words[len(c.Words)-1]
	if len(c.Words) > 3 || c.Words[0].Order && len(c.Words) > 2 {
		return 0
	}
	return (last.Kind | c.Words[0].Kind&lex.Setting) & (lex.Goal | lex.Setting)
}

func (c *Clause) cues(language *lex.Language) lex.Kind {
	var cues lex.Kind
	opening := true // no content word yet
	for i := range c.Words {
		w := &c.Words[i]
		cues |= w.Part&(lex.Request|lex.Question) | w.Kind&lex.Wish
		if opening || language.Asian {
			cues |= w.Part&lex.Aside | w.Kind&(lex.Background|lex.Minor)
		}
		switch {
		case !opening:
		case w.Is(lex.Link) && w.Kind.Has(lex.Clausal):
			cues |= lex.Minor
		case w.Is(lex.Negation) && (w.Key == "don't" || w.Key == "dont" || w.Key == "do not" || w.Key == "never") && !cues.Has(lex.Question):
			cues |= lex.Aside
		case w.Is(lex.Person) && !cues.Has(lex.Request|lex.Question) && !language.Asian:
			cues |= lex.Background
		}
		opening = opening && !w.Is(lex.Content)
	}
	if c.Words[len(c.Words)-1].Pause == Query {
		cues |= lex.Question
	}
	return cues
}
