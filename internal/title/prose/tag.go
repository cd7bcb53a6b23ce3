package prose

import (
	"strings"

	lex "earmark/internal/title/lexicon"
)

// A tagger gives each word one part of speech, from left to right, and marks where clauses open.
type tagger struct {
	language *lex.Language
	words    []Word
	// last is the clause's latest word that is not a filler.
	last *Word
	// start is the index of the clause's first word, and at that of the word being tagged.
	start, at int
	clauseState
}

type clauseState struct {
	// begun: the clause has a content word. asked: a request came before it. told: a subject did.
	begun, asked, told bool
	// ordered: the clause has the verb of an order.
	ordered bool
	// hasVerb: the clause has its main verb. awaitsVerb: a question's auxiliary came first.
	hasVerb, awaitsVerb bool
	// awaitsQuality: a question's "is" came first, so no plain verb will follow.
	awaitsQuality bool
	// subordinate: the clause opened on "when" or "since".
	subordinate bool
	// fronted: the clause so far only sets the scene, as "after the update" does.
	fronted bool
}

// none stands beyond the ends of a clause.
func none() *Word { return &Word{} }

func tag(words []Word, language *lex.Language) {
	t := tagger{language: language, words: words, last: none()}
	for i := range words {
		w := &words[i]
		if t.at = i; i == 0 || words[i-1].Pause > 0 {
			t.open(w)
		}
		if w.Kind.Has(lex.Function) {
			t.functionWord(i)
		} else {
			t.contentWord(i)
		}
		// In "@cart.ts add tests" the order starts after the file.
		if next, _ := t.next(i); w.Cited && !next.Cited && (t.last.Part == 0 || i == 1 && t.last.Is(lex.Link) || t.last.Cited && words[0].Cited) && opensOrder(next, t.subjectAhead(i)) ||
			i == 0 && IsTicket(w.Text) && opensOrder(next, t.subjectAhead(i)) {
			w.Pause = max(w.Pause, Comma)
		}
		// "A small, fast parser" is one phrase.
		if w.Pause == Comma && w.Is(lex.Adjective) && t.last.Is(lex.Determiner|lex.Adjective) && !language.Asian &&
			i+1 < len(words) && !words[i+1].Kind.Has(lex.Function|lex.Task) {
			w.Pause = 0
		}
		if !w.Is(lex.Filler) {
			t.last = w
		}
	}
}

// opensOrder reports whether a word after a file's name starts a clause of its own.
func opensOrder(w *Word, subjectAhead bool) bool {
	return w.Kind.Has(lex.Determiner|lex.Person|lex.Question|lex.Request) || w.Kind.Has(lex.Task) && !w.Kind.Has(lex.Inflected) && !subjectAhead
}

func (t *tagger) open(w *Word) {
	w.opensClause, t.start, t.last, t.clauseState = true, t.at, none(), clauseState{}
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
	case w.Key == "you to" && t.last.Kind.Has(lex.FormS):
		w.Part, w.Kind, w.Text = lex.Link, lex.Link, "to" // "it takes you to the login"
	case w.Key == "plus" && i > 1 && (t.words[i-2].Key == "n'" || t.words[i-2].Key == "ne"):
		w.Part, w.Kind = lex.Negation, lex.Negation|lex.Trouble // "n'envoie plus"
	case w.Kind.Has(lex.Request):
		w.Part = lex.Request
	case t.announces(i):
		t.startOver(i)
	case w.Key == "also" && t.last.Is(lex.Copula|lex.Auxiliary):
		w.Part = lex.Filler
	case w.Key == "so" && t.begun && t.isQuality(i):
		w.Part = lex.Filler
		next.Kind = next.Kind&^lex.Vague | lex.Trouble // "why is it so big"
	case w.Is(lex.Aside) && w.Kind.Has(lex.Minor) && w.Key == "if you" &&
		(t.last.Kind.Has(lex.Trouble) || next.Kind.Has(lex.Content) && !next.Kind.Has(lex.Light|lex.Process|lex.Routine|lex.General)):
		w.Part, w.Kind, w.Text = lex.Link, lex.Link|lex.Clausal, "if" // "crashes if you rotate it" is no rule for the agent
	case (w.Key == "has" || w.Key == "have") && (t.begun || t.told) && next.Kind.Has(lex.Determiner|lex.Nominal) && !next.Kind.Has(lex.FormEd):
		w.Part, w.Kind, t.hasVerb = lex.Verb, w.Kind|lex.Light, true
	}
	switch {
	case w.Is(lex.Determiner|lex.Person|lex.Pronoun) && (t.subordinate && t.hasVerb || t.fronted && t.begun) && t.last.Is(lex.Nominal):
		t.open(w) // "since the update the app crashes"
	case w.Is(lex.Aside|lex.Request) && next.Key != "" && t.couldEnd():
		t.open(w)
	case w.Is(lex.Break), w.Is(lex.And) && t.startsClause(i):
		// In "people delete it and email us" the subject goes on.
		told := t.hasVerb && !t.ordered && !t.asked && strings.HasPrefix(w.Key, "and")
		w.Part = lex.Break
		t.open(w)
		t.told = told && next.Kind.Has(lex.Verb) && !next.Kind.Has(lex.General)
	case w.Is(lex.Filler) && w.Kind.Has(lex.Wish|lex.Background) && t.begun && t.language.Tag == "en" && next.Kind.Has(lex.Task|lex.Determiner):
		t.open(w)
	}
	if t.language.Tag == "en" && t.last.Part&^lex.Break == 0 && (w.Key == "after" || w.Key == "since") {
		t.fronted = true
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
		if !t.begun && !t.told {
			t.awaitsVerb, t.awaitsQuality = true, w.Is(lex.Copula)
		}
		t.hasVerb = t.begun
	}
}

