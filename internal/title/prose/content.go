package prose

import (
	"strings"
	"unicode/utf8"

	lex "earmark/internal/title/lexicon"
)

func (t *tagger) contentWord(i int) {
	w := &t.words[i]
	next, _ := t.next(i)
	switch {
	case w.Text == "":
		w.Part = lex.Noun
	case w.Key == "keep" && t.begun && next.Kind.Has(lex.FormIng):
		w.Part, w.Kind = lex.Auxiliary, lex.Auxiliary
	case w.Kind.Has(lex.Number):
		if w.Part = lex.Number; next.Kind.Has(lex.FormS) && !next.Kind.Has(lex.Trouble|lex.MostlyVerb) {
			w.Kind &^= lex.Trouble // 500 lines
		}
	case strings.HasSuffix(w.Key, "ing") && t.ordered && t.last.Is(lex.Noun) && next.Kind.Has(lex.Determiner) && !next.Kind.Has(lex.Link):
		w.Part, w.Kind = lex.Link, lex.Link // "an email listing the tasks"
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
	if (w.Key == "takes" || w.Key == "taking") && next.Kind.Has(lex.Number) {
		w.Kind |= lex.Trouble // "takes 40 seconds"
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
	case t.begun, t.told, t.awaitsVerb, t.language.Asian, w.Cited, w.Kind.Has(lex.Vague) && !w.Kind.Has(lex.Verb),
		t.last.Is(lex.Determiner | lex.Question):
		return false
	case t.last.Is(lex.Link) && t.last.Key != "to" && (!t.asked || t.last.Kind.Has(lex.Clausal)), w.Identifier && !w.Kind.Has(lex.Task):
		return false
	case t.language.Tag == "en" && (w.Kind.Has(lex.FormS|lex.FormEd) || t.opensStatement(i)):
		return false
	case w.Kind.Has(lex.FormIng) && !t.asked && hasObject:
		return w.Kind.Has(lex.Task) && !t.subjectAhead(i+1)
	case hasObject:
		return w.Kind.Has(lex.Verb) || !w.Kind.Has(lex.Known) && (t.language.Tag == "en" || t.asked)
	case !w.Kind.Has(lex.Verb), next.Key == "of", next.Kind.Has(lex.Aside), !t.asked && t.language.Tag == "en" &&
		t.subjectAhead(i) && !w.Kind.Has(lex.General):
		return false
	case w.Kind.Has(lex.FormIng):
		return (t.asked || i == 0 && next.Kind.Has(lex.Content)) && w.Kind.Has(lex.Task) && w.Kind.Has(lex.MostlyVerb)
	}
	return w.Kind.Has(lex.Task|lex.Light|lex.Process) || w.Kind.Has(lex.MostlyVerb) && !w.Kind.Has(lex.Trouble)
}

// opensStatement knows "build is red" and "export fails", whose first word could have been an order.
func (t *tagger) opensStatement(i int) bool {
	next, at := t.next(i)
	after, _ := t.next(at)
	fails := next.Kind.Has(lex.Trouble) && next.Kind.Has(lex.MostlyVerb) && next.Kind.Has(lex.Inflected) && !after.Kind.Has(lex.Content)
	return !t.asked && t.words[i].Kind.Has(lex.Noun) && !t.words[i].Kind.Has(lex.Light) &&
		(next.Kind.Has(lex.Copula|lex.Auxiliary|lex.Negation) || fails && t.words[i].Commonness == 0)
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
	case last.Key == "which" && w.Kind.Has(lex.Noun) && w.Commonness == 0 && !w.Kind.Has(lex.FormS),
		last.Is(lex.Noun) && strings.HasSuffix(last.Key, "'s"), strings.HasPrefix(next.Key, "take "):
		return false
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
	case t.awaitsQuality && !t.hasVerb:
		return w.Kind.Has(lex.FormIng|lex.FormEd) && (!next.Kind.Has(lex.Content) || !w.Kind.Has(lex.Noun))
	case t.disagrees(w), t.fronted && w.Kind.Has(lex.Noun) && !w.Kind.Has(lex.Inflected):
		return false
	case hasObject:
		return mostly || w.Kind.Has(lex.Inflected) || !t.hasVerb
	case w.Kind.Has(lex.FormEd):
		return !next.Kind.Has(lex.Noun) || !t.hasVerb && w.Kind.Has(lex.Trouble)
	case w.Kind.Has(lex.FormIng):
		return mostly && (w.Kind.Has(lex.Light|lex.Trouble) || !t.hasVerb && next.Key != "")
	case !w.Kind.Has(lex.Nominal) && !next.Kind.Has(lex.Noun), !w.Kind.Has(lex.Nominal) && !t.hasVerb && !t.asked:
		return true
	case t.ordered && mostly && last.Kind.Has(lex.FormS) && !w.Kind.Has(lex.Inflected) && next.Kind.Has(lex.Nominal):
		return true // "make the tooltips show percentages"
	case t.hasVerb:
		return mostly && w.Kind.Has(lex.Light|lex.Trouble) && (w.Kind.Has(lex.FormS) || !w.Kind.Has(lex.Noun) || w.Kind.Has(lex.Light))
	case w.Kind.Has(lex.FormS):
		return (mostly || next.Kind.Has(lex.Number|lex.Trouble|lex.MostlyAdjective)) && !t.asked && !next.Kind.Has(lex.Auxiliary|lex.Copula|lex.Negation)
	}
	return mostly && (t.awaitsVerb || last.Kind.Has(lex.FormS)) || t.awaitsVerb && last.Identifier && w.Kind.Has(lex.Task) && next.Kind.Has(lex.Content) || t.awaitsVerb && !next.Kind.Has(lex.Noun|lex.Verb)
}

// disagrees reports whether w cannot be the verb of the noun before it: "the image resize" would need "resizes".
func (t *tagger) disagrees(w *Word) bool {
	singular := !t.last.Kind.Has(lex.FormS) && !strings.HasSuffix(t.last.Key, "s") && t.last.Key != "people" && t.last.Key != "data"
	return singular && !w.Kind.Has(lex.Inflected|lex.Light|lex.Trouble) && !t.awaitsVerb && !t.ordered && !t.asked &&
		w.Kind.Has(lex.Noun|lex.Task)
}
