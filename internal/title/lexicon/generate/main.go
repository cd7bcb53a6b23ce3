// Command generate cuts the embedded dictionaries from their public sources.
//
//	go run ./generate WORDNET_DIR JIEBA_DICT UNIHAN_VARIANTS
//
// It writes into ./dictionaries, whose README names the sources and the format.
package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// How often a Chinese word must have been seen. Idioms and long names of people and places seldom name a task.
const (
	leastChineseCount = 28
	leastNameCount    = 500
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: generate WORDNET_DIR JIEBA_DICT UNIHAN_VARIANTS")
	}
	err := errors.Join(
		write("english.txt", english(os.Args[1])),
		write("chinese.txt", chinese(os.Args[2])),
		write("simplified.txt", simplified(os.Args[3])),
	)
	if err != nil {
		log.Fatal(err)
	}
}

func write(name string, entries map[string]string) error {
	var b strings.Builder
	for _, word := range slices.Sorted(maps.Keys(entries)) {
		fmt.Fprintf(&b, "%s %s\n", word, entries[word])
	}
	return os.WriteFile(filepath.Join("dictionaries", name), []byte(b.String()), 0o600)
}

// rows gives the fields of each line that has at least two.
func rows(path string) [][]string {
	data, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		log.Fatal(err)
	}
	var all [][]string
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) >= 2 {
			all = append(all, fields)
		}
	}
	return all
}

// frequency writes a count as one letter, on a scale of natural logarithms in half steps.
func frequency(count int) string {
	return string(rune('A' + int(2*math.Log(float64(count+1)))))
}

func english(dir string) map[string]string {
	counts := map[string]int{} // by word and part of speech
	for _, row := range rows(filepath.Join(dir, "cntlist.rev")) {
		word, sense, _ := strings.Cut(row[0], "%")
		n, _ := strconv.Atoi(row[2])
		counts[word+" "+string("nvara"[sense[0]-'1'])] += n
	}
	parts := map[string][]string{}
	for _, file := range []string{"noun", "verb", "adj", "adv"} {
		for _, row := range rows(filepath.Join(dir, "index."+file)) {
			if len(row[0]) > 1 && strings.Trim(row[0], "abcdefghijklmnopqrstuvwxyz") == "" {
				parts[row[0]] = append(parts[row[0]], row[1])
			}
		}
	}
	// WordNet's own numbers for nouns of the body, feelings, motives, people, amounts and time,
	// and for verbs of thinking, feeling and perceiving.
	mundane := map[string]map[string]bool{
		"n": firstSensesIn(dir, "noun", "08", "12", "16", "18", "23", "28"),
		"v": firstSensesIn(dir, "verb", "31", "37", "39"),
	}
	entries := map[string]string{}
	for word, list := range parts {
		total := 0
		for _, part := range list {
			total += counts[word+" "+part]
		}
		// An unknown word is read as a rare noun, so rare nouns need no entry; nor do rare adjectives.
		if total == 0 && !slices.Contains(list, "v") && !slices.Contains(list, "r") {
			continue
		}
		slices.SortStableFunc(list, func(a, b string) int { return counts[word+" "+b] - counts[word+" "+a] })
		if entries[word] = frequency(total) + strings.Join(list, ""); mundane[list[0]][word] {
			entries[word] += "m"
		}
	}
	for _, row := range rows(filepath.Join(dir, "verb.exc")) {
		form := row[0]
		base, known := entries[row[1]]
		if !known || strings.HasSuffix(form, "ing") || strings.HasSuffix(form, "s") {
			continue
		}
		// A past form such as "heard" may be listed as an adjective too.
		if own, taken := entries[form]; !taken || own[1] == 'a' && !strings.Contains(own, "v") {
			entries[form] = base[:1] + "p"
		}
	}
	return entries
}

// firstSensesIn gives the words whose commonest sense lies in one of the numbered lexicographer files.
func firstSensesIn(dir, part string, files ...string) map[string]bool {
	senses := map[string]bool{}
	for _, row := range rows(filepath.Join(dir, "data."+part)) {
		senses[row[0]] = slices.Contains(files, row[1])
	}
	words := map[string]bool{}
	for _, row := range rows(filepath.Join(dir, "index."+part)) {
		if n, err := strconv.Atoi(row[min(2, len(row)-1)]); err == nil && n > 0 && n < len(row) {
			words[row[0]] = senses[row[len(row)-n]]
		}
	}
	return words
}

func chinese(path string) map[string]string {
	entries := map[string]string{}
	for _, row := range rows(path) {
		count, _ := strconv.Atoi(row[1])
		foreign := strings.ContainsFunc(row[0], func(r rune) bool { return !unicode.Is(unicode.Han, r) })
		least, letters := leastChineseCount, utf8.RuneCountInString(row[0])
		if letters > 2 && slices.Contains([]string{"i", "nr", "nrt", "nrfg", "ns"}, row[2]) {
			least = leastNameCount
		}
		if count >= least && letters <= 4 && !foreign {
			entries[row[0]] = frequency(count) + chinesePart(row[2])
		}
	}
	return entries
}

// chinesePart reduces jieba's tags to noun, verb, adjective, "q" for amounts, times and places,
// and "r" for all that a name can do without.
func chinesePart(tag string) string {
	switch {
	case tag == "vn":
		return "nv"
	case tag[0] == 'v':
		return "vn"
	case strings.ContainsAny(tag[:1], "mqtf"):
		return "q"
	case tag[0] == 'a' || tag == "b":
		return "a"
	case strings.ContainsAny(tag[:1], "cdeoruyz") && tag != "eng" && tag != "zg":
		return "r"
	}
	return "n"
}

func simplified(path string) map[string]string {
	char := func(code string) string {
		n, _ := strconv.ParseInt(strings.TrimPrefix(code, "U+"), 16, 32)
		return string(rune(n))
	}
	entries := map[string]string{}
	for _, row := range rows(path) {
		if row[1] != "kSimplifiedVariant" {
			continue
		}
		// Pairs of one length in bytes let folded text keep the offsets of the original.
		if from, to := char(row[0]), char(row[len(row)-1]); from != to && len(from) == 3 && len(to) == 3 {
			entries[from] = to
		}
	}
	return entries
}
