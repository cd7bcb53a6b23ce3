package prose

import (
	"strings"
	"unicode/utf8"

	lex "earmark/internal/title/lexicon"
)

// A tagger gives each word one part of speech, from left to right, and marks where clauses open.
type tagger struct {
	language *lex.Language
	words    []Word
	// last is the clause's latest word that is not a filler.
	last *Word
	clauseState
}

type clauseState struct {
	// begun: the clause has a content word. asked: a request came before it. told: a subject did.
	begun, asked, told bool
	// ordered: the clause has the verb of an order.
	ordered bool
	// hasVerb: the clause has its main verb. awaitsVerb: a question's auxiliary came first.
	hasVerb, awaitsVerb bool
	// subordinate: the clause opened on "when" or "since".
	subordinate bool
}

// none stands beyond the ends of a clause.
func none() *Word { return &Word{} }

func tag(words []Word, language *lex.Language) {
	t := tagger{language: language, words: words, last: none()}
	for i := range words {
		w := &words[i]
		if i == 0 || words[i-1].Pause > 0 {
			t.open(w)
		}
		if w.Kind.Has(lex.Function) {
			t.functionWord(i)
		} else {
			t.contentWord(i)
		}
		// In "@cart.ts add tests" the order starts after the file.
		if next, _ := t.next(i); w.Cited && !next.Cited && (t.last.Part == 0 || t.last.Cited && words[0].Cited) && opensOrder(next, t.subjectAhead(i)) ||
			i == 0 && IsTicket(w.Text) && opensOrder(next, t.subjectAhead(i)) {
			w.Pause = max(w.Pause, Comma)
		}
		// "A small, fast parser" is one phrase.
		if w.Pause == Comma && w.Is(lex.Adjective) && t.last.Is(lex.Determiner|lex.Adjective) && !language.Asian {
			w.Pause = 0
		}
		if !w.Is(lex.Filler) {
			t.last = w
		}
	}
}

// opensOrder reports whether a word after a file's name starts a clause of its own.
func opensOrder(w *Word, subjectAhead bool) bool {
	return w.Kind.Has(lex.Determiner|lex.Person|lex.Question) || w.Kind.Has(lex.Task) && !w.Kind.Has(lex.Inflected) && !subjectAhead
}

func (t *tagger) open(w *Word) {
	w.opensClause, t.last, t.clauseState = true, none(), clauseState{}
}

// next is the first word after i that is no filler, and its index.
func (t *tagger) next(i int) (*Word, int) {
	for ; i+1 < len(t.words) && t.words[i].Pause == 0; i++ {
		if !t.words[i+1].Kind.Has(lex.Filler) {
			return &t.words[i+1], i + 1
		}
	}
	return none(), len(t.words)
}

func (t *tagger) functionWord(i int) {
	w := &t.words[i]
	next, _ := t.next(i)
	function := w.Kind & lex.Function
	w.Part = function & -function
	switch {
	case w.Kind.Has(lex.Question) && (!t.begun && t.last.Part&^lex.Break == 0 && (!w.Kind.Has(lex.Link) || t.asks(i)) || t.language.Asian):
		w.Part = lex.Question
	case w.Kind.Has(lex.Link) && w.Kind.Has(lex.Determiner) && t.language.Tag == "en":
		w.Part = t.that(next)
	case w.Kind.Has(lex.Pronoun) && !next.Kind.Has(lex.Nominal), w.Kind.Has(lex.Pronoun) && next.Kind.Has(lex.FormS) && next.Kind.Has(lex.MostlyVerb):
		w.Part = lex.Pronoun
	case w.Kind.Has(lex.Request):
		w.Part = lex.Request
	case (w.Key == "has" || w.Key == "have") && (t.begun || t.told) && next.Kind.Has(lex.Determiner|lex.Nominal) && !next.Kind.Has(lex.FormEd):
		w.Part, w.Kind, t.hasVerb = lex.Verb, w.Kind|lex.Light, true
	}
	switch {
	case w.Is(lex.Determiner) && t.subordinate && t.hasVerb && t.last.Is(lex.Noun):
		t.open(w) // "since the update the app crashes"
	case w.Is(lex.Break), w.Is(lex.Aside|lex.Request) && t.begun && (!t.language.Asian || t.hasVerb && !t.language.VerbLast) && next.Key != "" && (!t.last.Is(lex.Link) || t.last.Kind.Has(lex.Clausal)):
		t.open(w)
	case w.Is(lex.And) && t.startsClause(i):
		// In "people delete it and email us" the subject goes on.
		told := t.hasVerb && !t.ordered && !t.asked
		w.Part = lex.Break
		t.open(w)
		t.told = told && next.Kind.Has(lex.Verb) && !next.Kind.Has(lex.General)
	case w.Is(lex.Filler) && w.Kind.Has(lex.Wish|lex.Background) && t.begun && t.language.Tag == "en" && next.Kind.Has(lex.Task|lex.Determiner):
		t.open(w)
	}
	switch {
	case !t.begun && (w.Kind.Has(lex.Minor) || w.Is(lex.Link) && w.Kind.Has(lex.Clausal)):
		t.subordinate = true
	case w.Is(lex.Request), w.Kind.Has(lex.Wish) && !t.begun && !strings.HasSuffix(w.Key, " be"):
		t.asked, t.told = true, false
	case w.Is(lex.Person | lex.Pronoun | lex.Aside | lex.Negation), w.Kind.Has(lex.Background):
		t.told = t.told || !t.asked && !w.Kind.Has(lex.Break)
	case w.Is(lex.Auxiliary) && w.Kind.Has(lex.Wish):
		t.told, t.hasVerb = true, true
	case w.Is(lex.Auxiliary | lex.Copula):
		t.awaitsVerb = t.awaitsVerb || !t.begun && !t.told
		t.hasVerb = t.begun
	}
}

