package source

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	lex "earmark/internal/title/lexicon"
	"earmark/internal/title/prose"
)

// Choice is a word as a name may write it.
type Choice struct {
	Text  string
	Width int
	// Token indexes the source's tokens, and goes on from them into its added words.
	Token int
	Form  Form
	// Kind is what the word, or the piece of it, can be.
	Kind lex.Kind
	// Binds marks a word that needs another on either side.
	Binds bool
	// piece counts from 1 among the pieces of a token, and glue is what stood before this one.
	piece, pieces int
	glue          string
	stem          string
	// exact marks a word whose letter case is not ours to change.
	exact bool
}

// Form is a way to write a token.
type Form uint8

// The forms. The last three leave a part of the word out.
const (
	Whole    Form = iota
	Typed         // "get rid of", where the whole word is "remove"
	Base          // "rename" of "renames"
	Singular      // "cookie" of "cookies"
	Short         // "auth" of "authentication"
	Curt          // "DB" of "database"
	Added         // not in the prompt
	Bare          // "cart" of "cart.ts"
	Tail          // "IOException" of "java.io.IOException"
	Piece         // "Lease" of "TestLeaseRenewal"
)

// The groups of a choice's features, which follow a token's in the table.
const (
	byForm      = TokenFeatures
	byPiece     = byForm + 10
	byPieceKind = byPiece + 3
	byWidth     = byPieceKind + 44
	// AllFeatures is the size of the table.
	AllFeatures = byWidth + 8
)

// Features appends what tells the choice from the token's others.
func (c *Choice) Features(f []Feature) []Feature {
	f = append(f, byForm+Feature(c.Form), byWidth+scale(c.Width/2))
	switch {
	case c.Form != Piece:
		return f
	case c.piece == 1:
		f = append(f, byPiece)
	case c.piece < c.pieces:
		f = append(f, byPiece+1)
	default:
		f = append(f, byPiece+2)
	}
	return bitFeatures(f, byPieceKind, c.Kind)
}

// Key is the word whose vector the choice has beside its token's, or "".
func (c *Choice) Key() string {
	if c.Form < Added {
		return ""
	}
	return lex.Simplified(strings.ToLower(c.Text))
}

// Len counts the tokens and the added words.
func (s *Source) Len() int { return len(s.Tokens) + len(s.Added) }

// Choices appends the ways to write token i, the whole word first. A hidden value has none.
func (s *Source) Choices(all []Choice, i int) []Choice {
	if i >= len(s.Tokens) {
		text := s.Added[i-len(s.Tokens)]
		return append(all, Choice{
			Text: text, Width: displaywidth.String(text), Token: i, Form: Added, stem: lex.Stem(strings.ToLower(text)),
			Binds: s.Language.Listed(text).Kind.Has(lex.Function) || !strings.ContainsFunc(text, unicode.IsLetter),
		})
	}
	t, first := &s.Tokens[i], len(all)
	whole := Choice{Token: i, Kind: t.Kind, stem: t.stem, exact: t.Identifier, Binds: !t.Is(lex.Content | lex.Question | lex.Negation)}
	offer := func(form Form, text string) {
		if text != "" && !slices.ContainsFunc(all[first:], func(c Choice) bool { return strings.EqualFold(c.Text, text) }) {
			whole.Form, whole.Text, whole.Width = form, text, displaywidth.String(text)
			all = append(all, whole)
		}
	}
	if t.Text == "" {
		return all
	}
	offer(Whole, t.Text)
	if !t.Identifier {
		// An order keeps the form that opens a name: "agregar", not "agregues".
		// Nor does a name hold 了, which would make it a sentence.
		if (!t.Order || s.Language.Tag == "en") && (!s.Language.Unspaced || !strings.ContainsAny(t.Key, " 了")) {
			offer(Typed, t.Key)
		}
		if !t.Kind.Has(lex.Name) && !t.Mistyped {
			offer(Base, t.Spelling)
		}
		if one := singular(t.Text); t.Kind.Has(lex.FormS) && s.Language.Lookup(strings.ToLower(one)).Kind.Has(lex.Known) {
			offer(Singular, one)
		}
	}
	if len(t.Key) >= len("service") {
		key := strings.ReplaceAll(t.Key, " ", "_")
		offer(Short, s.Language.Listed("<"+key+">").Spelling)
		offer(Curt, s.Language.Listed("<<"+key+">>").Spelling)
	}
	name := t.Text
	if extension := prose.Extension(name); extension != "" && !t.Kind.Has(lex.Name) {
		name = name[:len(name)-len(extension)-1]
		offer(Bare, name)
	}
	if at := strings.LastIndexAny(name, "./:"); at > 0 && t.Identifier && !t.Kind.Has(lex.Name) {
		offer(Tail, name[at+1:])
	}
	if t.Is(lex.Number) || prose.IsTicket(name) || t.Kind.Has(lex.Name) && !strings.ContainsAny(name, " -") || strings.HasPrefix(t.Key, "no ") {
		return all
	}
	return s.pieces(all, whole, name)
}

// pieces appends the words that make up an identifier or a compound.
func (s *Source) pieces(all []Choice, whole Choice, name string) []Choice {
	const most = 8
	pieces := split(name)
	if len(pieces) < 2 {
		return all
	}
	for n, text := range pieces {
		glue, rest, _ := strings.Cut(name, text)
		if name = rest; len(pieces)-n > most {
			continue
		}
		language := s.Language
		if first, _ := utf8.DecodeRuneInString(text); first < utf8.RuneSelf && (whole.exact || language.Asian) {
			language = lex.For("en")
		}
		key := strings.ToLower(text)
		kind := language.Lookup(key).Kind
		if s.Tokens[whole.Token].Cited && (glue == "-" || glue == "_") {
			glue = " " // a file's name is words that could not have spaces
		}
		all = append(all, Choice{
			Text: text, Width: displaywidth.String(text), Token: whole.Token, Form: Piece, Kind: kind, Binds: kind.Has(lex.Function &^ lex.Negation),
			piece: n + 1, pieces: len(pieces), glue: glue, stem: lex.Stem(key), exact: whole.exact && !kind.Has(lex.Known),
		})
	}
	return all
}

// split gives the parts of an identifier, or the halves of a long Chinese or Japanese word.
func split(word string) []string {
	first, size := utf8.DecodeRuneInString(word)
	if letters := utf8.RuneCountInString(word); unicode.Is(unicode.Han, first) && letters > 2 && len(word) == letters*size {
		return []string{word[:2*size], word[2*size:]}
	}
	return lex.Parts(word)
}

func singular(word string) string {
	if stem, found := strings.CutSuffix(word, "ies"); found && lex.IsEnglish(strings.ToLower(stem)+"y") {
		return stem + "y"
	}
	return strings.TrimSuffix(word, "s")
}
