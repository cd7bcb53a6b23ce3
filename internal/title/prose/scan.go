package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title/lexicon"
)

// Word is a word of a prompt, or a few that act as one ("rate limit", "can you").
type Word struct {
	lexicon.Entry
	// Text is the word as a name shows it; Key is in lower case.
	Text, Key string
	// Part is the one part of speech that the word has here.
	Part lexicon.Kind
	// Order marks the verb of an order or a request.
	Order bool
	// Identifier marks a name from code or the world, whose letter case matters.
	Identifier bool
	// Cited marks words taken from a path or an address.
	Cited bool
	// Hidden marks the place of a secret or a private value.
	Hidden bool
	// Leaning words follow the one before with no space.
	Leaning bool
	// Pause is the punctuation after the word.
	Pause Pause

	opensClause bool
}

// Pause is a kind of punctuation; the stronger has the higher value.
type Pause uint8

// The pauses.
const (
	Comma Pause = iota + 1
	Colon
	Stop
	Query
)

// Is reports whether the word has one of the given parts of speech here.
func (w *Word) Is(parts lexicon.Kind) bool { return w.Part.Has(parts) }

// A scanner splits one line into words.
type scanner struct {
	language *lexicon.Language
	words    []Word
}

func (s scanner) scan(line string) []Word {
	s.words = make([]Word, 0, len(line)/5+2)
	leaning := false
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		before := len(s.words)
		switch {
		case unicode.IsSpace(r):
			// Between two Chinese words a space is a comma.
			if next, _ := utf8.DecodeRuneInString(line[size:]); s.language.Unspaced && leaning && lexicon.IsAsian(next) && hasAsian(s.words[before-1].Text) {
				s.pause(Comma)
			}
		case strings.ContainsRune("(（", r):
			size = max(size, s.aside(line))
		case strings.ContainsRune("`\"'“‘「『«《", r):
			size = max(size, s.quotation(line, r))
		case lexicon.IsAsian(r):
			size = len(line) - len(strings.TrimLeftFunc(line, lexicon.IsAsian))
			s.asian(line[:size], leaning)
		case startsWord(line):
			size = s.word(line)
		default:
			s.punctuation(r)
		}
		if leaning && len(s.words) > before {
			s.words[before].Leaning = true
		}
		line, leaning = line[size:], len(s.words) > before
	}
	s.settleCase()
	s.words = s.joinPhrases()
	return s.joinLists()
}

func (s *scanner) pause(p Pause) {
	if n := len(s.words); n > 0 {
		s.words[n-1].Pause = max(s.words[n-1].Pause, p)
	}
}

func (s *scanner) punctuation(r rune) {
	switch r {
	case '?', '？':
		s.pause(Query)
	case '.', '!', ';', '。', '！', '；', '…', '।':
		s.pause(Stop)
	case ':', '：', '】', ']':
		s.pause(Colon)
	case ',', '，', '-', '—', '–', '(', ')', '（', '）', '|', '،':
		s.pause(Comma)
	case '、':
		if s.language.VerbLast {
			s.pause(Comma)
		} else {
			s.words = append(s.words, Word{Text: "、", Key: "、", Entry: lexicon.Entry{Kind: lexicon.And}})
		}
	case '&', '+':
		s.words = append(s.words, Word{Text: string(r), Key: string(r), Entry: lexicon.Entry{Kind: lexicon.And}})
	case '→':
		s.words = append(s.words, Word{Text: "→", Key: "→", Entry: lexicon.Entry{Kind: lexicon.Link | lexicon.Bound}})
	default:
		if r > 0x2500 && unicode.IsSymbol(r) {
			s.pause(Comma) // an emoji
		}
	}
}

// aside skips a remark in brackets, unless it opens the line.
func (s *scanner) aside(line string) int {
	if len(s.words) == 0 {
		return 0
	}
	end := strings.IndexAny(line[:min(len(line), 240)], ")）")
	if end < 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(line[end:])
	return end + size
}

// quotation takes a few quoted words as one name. Longer ones are read like any other text.
func (s *scanner) quotation(line string, open rune) int {
	const pairs = "``\"\"''“”‘’「」『』«»《》"
	size := utf8.RuneLen(open)
	closing := pairs[strings.IndexRune(pairs, open)+size:][:size]
	inside, _, closed := strings.Cut(line[size:min(len(line), 120)], closing)
	fields := strings.Fields(inside)
	if !closed || len(fields) == 0 || len(fields) > 3 || len(inside) > 40 || strings.ContainsAny(inside, "\\@=,{"+hidden) || strings.Contains(inside, ": ") {
		return 0
	}
	for _, field := range fields {
		if _, cited := reference(field); cited || isOpaque(field) {
			return 0
		}
	}
	text := strings.TrimSuffix(strings.TrimRight(strings.Join(fields, " "), ".!?;"), "()")
	if strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsAny(text, "()[]\"'`") {
		key := strings.ToLower(text)
		kind := lexicon.Noun | s.language.Listed(key).Kind&lexicon.Vague
		s.words = append(s.words, Word{Text: text, Key: key, Identifier: true, Entry: lexicon.Entry{Kind: kind}})
		return len(inside) + 2*size
	}
	return 0
}