// asks tells "when does it run" from "when it runs", and "which one" from ", which makes it slow".
func (t *tagger) asks(i int) bool {
	switch next, _ := t.next(i); t.words[i].Key {
	case "when":
		return next.Kind.Has(lex.Auxiliary | lex.Copula)
	case "which":
		return i == 0 || t.words[i-1].Pause != Comma || next.Kind.Has(lex.Noun) && !next.Kind.Has(lex.MostlyVerb)
	}
	return true
}

// that settles the English word.
func (t *tagger) that(next *Word) lex.Kind {
	switch {
	case t.last.Is(lex.Noun) && next.Key != "", next.Kind.Has(lex.Determiner | lex.Person):
		return lex.Link
	case next.Kind.Has(lex.Nominal):
		return lex.Determiner
	}
	return lex.Pronoun
}

// startsClause tells "and add a test" from "users and orders".
func (t *tagger) startsClause(i int) bool {
	next, at := t.next(i)
	after, _ := t.next(at)
	switch {
	case !t.begun, next.Kind.Has(lex.Person | lex.Request | lex.Aside | lex.Question | lex.Negation | lex.Auxiliary | lex.Copula):
		return true
	case t.language.Asian, t.last.Order:
		return false
	case next.Kind.Has(lex.Pronoun) && !after.Kind.Has(lex.Nominal):
		return true
	case next.Kind.Has(lex.Determiner):
		return t.subjectAhead(at)
	}
	return next.Kind.Has(lex.Verb) && !next.Identifier &&
		!next.Kind.Has(lex.FormS|lex.FormIng) &&
		(after.Kind.Has(lex.Determiner|lex.Pronoun|lex.Person|lex.Question|lex.Vague) || next.Kind.Has(lex.MostlyVerb) && !next.Kind.Has(lex.FormEd))
}

// subjectAhead reports whether the nouns after i lead to a verb of their own. Only a verb of trouble may follow a link.
func (t *tagger) subjectAhead(i int) bool {
	linked := false
	for w, at := t.next(i); w.Key != ""; w, at = t.next(at) {
		after, _ := t.next(at)
		finite := w.Kind.Has(lex.MostlyVerb) && w.Kind.Has(lex.FormS) || w.Kind.Has(lex.FormEd|lex.FormIng) && !after.Kind.Has(lex.Content)
		switch {
		case w.Kind.Has(lex.Auxiliary | lex.Copula | lex.Negation):
			return !linked || w.Kind.Has(lex.Trouble) || after.Kind.Has(lex.Trouble)
		case w.Kind.Has(lex.Link) && !w.Kind.Has(lex.Clausal) && !linked && at == i+1:
			linked = true
		case w.Kind.Has(lex.Function):
			return false
		case finite && w.Kind.Has(lex.Trouble), finite && !linked && w.Kind.Has(lex.Light) && w.Kind.Has(lex.FormS):
			return true
		}
	}
	return false
}

