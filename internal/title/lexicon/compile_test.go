package lexicon

import (
	"cmp"
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"strings"

	"earmark/internal/title/packed"
)

// A listing is a list on its way to be a table.
type listing map[string]Entry

// sections yields each line of words in a list, with the heading that it stands under.
func sections(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		heading := ""
		for line := range strings.Lines(text) {
			switch line = strings.TrimSpace(line); {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				heading = line[1 : len(line)-1]
			case !yield(heading, line):
				return
			}
		}
	}
}

// listWords reads a list in the format that words/README.md gives.
func listWords(text string, unaccented bool) listing {
	l := listing{}
	for heading, line := range sections(text) {
		if section := " " + heading; section == endingsEntry || section == addedEntry {
			l.merge(section, l[section].Spelling+" "+line, Known)
			continue
		}
		for word := range strings.SplitSeq(line, " ") {
			l.add(word, parseKinds(heading)|Known, unaccented)
		}
	}
	return l
}

func (l listing) add(word string, kind Kind, unaccented bool) {
	word, spelling, respelled := strings.Cut(word, "=")
	if respelled {
		spelling = strings.ReplaceAll(spelling, "_", " ")
	} else if kind.Has(Name) {
		word, spelling = strings.ToLower(word), word
	}
	if strings.HasSuffix(word, "*") {
		l.merge(stemsEntry, "", Known)
	}
	if strings.HasPrefix(word, "*") {
		l.merge(suffixesEntry, "", Known)
	}
	l.merge(word, spelling, kind)
	// People leave accents out, but "que" must not turn into "qué".
	if bare := Unaccented(word); unaccented && !l[bare].Kind.Has(Known) {
		l.merge(bare, spelling, kind)
	}
}

func (l listing) merge(word, spelling string, kind Kind) {
	if end := strings.LastIndexByte(word, '_'); end > 0 {
		l.merge(word[:end], "", opensPhrase)
	}
	l[word] = Entry{Spelling: cmp.Or(spelling, l[word].Spelling), Kind: l[word].Kind | kind}
}

// listMarkers gives each word one bit for each language that it counts for, in the place of its kinds.
func listMarkers(text string) listing {
	l := listing{}
	var tags []string
	for tag, line := range sections(text) {
		if !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		for word := range strings.SplitSeq(line, " ") {
			l.merge(word, "", 1<<(len(tags)-1))
		}
	}
	l.merge(tagsEntry, strings.Join(tags, " "), 0)
	return l
}

// table writes what openTable reads.
func (l listing) table() []byte {
	words := slices.SortedFunc(maps.Keys(l), func(a, b string) int { return cmp.Compare(packed.Hash(a), packed.Hash(b)) })
	index, records, spellings := binary.LittleEndian.AppendUint32(nil, uint32(len(words))), []byte{}, []byte("\n")
	for _, word := range words {
		record := uint64(l[word].Kind)
		if spelling := l[word].Spelling; spelling != "" {
			record |= uint64(len(spellings)) << kindBits
			spellings = append(spellings, spelling+"\n"...)
		}
		index, records = binary.LittleEndian.AppendUint32(index, packed.Hash(word)), binary.LittleEndian.AppendUint64(records, record)
	}
	return slices.Concat(index, records, spellings)
}