func (s *scanner) asian(run string, leaning bool) {
	for i, p := range s.language.Segment(run, leaning) {
		w := Word{Text: p.Text, Key: p.Text, Entry: p.Entry, Leaning: i > 0}
		if p.Spelling != "" {
			w.Text = p.Spelling
		}
		s.words = append(s.words, w)
	}
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' || r == '_'
	}
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && r < 0x20d0 || r == '\ufffc') && !lexicon.IsAsian(r)
}

// startsWord lets flags, paths, mentions and dot files open with their sign.
func startsWord(text string) bool {
	rest := strings.TrimLeft(text, "-/\\.~@#$")
	r, _ := utf8.DecodeRuneInString(rest)
	signs := text[:len(text)-len(rest)]
	return isWordRune(r) && !unicode.IsMark(r) && !strings.HasSuffix(signs, "..") && len(signs) < 7 && signs != "##" || lexicon.IsAsian(r) && strings.ContainsAny(signs, "/@")
}

// wordEnd finds the end of the word that text starts with.
func wordEnd(text string) int {
	end := 0
	for at, r := range text {
		isPath := strings.ContainsAny(text[:min(at, 12)], "/\\") || text[0] == '@'
		switch {
		case isWordRune(r), r == '+' || r == '#' && at > 0 || r == '%':
			end = at + utf8.RuneLen(r)
		case lexicon.IsAsian(r) && at > 0 && strings.ContainsAny(text[at-1:at], "/\\@"):
			// A file or folder with a Chinese name.
			field := text[at:]
			if stop := strings.IndexAny(field, " \t，。、"); stop >= 0 {
				field = field[:stop]
			}
			if last := strings.LastIndexAny(field, "./\\"); last >= 0 {
				return at + last + wordEnd(field[last:])
			}
			return max(end, 1)
		case strings.ContainsRune("-./\\:@'’~#$=", r), isPath && strings.ContainsRune("?&{[]*", r):
		case isPath && r == '}':
			end = at + 1
		default:
			return max(end, 1)
		}
	}
	return max(end, 1)
}

// word takes one word from the start of text, and gives the bytes used.
func (s *scanner) word(text string) int {
	end := wordEnd(text)
	word := text[:end]
	if words, cited := reference(word); cited || strings.Contains(word, hidden) || isOpaque(word) {
		if s.cite(words); strings.Contains(word, hidden) {
			s.words[len(s.words)-1].Hidden = true
		}
		return end
	}
	// Text that lacks the space after a stop or a colon, or sets a value.
	if at := strings.IndexAny(word, ":="); at > 0 && word[0] != '/' && !strings.Contains(word, "::") && !unicode.IsDigit(rune(word[0])) {
		if word[at] == '=' {
			s.add(word[:at])
			return end
		}
		word, end = word[:at], at
	}
	if at := strings.IndexAny(word, "'’"); at > 0 && s.language.Tag == "fr" && s.language.Listed(strings.ToLower(word[:at])+"'").Kind != 0 {
		s.add(word[:at] + "'")
		_, size := utf8.DecodeRuneInString(word[at:])
		return at + size
	}
	if at := strings.Index(word, ".."); at > 0 {
		word, end = word[:at], at
	}
	// "1)" and "2." number the items of a list.
	if len(word) == 1 && word[0] >= '1' && word[0] <= '9' && (strings.HasPrefix(text[end:], ")") || strings.HasPrefix(text[end:], "、") ||
		strings.HasPrefix(text[end:], ". ") && (len(s.words) == 0 || s.words[len(s.words)-1].Pause > 0)) {
		s.pause(Stop)
		_, size := utf8.DecodeRuneInString(text[end:])
		return end + size
	}
	if strings.Trim(word, "_") == "" {
		return end
	}
	s.add(word)
	if strings.HasPrefix(text[end:], "()") {
		s.words[len(s.words)-1].Entry, s.words[len(s.words)-1].Identifier = lexicon.Entry{Kind: lexicon.Noun}, true
		return end + 2
	}
	return end
}