// isQuality reports whether an adjective that describes no noun follows word i.
func (t *tagger) isQuality(i int) bool {
	next, at := t.next(i)
	after, _ := t.next(at)
	return next.Kind.Has(lex.MostlyAdjective) && !after.Kind.Has(lex.Content)
}

// couldEnd reports whether the clause so far stands on its own, so that a request opens a new one.
func (t *tagger) couldEnd() bool {
	if t.language.Asian && (!t.hasVerb || t.language.VerbLast) {
		return false
	}
	return t.begun && (!t.last.Is(lex.Link) || t.last.Kind.Has(lex.Clausal))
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
		return t.subjectAhead(at) || t.hasVerb && !t.ordered && !t.asked && t.verbAhead(at)
	case next.Kind.Has(lex.Noun) && next.Kind.Has(lex.Vague|lex.Plain) && after.Kind.Has(lex.Light) && !after.Kind.Has(lex.Function):
		return true // "and people keep asking"
	}
	return next.Kind.Has(lex.Verb) && !next.Identifier &&
		!next.Kind.Has(lex.FormS|lex.FormIng) &&
		(after.Kind.Has(lex.Determiner|lex.Pronoun|lex.Person|lex.Question|lex.Vague) || next.Kind.Has(lex.MostlyVerb) && !next.Kind.Has(lex.FormEd) &&
			(after.Key != "" || next.Kind.Has(lex.Task|lex.Light|lex.Routine)))
}

// verbAhead is the weaker test for the nouns after i, where a statement may go on with another: "and the texts go out".
func (t *tagger) verbAhead(i int) bool {
	last, at := t.next(i)
	for w, at := t.next(at); w.Kind.Has(lex.Content); w, at = t.next(at) {
		if w.Kind.Has(lex.MostlyVerb|lex.Trouble) && last.Kind.Has(lex.Noun) && !w.Kind.Has(lex.FormIng) &&
			(w.Kind.Has(lex.Inflected) || last.Kind.Has(lex.FormS) || !w.Kind.Has(lex.Noun)) {
			return true
		}
		last = w
	}
	return false
}

// subjectAhead reports whether the nouns after i lead to a verb of their own. Only a verb of trouble may follow a link.
func (t *tagger) subjectAhead(i int) bool {
	linked := false
	for w, at := t.next(i); w.Key != ""; w, at = t.next(at) {
		after, _ := t.next(at)
		finite := w.Kind.Has(lex.MostlyVerb) && w.Kind.Has(lex.FormS) || w.Kind.Has(lex.FormEd|lex.FormIng) && !after.Kind.Has(lex.Content)
		switch {
		case w.Kind.Has(lex.Auxiliary | lex.Copula | lex.Negation):
			return !linked || t.language.HeadFirst || w.Kind.Has(lex.Trouble) || after.Kind.Has(lex.Trouble)
		case w.Kind.Has(lex.Link) && !w.Kind.Has(lex.Clausal) && !linked && (at == i+1 || t.language.HeadFirst):
			linked = true
		case w.Kind.Has(lex.Function):
			return false
		case finite && w.Kind.Has(lex.Trouble), finite && !linked && w.Kind.Has(lex.Light) && w.Kind.Has(lex.FormS):
			return true
		}
	}
	return false
}
