package jsonl

import (
	"bytes"
	"strings"
)

// scanner is one forward search.
type scanner struct {
	*File
	buf   *[]byte
	to    int64
	words []word
	yield func(Record) bool
}

// window returns up to size bytes from offset. They last until the next call.
func (s *scanner) window(offset int64, size int) []byte {
	size = int(max(0, min(int64(size), s.size-offset)))
	if cap(*s.buf) < size {
		*s.buf = make([]byte, size)
	}
	return s.read((*s.buf)[:size], offset)
}

// lineStart returns the offset of the first line that starts at or after from.
func (s *scanner) lineStart(from int64) int64 {
	if from <= s.start {
		return s.start
	}
	for at, size := from-1, 512; at < s.to && s.err == nil; size = min(4*size, stride) {
		data := s.window(at, size)
		if i := bytes.IndexByte(data, '\n'); i >= 0 {
			return at + int64(i) + 1
		}
		at += int64(len(data))
	}
	return s.to
}

// run searches from the start of a line. Reads start small and grow.
func (s *scanner) run(at int64) {
	for size := int(min(firstRead, s.to-at+512)); at < s.to && s.err == nil; {
		data := s.window(at, size)
		whole := len(data)
		if at+int64(whole) < s.size {
			whole = afterLastLine(data)
		}
		switch {
		case whole > 0:
			if !s.search(data[:whole], at) {
				return
			}
			at += int64(whole)
			size = int(min(int64(2*size), stride, s.to-at+firstRead/4))
		case size < maxWhole:
			size = min(4*size, maxWhole)
		default:
			line, end := s.abridge(at)
			if s.holdsWord(line) && !s.emit(line, at, end) {
				return
			}
			at, size = end, firstRead
		}
	}
}

// search emits the wanted lines of data, which starts at offset base.
func (s *scanner) search(data []byte, base int64) bool {
	for i := range s.words {
		s.words[i].next = -1
	}
	for at := 0; at < len(data); {
		hit := s.nextHit(data, at)
		if hit == len(data) {
			break
		}
		start := at + afterLastLine(data[at:hit])
		if base+int64(start) >= s.to {
			return false
		}
		at = len(data)
		if i := bytes.IndexByte(data[hit:], '\n'); i >= 0 {
			at = hit + i + 1
		}
		if !s.emit(data[start:at], base+int64(start), base+int64(at)) {
			return false
		}
	}
	return true
}

// afterLastLine returns the position after data's last newline, or 0. Searching
// forwards is many times faster than bytes.LastIndexByte, which takes a byte at a time.
func afterLastLine(data []byte) int {
	for at := 0; ; {
		i := bytes.IndexByte(data[at:], '\n')
		if i < 0 {
			return at
		}
		at += i + 1
	}
}

// nextHit returns where a word next occurs in data, or len(data).
func (s *scanner) nextHit(data []byte, at int) int {
	hit := len(data)
	for i := range s.words {
		w := &s.words[i]
		if w.next < at {
			w.next = at + w.index(data[at:])
		}
		hit = min(hit, w.next)
	}
	return hit
}

func (s *scanner) holdsWord(line []byte) bool {
	for _, w := range s.words {
		if w.index(line) < len(line) {
			return true
		}
	}
	return false
}

func (s *scanner) emit(line []byte, start, end int64) bool {
	r := Parse(line)
	r.Start, r.End = start, end
	return !r.Exists() || s.yield(r)
}

// word is a search term. bytes.Index is fast only while the first byte that it
// looks for is rare, so the search starts at the word's rarest byte.
type word struct {
	before, rest []byte
	// next is where the word next occurs in the current window.
	next int
}

func newWords(texts []string) []word {
	const commonestFirst = "\" etaoinsrlcd:,\\upmhf-.g0123456789bvyw/_xk"
	if len(texts) == 0 {
		texts = []string{"{"}
	}
	words := make([]word, len(texts))
	for i, text := range texts {
		pivot, rarity := 0, uint(0)
		for j := range len(text) - 1 {
			if r := uint(strings.IndexByte(commonestFirst, text[j])); r > rarity {
				pivot, rarity = j, r
			}
		}
		words[i] = word{before: []byte(text[:pivot]), rest: []byte(text[pivot:])}
	}
	return words
}

// index returns a position inside the word's first occurrence, or len(data).
func (w word) index(data []byte) int {
	for at := 0; ; at++ {
		i := bytes.Index(data[at:], w.rest)
		if i < 0 {
			return len(data)
		}
		if at += i; bytes.HasSuffix(data[:at], w.before) {
			return at
		}
	}
}