// cite adds the words that stand for a path or an address, or a blank where there are none.
func (s *scanner) cite(words []string) {
	if n := len(s.words); n > 0 && s.words[n-1].Cited {
		s.pause(Comma)
	}
	if words = slices.DeleteFunc(words, func(word string) bool { return word == "" || isOpaque(word) }); len(words) == 0 {
		s.words = append(s.words, Word{Key: hidden, Entry: lexicon.Entry{Kind: lexicon.Noun | lexicon.Vague}})
	}
	for _, word := range words {
		from := len(s.words)
		if hasAsian(word) && Extension(word) == "" {
			s.asian(word, false)
		} else {
			s.add(word)
		}
		for i := range s.words[from:] {
			w := &s.words[from+i]
			if w.Cited = true; !w.Kind.Has(lexicon.Function) || len(words) == 1 {
				w.Kind = w.Kind&(lexicon.Plain|lexicon.Common|lexicon.Number|lexicon.Name|lexicon.Known) | lexicon.Noun
			}
		}
	}
}

func (s *scanner) add(text string) {
	w := Word{Text: text, Key: strings.ToLower(strings.ReplaceAll(text, "’", "'"))}
	first, size := utf8.DecodeRuneInString(text)
	language := s.language
	if language.Asian {
		language = lexicon.For("en")
	}
	w.Entry = language.Lookup(w.Key)
	if owner, found := strings.CutSuffix(w.Key, "'s"); found && !w.Kind.Has(lexicon.Known) {
		w.Entry = language.Lookup(owner)
		w.Kind = w.Kind&(lexicon.Plain|lexicon.Vague|lexicon.Known) | lexicon.Noun
	}
	switch {
	case w.Kind.Has(lexicon.Name):
		if w.Identifier = true; text == w.Key && w.Spelling != "" {
			w.Text = w.Spelling
		}
	case unicode.IsDigit(first) || first == '#' || first == '$':
		w.Kind = w.Kind&lexicon.Trouble | lexicon.Number
	case w.Kind.Has(lexicon.Known) && (text[size:] == w.Key[min(size, len(w.Key)):] || w.Kind.Has(lexicon.Function)):
	case isEither(w.Key, language):
	case !unicode.IsLetter(first), strings.ContainsAny(text, "_./:#+0123456789"), strings.ContainsFunc(text[size:], unicode.IsUpper):
		w.Identifier = true
		if strings.HasSuffix(text, "Error") || strings.HasSuffix(text, "Exception") {
			w.Kind |= lexicon.Trouble
		}
	}
	if s.language.Asian && !w.Kind.Has(lexicon.Filler|lexicon.Number) {
		w.Kind = w.Kind&(lexicon.Trouble|lexicon.Name|lexicon.Routine|lexicon.Known) | lexicon.Noun
		w.Identifier = w.Identifier || !w.Kind.Has(lexicon.Trouble)
	}
	s.words = append(s.words, w)
}

// isEither knows "undo/redo", which is two plain words and no path.
func isEither(word string, language *lexicon.Language) bool {
	a, b, found := strings.Cut(word, "/")
	return found && language.Lookup(a).Kind.Has(lexicon.Verb) && language.Lookup(b).Kind.Has(lexicon.Verb)
}

// settleCase tells capitals that belong to a name from those of a sentence's start, a heading or a shout.
func (s *scanner) settleCase() {
	capitals, shouted, plain := 0, 0, 0
	for i := range s.words {
		switch w := &s.words[i]; {
		case w.Kind&(lexicon.Known|lexicon.Name) != lexicon.Known:
		case w.Text != w.Key:
			if capitals++; len(w.Text) > 1 && w.Text == strings.ToUpper(w.Text) {
				shouted++
			}
		case w.Kind.Has(lexicon.Content):
			plain++
		}
	}
	hasCapitals := len(s.words) > 1 && slices.ContainsFunc(s.words[1:], func(w Word) bool { return w.Text != w.Key })
	titleCase := capitals > 2 && capitals > 2*plain
	for i := range s.words {
		w := &s.words[i]
		opens := i == 0 || s.words[i-1].Pause >= Colon
		switch {
		case s.language.Tag == "de" && w.Text == w.Key && w.Kind == lexicon.Noun && !w.Identifier && hasCapitals:
			w.Kind, w.Commonness = lexicon.Adjective, 0.8 // German nouns have capitals
		case w.Text == w.Key || s.language.Asian || w.Kind.Has(lexicon.Name) || w.Cited:
		case w.Kind.Has(lexicon.Known) && (shouted >= 2 && 2*shouted >= capitals || w.Kind.Has(lexicon.Function)):
			w.Text, w.Identifier = w.Key, false
		case w.Identifier:
			if opens && w.Kind.Has(lexicon.Task) && !titleCase && len(w.Text) > 4 {
				w.Text, w.Identifier = w.Key, false // "REview"
			} else if w.Kind.Has(lexicon.Known) && !opens {
				w.Kind = w.Kind&lexicon.Trouble | lexicon.Noun
			}
		case s.language.Tag == "de":
			if !opens {
				w.Kind = w.Kind&^(lexicon.Verb|lexicon.MostlyVerb|lexicon.Task|lexicon.Light) | lexicon.Noun
			}
		case titleCase:
		case w.Kind.Has(lexicon.Known) && opens:
			w.Text = w.Key
		case !opens:
			w.Kind, w.Commonness = w.Kind&(lexicon.Trouble|lexicon.Vague)|lexicon.Noun, 0
		}
	}
}

