package lexicon

import _ "embed"

// The lists are strings, and no embed.FS, so that reading one copies nothing.
var (
	//go:embed words/en.txt
	englishList string
	//go:embed words/zh.txt
	chineseList string
	//go:embed words/ja.txt
	japaneseList string
	//go:embed words/ko.txt
	koreanList string
	//go:embed words/es.txt
	spanishList string
	//go:embed words/pt.txt
	portugueseList string
	//go:embed words/fr.txt
	frenchList string
	//go:embed words/de.txt
	germanList string
	//go:embed words/ru.txt
	russianList string
	//go:embed words/other.txt
	otherList string
	//go:embed words/names.txt
	nameList string
	//go:embed words/markers.txt
	markerList string
)
