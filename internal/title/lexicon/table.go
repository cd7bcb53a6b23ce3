package lexicon

import (
	_ "embed"
	"strings"

	"earmark/internal/title/packed"
)

//go:generate go test -run TablesAreCurrent -update

// The lists in words/ are compiled, since reading one would take longer than all the rest of naming.
var (
	//go:embed compiled/en.bin
	englishList string
	//go:embed compiled/zh.bin
	chineseList string
	//go:embed compiled/ja.bin
	japaneseList string
	//go:embed compiled/ko.bin
	koreanList string
	//go:embed compiled/es.bin
	spanishList string
	//go:embed compiled/pt.bin
	portugueseList string
	//go:embed compiled/fr.bin
	frenchList string
	//go:embed compiled/de.bin
	germanList string
	//go:embed compiled/ru.bin
	russianList string
	//go:embed compiled/other.bin
	otherList string
	//go:embed compiled/names.bin
	nameList string
	//go:embed compiled/markers.bin
	markerList string
)

// A table is a compiled list: an index, a record for each word, and the spellings, each on a line.
type table struct {
	index packed.Index
	// A record holds kinds, and above kindBits where the word's spelling starts.
	records   []uint64
	spellings string
}

const kindBits = 44

// These entries stand for no word. The first three keep a section of a list as their spelling.
const (
	endingsEntry  = " endings"
	addedEntry    = " added"
	tagsEntry     = " tags"
	stemsEntry    = " stems"
	suffixesEntry = " suffixes"
)

func openTable(data string) table {
	index, rest := packed.CutIndex(data)
	return table{index, packed.Numbers[uint64](rest)[:len(index)], rest[8*len(index):]}
}

func (t *table) find(word string) Entry {
	at, found := t.index.Find(word)
	if !found {
		return Entry{}
	}
	spelling, _, _ := strings.Cut(t.spellings[t.records[at]>>kindBits:], "\n")
	return Entry{Spelling: spelling, Kind: Kind(t.records[at] & (1<<kindBits - 1))}
}
