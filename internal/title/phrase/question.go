package phrase

import (
	"slices"
	"strings"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// reworded turns an English question, direct or not, into a heading.
func reworded(words []prose.Word, language *lex.Language) []prose.Word {
	if language.Tag != "en" {
		return words
	}
	words = withResult(withSlow(withGerunds(words)))
	order := slices.IndexFunc(words, func(w prose.Word) bool { return w.Order && !w.Kind.Has(lex.Light) })
	if order < 0 {
		return asStatement(words, language)
	}
	if order > 1 && words[order-1].Key == "to" && !slices.ContainsFunc(words[:order], isSubject) {
		words, order = words[order:], 0
	}
	if and := slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(lex.And | lex.Link) }); words[order].Text == "compare" && and > order+1 &&
		slices.Contains([]string{"and", "with", "to", "against"}, words[and].Key) {
		words = slices.Clone(words)
		words[and].Text = "vs"
		return words[order+1:]
	}
	asking := order + 1 + slices.IndexFunc(words[order+1:], func(w prose.Word) bool { return !w.Is(lex.Filler | lex.Person) })
	if w := &words[asking]; asking == order || !w.Is(lex.Link) || !w.Kind.Has(lex.Question) && !slices.Contains([]string{"if", "whether", "that"}, w.Key) {
		return words
	}
	rest := words[asking+1:]
	if slices.ContainsFunc(rest, func(w prose.Word) bool { return w.Kind.Has(lex.Trouble) }) {
		return rest // "find out why X fails" is "X fails"
	}
	// "Explain how X works" is "Explain X".
	for start, end := range nounPhrases(rest) {
		return slices.Concat(words[order:order+1], rest[start:end])
	}
	return slices.Concat(words[order:order+1], slices.DeleteFunc(slices.Clone(rest), func(w prose.Word) bool { return !w.Is(lex.Nominal) }))
}

// asStatement rewords a direct question: "Explain X" or "Why X fails".
func asStatement(words []prose.Word, language *lex.Language) []prose.Word {
	at := slices.IndexFunc(words, func(w prose.Word) bool { return w.Is(lex.Question | lex.Auxiliary | lex.Copula | lex.Content) })
	if at < 0 || at+2 >= len(words) && !words[at].Is(lex.Question) || words[at].Is(lex.Content) {
		return words
	}
	words = slices.Clone(words[at:])
	for i := 2; i < len(words); i++ {
		if words[i-2].Is(lex.Auxiliary) && words[i-1].Is(lex.Person) && words[i].Kind.Has(lex.General|lex.Light) && i > 2 {
			words = slices.Delete(words, i-2, i+1) // "should I add"
		}
	}
	asking, helper := "", 0
	if words[0].Is(lex.Question) {
		asking, helper = words[0].Key, 1
	}
	verb := slices.IndexFunc(words, func(w prose.Word) bool {
		return w.Is(lex.Verb|lex.Negation) || w.Is(lex.Adjective) && w.Kind.Has(lex.Trouble)
	})
	for i := helper + 2; i < len(words) && (verb < 0 || i < verb) && words[helper].Is(lex.Copula) && asking == "why"; i++ {
		if words[i].Is(lex.Adjective) && words[i-1].Is(lex.Noun|lex.Filler) {
			verb = i // "why is the page blue"
		}
	}
	inverted := helper < len(words) && words[helper].Is(lex.Auxiliary|lex.Copula)
	switch explain, _ := made("explain", lex.Verb, language); {
	case verb > 0 && inverted && (asking == "how" && words[verb].Key == "work" ||
		isWhat(asking) && (words[helper].Key == "does" || words[verb].Kind.Has(lex.Light)) && verb == len(words)-1):
		words[0] = explain
		return slices.Delete(words, verb, verb+1)
	case isWhat(asking) && verb < 0 && (inverted || asking != "what" && asking != "which"):
		words[0] = explain
		if words = slices.DeleteFunc(words, func(w prose.Word) bool { return w.Is(lex.Copula) }); len(words) > 1 && words[1].Is(lex.Link) {
			return slices.Delete(words, 1, 2)
		}
		return words
	case isWhat(asking):
		// "What licenses do our dependencies have" is "dependencies licenses".
		if do := slices.IndexFunc(words, func(w prose.Word) bool { return w.Key == "do" || w.Key == "does" }); do > 1 {
			for start, end := range nounPhrases(words[do:]) {
				return slices.Concat(words[do+start:do+end], words[1:do])
			}
		}
		return words[1:]
	case !inverted || verb <= helper || words[helper].Is(lex.Copula) && words[helper+1].Is(lex.Link|lex.Pronoun|lex.Person):
	case words[helper].Is(lex.Copula) && asking == "":
	case words[helper].Is(lex.Copula):
		copula := words[helper]
		copy(words[helper:], words[helper+1:verb])
		words[verb-1] = copula
	case words[helper].Key == "does" && words[verb].Is(lex.Verb) && !words[verb].Kind.Has(lex.Inflected):
		words[verb].Text = thirdPerson(words[verb].Text)
	}
	return words
}