func (t *tagger) contentWord(i int) {
	w := &t.words[i]
	next, _ := t.next(i)
	switch {
	case w.Text == "":
		w.Part = lex.Noun
	case w.Kind.Has(lex.Number):
		if w.Part = lex.Number; next.Kind.Has(lex.FormS) && !next.Kind.Has(lex.Trouble|lex.MostlyVerb) {
			w.Kind &^= lex.Trouble // 500 lines
		}
	case w.Key == "go" && t.last.Is(lex.Link|lex.Determiner) && t.last.Key != "to":
		w.Part, w.Kind, w.Text, w.Identifier = lex.Noun, lex.Noun|lex.Name, "Go", true
	case t.language.Tag == "zh" && !w.Kind.Has(lex.Light) && !w.Identifier && i+1 < len(t.words) && t.words[i+1].Key == "一下":
		w.Part, w.Order, w.Kind = lex.Verb, true, w.Kind|lex.Task
	case t.language.VerbLast && w.Kind == lex.Noun && !w.Identifier && i+1 < len(t.words) && makesVerb(t.words[i+1].Key):
		w.Part, w.Kind = lex.Verb, w.Kind|lex.Task
	case w.Kind.Has(lex.Verb) && !w.Kind.Has(lex.MostlyAdjective) && !w.Identifier && t.language.Asian:
		if w.Part = lex.Noun; w.Kind.Has(lex.MostlyVerb) {
			w.Part = lex.Verb
			done := i+1 < len(t.words) && t.words[i+1].Kind.Has(lex.FormEd)
			w.Order = w.Kind.Has(lex.Task) && !done && !next.Kind.Has(lex.Owner|lex.Trouble) && !t.last.Kind.Has(lex.Owner|lex.Negation) && next.Key != "是"
		}
	case t.isOrder(i):
		w.Part, w.Order = lex.Verb, true
		if w.Spelling != "" {
			w.Text = w.Spelling
		}
	case !w.Identifier && (t.last.Is(lex.Negation) && t.language.HeadFirst && t.language.Tag != "fr" ||
		t.last.Is(lex.Person) && !t.begun && !t.asked && t.language.Tag == "en" && !w.Kind.Has(lex.Known)):
		w.Part = lex.Verb
	case w.Kind.Has(lex.Verb) && !w.Identifier && t.isVerb(i):
		w.Part = lex.Verb
		w.Order = t.language.Tag == "de" && w.Kind.Has(lex.Task)
	case w.Kind.Has(lex.MostlyAdjective), w.Kind.Has(lex.FormEd), w.Kind.Has(lex.Adjective) && !w.Kind.Has(lex.Noun):
		w.Part = lex.Adjective
	default:
		w.Part = lex.Noun
	}
	if !w.Is(lex.Verb) && !t.language.Asian {
		w.Kind &^= lex.Light
	}
	if t.last.Is(lex.Person) && w.Is(lex.Verb) && !w.Kind.Has(lex.General|lex.FormEd) && !t.language.Asian {
		w.Kind &^= lex.Trouble // it is programs that throw and hang
	}
	if t.last.Is(lex.Negation) && !w.Kind.Has(lex.Light) && !t.language.VerbLast {
		w.Kind |= lex.Trouble // what does not happen
	}
	t.hasVerb, t.ordered = t.hasVerb || w.Is(lex.Verb), t.ordered || w.Order
	// "Try to", "help" and "go" lead up to the real verb.
	t.begun = t.begun || !w.Is(lex.Verb) || !w.Kind.Has(lex.Light)
}

// makesVerb knows the forms of "do" that turn a Japanese or Korean noun into a verb.
func makesVerb(ending string) bool {
	first, _ := utf8.DecodeRuneInString(ending)
	return strings.ContainsRune("しすさ하해할합", first) || strings.HasPrefix(ending, "でき")
}

// isOrder reports whether word i is the verb of an order or a request.
func (t *tagger) isOrder(i int) bool {
	w := &t.words[i]
	next, _ := t.next(i)
	hasObject := next.Kind.Has(lex.Determiner|lex.Pronoun|lex.Person) && (!next.Kind.Has(lex.Link) || w.Kind.Has(lex.Verb))
	switch {
	case t.last.Is(lex.And) && i >= 2 && t.words[i-2].Order:
		return w.Kind.Has(lex.Verb)
	case w.Kind.Has(lex.General) && w.Kind.Has(lex.Trouble):
		return true // "I am having trouble with"
	case t.asked && !t.ordered && t.last.Key == "to" && i > 1 && t.words[i-2].Kind.Has(lex.Plain|lex.Vague) && w.Kind.Has(lex.Verb):
		return t.isVerb(i) // "a way for admins to export"
	case t.begun, t.told, t.awaitsVerb, t.language.Asian, w.Cited, t.last.Is(lex.Determiner | lex.Question):
		return false
	case t.last.Is(lex.Link) && t.last.Key != "to" && (!t.asked || t.last.Kind.Has(lex.Clausal)), w.Identifier && !w.Kind.Has(lex.Task):
		return false
	case w.Kind.Has(lex.FormS|lex.FormEd) && t.language.Tag == "en":
		return false
	case w.Kind.Has(lex.FormIng) && !t.asked && hasObject:
		return w.Kind.Has(lex.Task) && !t.subjectAhead(i+1)
	case hasObject:
		return w.Kind.Has(lex.Verb) || !w.Kind.Has(lex.Known) && (t.language.Tag == "en" || t.asked)
	case !w.Kind.Has(lex.Verb), next.Key == "of", next.Kind.Has(lex.Aside), !t.asked && t.language.Tag == "en" && t.subjectAhead(i) && !w.Kind.Has(lex.General):
		return false
	case w.Kind.Has(lex.FormIng):
		return (t.asked || i == 0 && next.Kind.Has(lex.Content)) && w.Kind.Has(lex.Task) && w.Kind.Has(lex.MostlyVerb)
	}
	return w.Kind.Has(lex.Task|lex.Light|lex.Process) || w.Kind.Has(lex.MostlyVerb) && !w.Kind.Has(lex.Trouble)
}