// joinPhrases makes one word of each listed phrase.
func (s *scanner) joinPhrases() []Word {
	// "I'd really like" is "I'd like".
	for i := len(s.words) - 2; i > 0; i-- {
		if w := &s.words[i]; s.words[i-1].Kind.Has(lexicon.Person) && w.Kind.Has(lexicon.Filler) && w.Kind.Has(lexicon.Light) && w.Pause == 0 {
			s.words = slices.Delete(s.words, i, i+1)
		}
	}
	joined := s.words[:0]
	for i := 0; i < len(s.words); i++ {
		w, rest := s.words[i], s.words[i:]
		if len(rest) > 2 && w.Kind.Has(lexicon.Verb) && rest[1].Kind.Has(lexicon.Pronoun) && rest[1].Pause == 0 && s.language.Listed(w.Key+"_"+rest[2].Key).Kind.Has(lexicon.Task) {
			// "Speed it up" is "speed up it".
			rest[1], rest[2] = rest[2], rest[1]
			rest[1].Pause, rest[2].Pause = 0, rest[1].Pause
		}
		e, length := s.language.Phrase(func(n int) string {
			if n >= len(rest) || n > 0 && rest[n-1].Pause > 0 {
				return ""
			}
			return rest[n].Key
		})
		if length == 0 && len(rest) > 1 && w.Kind.Has(lexicon.Inflected) && rest[1].Kind.Has(lexicon.Bound) && w.Pause == 0 {
			// "Cuts off" is a form of "cut off".
			if base := s.language.Listed(w.Spelling + "_" + rest[1].Key); base.Kind.Has(lexicon.Verb) {
				e, length = lexicon.Entry{Kind: base.Kind&^lexicon.Nominal | lexicon.MostlyVerb | w.Kind&lexicon.Inflected}, 2
			}
		}
		if length > 0 {
			for _, next := range rest[1:length] {
				w.Text, w.Key, w.Pause = w.Text+Space(w.Text, next.Text, s.language)+next.Text, w.Key+" "+next.Key, next.Pause
			}
			w.Entry, w.Identifier, i = e, w.Identifier && e.Kind.Has(lexicon.Noun), i+length-1
			if e.Spelling != "" {
				w.Text = e.Spelling
			}
		}
		joined = append(joined, w)
	}
	return joined
}

// joinLists reads the commas of "the date, supplier and total" as "and", so that the clause goes on past them.
func (s *scanner) joinLists() []Word {
	isNoun := func(w Word) bool {
		return w.Kind.Has(lexicon.Noun) && !w.Kind.Has(lexicon.MostlyVerb|lexicon.Function) && !w.Cited
	}
	for i := len(s.words) - 1; i > 1 && !s.language.Asian; i-- {
		and := s.words[i]
		for at := i - 1; and.Kind.Has(lexicon.And) && at > 0 && at >= i-2 && isNoun(s.words[at]); at-- {
			if before := &s.words[at-1]; before.Pause == Comma && isNoun(*before) && s.words[at].Pause <= Comma {
				before.Pause, s.words[i-1].Pause = 0, 0
				s.words = slices.Insert(s.words, at, Word{Text: ",", Key: ",", Entry: and.Entry})
				break
			}
		}
	}
	return s.words
}

// Space is what the language writes between two words.
func Space(left, right string, language *lexicon.Language) string {
	before, _ := utf8.DecodeLastRuneInString(left)
	after, _ := utf8.DecodeRuneInString(right)
	a, b := lexicon.IsAsian(before), lexicon.IsAsian(after)
	switch {
	case before == '\'' && language.Tag == "fr", before == '、', after == '、', after == ',':
		return ""
	case language.Unspaced && (a && b || language.VerbLast && (a || b)):
		return ""
	}
	return " "
}