func isWhat(asking string) bool { return strings.HasPrefix(asking, "what") || asking == "which" }

func thirdPerson(verb string) string {
	verb, particle, _ := strings.Cut(verb, " ")
	switch last := verb[max(len(verb)-2, 0):]; {
	case last == "sh" || last == "ch" || strings.ContainsAny(last[len(last)-1:], "sxzo"):
		verb += "es"
	case strings.HasSuffix(last, "y") && !strings.ContainsAny(last, "aeou"):
		verb = verb[:len(verb)-1] + "ies"
	default:
		verb += "s"
	}
	return strings.TrimSpace(verb + " " + particle)
}

// withGerunds rewords "when you rotate the phone" as "when rotating the phone".
func withGerunds(words []prose.Word) []prose.Word {
	for i := 3; i < len(words); i++ {
		verb := words[i]
		if words[i-2].Key != "when" && words[i-2].Key != "after" || !words[i-1].Is(lex.Person) || !verb.Is(lex.Verb) ||
			verb.Kind.Has(lex.Inflected|lex.Light) || strings.Contains(verb.Text, " ") {
			continue
		}
		// A verb of one short vowel doubles its last letter: run, tap, drag.
		if vowel := strings.IndexAny(verb.Text, "aeiou"); vowel == len(verb.Text)-2 && strings.ContainsAny(verb.Text[vowel+1:], "bgmnpt") {
			verb.Text += verb.Text[vowel+1:]
		}
		verb.Text, verb.Kind = strings.TrimSuffix(verb.Text, "e")+"ing", verb.Kind|lex.FormIng
		return slices.Concat(words[:i-1], []prose.Word{verb}, words[i+1:])
	}
	return words
}

// withSlow rewords "takes 9 seconds to load" as "slow to load".
func withSlow(words []prose.Word) []prose.Word {
	for i := 1; i+4 < len(words); i++ {
		if words[i].Key == "takes" && words[i+1].Is(lex.Number) && words[i+2].Kind.Has(lex.Plain) && words[i+3].Key == "to" {
			slow, _ := prose.Line("is slow")
			return slices.Concat(words[:i], slow, words[i+3:])
		}
	}
	return words
}

// withResult rewords "get the crate published" as "publish the crate", and "get the size down" as "reduce the size".
func withResult(words []prose.Word) []prose.Word {
	get := slices.IndexFunc(words, func(w prose.Word) bool { return w.Order && w.Key == "get" })
	for i := get + 1; get >= 0 && i < len(words) && words[i].Is(lex.Content|lex.Determiner); i++ {
		if !words[i-1].Is(lex.Noun) {
			continue
		}
		verb := words[i].Spelling
		if words[i].Key == "down" {
			verb = "reduce"
		} else if !words[i].Kind.Has(lex.FormEd) || !words[i].Kind.Has(lex.Task) {
			continue
		}
		if order, _ := prose.Line(verb); len(order) == 1 {
			return slices.Concat(order, words[get+1:i], words[i+1:])
		}
	}
	return words
}