// isVerb decides on a word that can be a verb, and is no order.
func (t *tagger) isVerb(i int) bool {
	w := &t.words[i]
	next, _ := t.next(i)
	mostly := w.Kind.Has(lex.MostlyVerb)
	hasObject := next.Kind.Has(lex.Determiner|lex.Pronoun) && !next.Kind.Has(lex.Link)
	if i+1 < len(t.words) && w.Pause == 0 && t.words[i+1].Kind&(lex.Filler|lex.Bound) == lex.Filler|lex.Bound {
		mostly = true // "shows up"
	}
	last := t.last
	switch {
	case t.language.Tag != "en":
		return mostly || w.Kind.Has(lex.Light) || t.language.Tag == "de" && w.Text == w.Key
	case last.Is(lex.Determiner), last.Is(lex.Adjective|lex.Number) && !hasObject && !w.Kind.Has(lex.Light):
		return false
	case last.Is(lex.Copula):
		return w.Kind.Has(lex.FormIng | lex.FormEd)
	case last.Is(lex.Auxiliary) && !t.hasVerb && t.awaitsVerb:
		return false
	case last.Is(lex.Auxiliary):
		if strings.HasPrefix(last.Key, "ke") && w.Kind.Has(lex.FormIng) && !w.Kind.Has(lex.Light) {
			w.Kind |= lex.Trouble // "keeps restarting"
		}
		return !w.Kind.Has(lex.FormS) && (mostly || !next.Kind.Has(lex.Noun))
	case last.Is(lex.Negation|lex.Person) || last.Is(lex.Break) && t.told, last.Is(lex.Pronoun) && (mostly || w.Kind.Has(lex.FormS)):
		return !w.Kind.Has(lex.MostlyAdjective) || hasObject
	case last.Key == "to":
		return !w.Kind.Has(lex.Inflected) && (hasObject || mostly && (next.Kind.Has(lex.Content) || !w.Kind.Has(lex.Noun) || w.Kind.Has(lex.Light)) ||
			i >= 2 && t.words[i-2].Kind.Has(lex.Plain|lex.Vague) && w.Kind.Has(lex.Task) && next.Kind.Has(lex.Content))
	case last.Is(lex.Link):
		return hasObject || last.Kind.Has(lex.Clausal) && (w.Kind.Has(lex.FormIng) || last.Kind.Has(lex.Pronoun) && (mostly || w.Kind.Has(lex.FormS)))
	case last.Is(lex.And):
		return hasObject || mostly && t.hasVerb && next.Kind.Has(lex.Content)
	case !last.Is(lex.Noun | lex.Adjective | lex.Number):
		return hasObject || w.Kind.Has(lex.Light)
	case hasObject:
		return mostly || w.Kind.Has(lex.Inflected) || !t.hasVerb
	case w.Kind.Has(lex.FormEd):
		return !next.Kind.Has(lex.Noun) || !t.hasVerb && w.Kind.Has(lex.Trouble)
	case w.Kind.Has(lex.FormIng):
		return mostly && (w.Kind.Has(lex.Light|lex.Trouble) || !t.hasVerb && next.Key != "")
	case !w.Kind.Has(lex.Nominal) && !next.Kind.Has(lex.Noun), !w.Kind.Has(lex.Nominal) && !t.hasVerb && !t.asked:
		return true
	case t.hasVerb:
		return mostly && w.Kind.Has(lex.Light|lex.Trouble) && (w.Kind.Has(lex.FormS) || !w.Kind.Has(lex.Noun) || w.Kind.Has(lex.Light))
	case w.Kind.Has(lex.FormS):
		return (mostly || next.Kind.Has(lex.Number|lex.Trouble|lex.MostlyAdjective)) && !t.asked && !next.Kind.Has(lex.Auxiliary|lex.Copula|lex.Negation)
	}
	return mostly && (t.awaitsVerb || last.Kind.Has(lex.FormS)) || t.awaitsVerb && !next.Kind.Has(lex.Noun|lex.Verb)
}
