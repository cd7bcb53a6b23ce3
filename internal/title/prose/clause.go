package prose

import (
	"slices"
	"strings"
	"unicode/utf8"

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
	// Line and Paragraph place the clause: they grow with each line and each blank one.
	Line, Paragraph int
	// Heading marks a Markdown heading, or a short first line that stands alone.
	Heading bool
	// Title marks the top heading of a document, as plans and specs have.
	Title bool
	// Reported marks what someone else wants: "admins [want to select rows]".
	Reported bool
	// Item marks a line of a list, and Lead the line that introduces one.
	Item, Lead bool
}

// Order is the index of the clause's ordering verb, or -1. Of several, one that names work comes first.
func (c *Clause) Order() int {
	if at := slices.IndexFunc(c.Words, func(w Word) bool { return w.Order && w.Kind.Has(lex.Task) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(c.Words, func(w Word) bool { return w.Order })
}

// An outline follows the headings and sentences of a prompt while its clauses are collected.
type outline struct {
	language *lex.Language
	clauses  []Clause
	sentence int
	// section comes from the heading above; carried from the clause before, within a sentence.
	section, carried lex.Kind
	// marked says that the section's heading was a Markdown one, which a blank line does not end.
	marked bool
}

func clauses(lines []string, language *lex.Language) []Clause {
	o, paragraph := outline{language: language}, 0
	for n, line := range lines {
		text := strings.TrimSpace(line)
		if text == "" {
			if !o.marked && len(o.clauses) > 0 && o.clauses[len(o.clauses)-1].Cues.Has(o.section) {
				o.section = 0
			}
			paragraph++
			continue
		}
		mark, _, _ := strings.Cut(text, " ")
		hashed := len(mark) < len(text) && strings.Trim(mark, "#") == ""
		if hashed {
			o.section, o.marked, text = 0, true, text[len(mark):]
		}
		words := tagged(strings.TrimPrefix(text, "- [ ]"), language)
		alone := len(o.clauses) == 0 && n+2 < len(lines) && lines[n+1] == "" && len(words) <= 9 && len(words) > 0 && !words[0].Is(lex.Link) &&
			!slices.ContainsFunc(words, func(w Word) bool {
				return w.Pause > Colon || w.Is(lex.Person|lex.Pronoun|lex.Copula|lex.Aside|lex.Request)
			}) && !isQuote(lines[n+2])
		// One of several short headings of a rank names a section, not the document.
		section := hashed && mark != "#" && len(words) < 2 && slices.ContainsFunc(lines[n+1:], func(l string) bool { return strings.HasPrefix(l, mark+" ") })
		o.addLine(words, Clause{
			Line: n, Paragraph: paragraph,
			Heading: !section && (hashed && (o.sentence == 0 || mark == "#" && o.sentence < 3) || alone),
			Title:   mark == "#" && hashed && o.sentence < 3,
			Item:    isItem(text),
			Lead:    len(words) > 0 && words[len(words)-1].Pause <= Colon && n+2 < len(lines) && !isItem(text) && isItem(lines[n+1]+lines[n+2]),
		}, hashed || n+1 < len(lines))
	}
	return o.clauses
}

// isQuote knows another's words, which the line before them only introduces.
func isQuote(line string) bool { return strings.IndexAny(line, `"“>「`) == 0 }

func isItem(line string) bool {
	line = strings.TrimSpace(line)
	number := strings.TrimLeft(line, "0123456789")
	first, _ := utf8.DecodeRuneInString(line)
	return first >= '①' && first <= '⑳' || len(number) < len(line) && strings.HasPrefix(number, " - ") ||
		strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "•") ||
		len(number) < len(line) && (strings.HasPrefix(number, ".") || strings.HasPrefix(number, ")") || strings.HasPrefix(number, "、"))
}

// addLine adds a line's clauses, each starting as a copy of line. mayHead says that the line could head a section.
func (o *outline) addLine(words []Word, line Clause, mayHead bool) {
	for first := true; len(words) > 0; first = false {
		end := 1
		for end < len(words) && !words[end].opensClause {
			end++
		}
		c := line
		c.Words, c.Sentence, words = words[:end:end], o.sentence, words[end:]
		pause := c.Words[end-1].Pause
		if n := len(o.clauses); !first && n > 0 && c.Words[0].Is(lex.Request) && !o.language.Asian {
			before := o.clauses[n-1].Words
			c.Reported = len(before) < 5 && before[len(before)-1].Is(lex.Noun) && before[len(before)-1].Pause == 0 && o.clauses[n-1].Sentence == c.Sentence
		}
		c.Reported = c.Reported || o.reports(c.Words, first)
		if kind := c.sectionKind(); kind != 0 && first && (pause == Colon || len(words) == 0 && mayHead) {
			o.section = kind
			continue
		}
		c.Cues = c.cues(o.language) | o.section
		// An aside ends at an ask, and an ask at a word such as "but".
		asks := c.Cues.Has(lex.Request|lex.Wish) || c.Order() >= 0
		if o.carried == lex.Aside && !asks || o.carried != lex.Aside && !c.Words[0].Is(lex.Break) {
			c.Cues |= o.carried
		}
		if n := len(o.clauses); n > 0 && c.Words[0].Key == "and" && !c.Cues.Has(lex.Request|lex.Wish) && o.clauses[n-1].Sentence == c.Sentence &&
			slices.ContainsFunc(o.clauses[n-1].Words, func(w Word) bool { return set(" somebody someone he she they ").has(w.Key) }) {
			c.Cues |= lex.Background // "someone has to go there and move it" is no order
		}
		ends := pause >= Stop || len(words) == 0 && pause != Colon
		switch o.carried = 0; {
		case ends:
		case c.Cues.Has(lex.Aside) && c.Cues.Has(lex.Minor):
			o.carried = lex.Aside // "you are an expert, fluent in ..."

		case !slices.ContainsFunc(c.Words, func(w Word) bool { return w.Is(lex.Noun) && !w.Kind.Has(lex.Common|lex.Plain|lex.Vague) }):
			// "Can you, ..." and "write a script: ..." leave the substance to what follows.
			if o.carried = c.Cues & (lex.Request | lex.Wish); c.Order() >= 0 && c.Words[c.Order()].Kind.Has(lex.General) {
				o.carried |= lex.Wish
			}
		}
		if !slices.ContainsFunc(c.Words, func(w Word) bool { return w.Is(lex.Content) }) {
			continue
		}
		if o.clauses = append(o.clauses, c); pause >= Stop || len(words) == 0 {
			o.sentence++
			o.section &^= lex.Goal
		}
	}
}

// reports knows "they want an account" and "[customers are] looking for plants", which are not the user's own asks.
func (o *outline) reports(words []Word, opensLine bool) bool {
	at := slices.IndexFunc(words, func(w Word) bool { return w.Is(lex.Request | lex.Content) })
	if at < 0 || !words[at].Is(lex.Request) || o.language.Tag != "en" {
		return false
	}
	if at == 0 && !opensLine && len(o.clauses) > 0 {
		before := o.clauses[len(o.clauses)-1].Words
		last := before[len(before)-1]
		return last.Pause == 0 && last.Is(lex.Copula) && strings.Contains(words[0].Key, "ing ")
	}
	return slices.ContainsFunc(words[:at], func(w Word) bool { return w.Key == "they" })
}

// sectionKind is Goal or Setting for a heading such as "Task" or "Output format", else 0.
func (c *Clause) sectionKind() lex.Kind {
	last := c.Words[len(c.Words)-1]
	if len(c.Words) <= 3 && c.Words[0].Key == "what" && last.Kind.Has(lex.Task) && !last.Kind.Has(lex.Inflected) {
		return lex.Goal // "What to build"
	}
	if len(c.Words) > 3 || c.Words[0].Order && len(c.Words) > 2 {
		return 0
	}
	return (last.Kind | c.Words[0].Kind&lex.Setting) & (lex.Goal | lex.Setting)
}

func isSpoken(w Word) bool { return !w.Is(lex.Break | lex.Filler) }

func (c *Clause) cues(language *lex.Language) lex.Kind {
	var cues lex.Kind
	opening := true // no content word yet
	for i := range c.Words {
		w := &c.Words[i]
		if cues |= w.Part&(lex.Request|lex.Question) | w.Kind&lex.Wish; w.Is(lex.Filler) && w.Kind.Has(lex.FormEd) && !cues.Has(lex.Request|lex.Wish) {
			cues |= lex.Background // the Chinese mark of what has happened
		}
		if opening || language.Asian && (language.VerbLast || !w.Is(lex.Aside)) {
			cues |= w.Part&lex.Aside | w.Kind&(lex.Background|lex.Minor)
		}
		switch {
		case !opening:
		case w.Is(lex.Link) && w.Kind.Has(lex.Clausal) && !cues.Has(lex.Request):
			cues |= lex.Minor
		case w.Is(lex.Negation) && (w.Key == "don't" || w.Key == "dont" || w.Key == "do not" || w.Key == "never") && !cues.Has(lex.Question):
			cues |= lex.Aside
		case i == 0 && (w.Key == "always" || w.Key == "without" || w.Key == "as" && len(c.Words) > 1 && c.Words[1].Is(lex.Determiner)):
			cues |= lex.Aside // a standing rule, or a role
		case (w.Key == "could" || w.Key == "can") && !cues.Has(lex.Background) && !slices.ContainsFunc(c.Words[:i], isSpoken) &&
			slices.ContainsFunc(c.Words[i:], func(w Word) bool { return w.Key == "be" }):
			cues |= lex.Request // "could the list be sorted"
		case w.Is(lex.Person) && !cues.Has(lex.Request|lex.Question) && !language.Asian:
			cues |= lex.Background
		}
		opening = opening && !w.Is(lex.Content)
	}
	if c.proposes() {
		cues |= lex.Request
	}
	switch last := &c.Words[len(c.Words)-1]; {
	case last.Pause == Query:
		cues |= lex.Question
	case language.Tag == "zh" && last.Is(lex.Link) && !last.Kind.Has(lex.Owner):
		cues |= lex.Minor // it only says when
	}
	return cues
}
