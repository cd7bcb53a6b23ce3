package phrase

import (
	"cmp"
	"slices"
	"strings"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// A topic is a noun phrase of the prompt that could head a name which says too little: "Coupons: total goes negative".
type topic struct {
	words []prose.Word
	value float32
}

// topics ranks the noun phrases that could say what clause i is about.
func (f *finder) topics(i int) []topic {
	var all []topic
	for n := range f.Clauses {
		c := &f.Clauses[n]
		if c.Cues.Has(lex.Aside|lex.Setting) || f.Clauses[i].Title && !c.Title {
			continue
		}
		for start, end := range nounPhrases(c.Words) {
			if words := core(c.Words[start:end]); len(words) > 0 {
				all = append(all, topic{words, f.interest(words) + f.standing(n, i, start)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b topic) int { return cmp.Compare(b.value, a.value) })
	return all
}

// standing is what a noun phrase gains by its place, at word start of clause n. What comes before
// the task sets its topic, most of all as a subject; what comes after is a detail.
func (f *finder) standing(n, i, start int) float32 {
	c, apart := &f.Clauses[n], f.Clauses[i].Sentence-f.Clauses[n].Sentence
	near := -0.2 * float32(min(max(apart, -apart), 5))
	before := slices.DeleteFunc(slices.Clone(c.Words[:start]), func(w prose.Word) bool { return !w.Is(lex.Content | lex.Link) })
	switch last := len(before) - 1; {
	case n > i, slices.ContainsFunc(c.Words, func(w prose.Word) bool { return w.Hidden }):
		return near - 1.2
	case c.Words[start].Cited && n == 0 && last < 1:
		return near + 0.7
	case n == i && last >= 0 && before[last].Kind.Has(lex.Owner):
		return 0.2 // "tests for the importer"
	case n == i && last < 0:
		return 0.3 // its own subject
	case n == i:
		return -0.6
	case last < 0 && n == f.opening:
		return near + 0.7
	case last < 0:
		return near + 0.2
	case before[last].Is(lex.Link) && last > 0:
		return near - 0.7
	}
	return near
}

// core is the last two telling words of a noun phrase, or none if no word of it names a subject.
func core(words []prose.Word) []prose.Word {
	isSlight := func(w prose.Word) bool {
		return w.Is(lex.Adjective) || w.Kind.Has(lex.Plain) || strings.HasPrefix(w.Text, "-")
	}
	for len(words) > 1 && (isSlight(words[0]) || len(words) > 2 && !isSlight(words[len(words)-1])) {
		words = words[1:]
	}
	words = words[:min(len(words), 2)]
	if !slices.ContainsFunc(words, func(w prose.Word) bool { return isSubject(w) && !w.Kind.Has(lex.Common) && w.Commonness < 0.7 }) {
		return nil
	}
	return words
}

// interest is what a noun phrase tells. A word of the trade or one said twice tells more than a tool's name.
func (f *finder) interest(words []prose.Word) float32 {
	var top, sum float32
	for i := range words {
		w := &words[i]
		value := min(worth(w), 2.7) + 0.5*float32(min(max(f.mentions[Stem(w.Key)]-1, 0), 2))
		switch listed := w.Kind.Has(lex.Known) && w.Commonness == 0; {
		case w.Cited:
		case w.Identifier && w.Text == w.Key && lex.IsEnglish(w.Key):
			value-- // only a quoted word
		case w.Identifier:
			value -= 0.3
		case !listed && f.Language.Tag != "en":
			value -= 1.3 // with no dictionary, it may not even be a noun
		case !w.Kind.Has(lex.Known):
			value -= 0.6 // as likely a slip of the finger
		case !listed && w.Kind.Has(lex.Verb):
			value -= 1.2 // it may be a verb after all
		case !listed && len(words) == 1:
			value -= 0.5
		}
		top, sum = max(top, value), sum+value
	}
	return top + 0.2*(sum-top)
}

// headed puts a topic before the name, if that tells more than the words which must make room for it.
// kept is the name without one, and score its value.
func (p Phrase) headed(kept Phrase, score float32, width int) (Phrase, bool) {
	if len(kept.terms) == 0 || prose.IsTicket(kept.terms[0].Text) {
		return kept, false
	}
	tries := 2
	for _, t := range p.topics {
		if kept.mentions(t.words) {
			continue
		}
		if whole, ok := p.headedBy(t, kept, score, width); ok {
			return whole, true
		}
		if tries--; tries == 0 {
			break
		}
	}
	return kept, false
}

func (p Phrase) headedBy(t topic, kept Phrase, score float32, width int) (Phrase, bool) {
	// The more a name says already, the less it needs a topic.
	gain := t.value - 1.4 - 0.6*kept.specificity()
	for _, words := range [][]prose.Word{t.words, t.strongest()} {
		head := draft(words, p.language)
		if len(head.terms) == 0 || gain <= 0 {
			break
		}
		rest, left := kept, score
		if excess := head.before(kept).width() - width; excess > 0 {
			rest, left = p.worded(kept.width() - excess)
		}
		if whole := head.before(rest); left+gain > score && rest.saysAllOf(kept) && !rest.mentions(words) && whole.width() <= width {
			return whole, true
		}
		gain -= 0.3
	}
	return kept, false
}

// specificity counts the words that tell a task apart; a common noun is half of one.
func (p Phrase) specificity() (n float32) {
	for i := range p.terms {
		switch t := &p.terms[i]; {
		case !specific(&t.Word) || !t.Is(lex.Noun):
		case t.Kind.Has(lex.Common | lex.Routine):
			n += 0.5
		case t.Identifier && !t.Kind.Has(lex.Name|lex.Trouble), strings.Contains(t.Key, " "), p.language.Asian && t.width > 6:
			n += 1.7
		default:
			n++
		}
	}
	return n
}

// saysAllOf reports whether the phrase has every word of another that would be missed.
func (p Phrase) saysAllOf(other Phrase) bool {
	return len(p.terms) > 0 && !other.holds(0, len(other.terms), func(t *term) bool {
		return t.Is(lex.Content) && !t.Kind.Has(lex.Plain|lex.Light|lex.General) &&
			!p.holds(0, len(p.terms), func(own *term) bool { return own.Text == t.Text })
	})
}

// strongest is the one word that can stand for a topic of two, if there is one.
func (t topic) strongest() []prose.Word {
	switch last := len(t.words) - 1; {
	case last == 0 && t.words[0].Cited && prose.Extension(t.words[0].Text) != "" && strings.Index(t.words[0].Text, ".") > 3:
		file := t.words[0]
		file.Text = strings.TrimSuffix(file.Text, "."+prose.Extension(file.Text))
		return []prose.Word{file}
	case last == 0:
	case t.words[last].Kind.Has(lex.Plain|lex.Common) && (t.words[0].Identifier || t.words[0].Commonness == 0):
		return t.words[:1]
	case t.words[0].Kind.Has(lex.Common):
		return t.words[1:]
	}
	return nil
}

// before joins a topic to the name that it heads.
func (p Phrase) before(rest Phrase) Phrase {
	p.terms = slices.Clone(p.terms)
	for i := range p.terms {
		p.terms[i].chunk, p.terms[i].value = -2, p.terms[i].value*0.75
	}
	p.last().heads = !p.language.Unspaced
	first := len(p.terms)
	if p.terms = append(p.terms, rest.terms...); first < len(p.terms) {
		p.terms[first].free = true
	}
	return p
}

// mentions reports whether the phrase has a form of any telling one of the words.
func (p Phrase) mentions(words []prose.Word) bool {
	return slices.ContainsFunc(words, func(w prose.Word) bool {
		stem := Stem(w.Key)
		return !w.Kind.Has(lex.Plain) && p.holds(0, len(p.terms), func(t *term) bool {
			return t.Is(lex.Content) && (strings.Contains(t.Key, stem) || len(t.Key) > 3 && strings.Contains(w.Key, Stem(t.Key)))
		})
	})
}
