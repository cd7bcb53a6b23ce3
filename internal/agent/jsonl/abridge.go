package jsonl

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const (
	// keep is how much is kept of each end of a long string.
	keep = 32 << 10
	// maxAbridged bounds a line after its strings are shortened. A longer one is dropped.
	maxAbridged = 2 << 20
	gap         = `\n…\n`
)

// abridge reads the long line at offset, cutting the middle out of its long
// strings. It also returns the offset of the next line.
func (s *scanner) abridge(at int64) (line []byte, end int64) {
	var a abridger
	for done := false; !done && at < s.size && s.err == nil; {
		data := s.window(at, maxWhole)
		if i := bytes.IndexByte(data, '\n'); i >= 0 {
			data, done = data[:i+1], true
		}
		at += int64(len(data))
		a.write(data)
	}
	if len(a.out) > maxAbridged {
		return nil, at
	}
	return a.out, at
}

// Document reads one JSON value, on any number of lines, cutting the middle out
// of its long strings. What is not valid JSON gives an empty record.
func Document(r io.Reader) (Record, error) {
	var a abridger
	for buf := make([]byte, 2<<10); len(a.out) <= maxAbridged; {
		n, err := r.Read(buf)
		a.write(buf[:n])
		if errors.Is(err, io.EOF) {
			return Parse(bytes.TrimPrefix(a.out, []byte(bom))), nil
		} else if err != nil {
			return Record{}, err
		}
		if n == len(buf) && n < stride {
			buf = make([]byte, stride)
		}
	}
	return Record{}, nil
}

// Parse copies one JSON value. What is not valid JSON gives an empty record.
func Parse(data []byte) Record {
	if !gjson.ValidBytes(data) {
		return Record{}
	}
	return Record{Result: gjson.ParseBytes(data)}
}

// abridger copies JSON text, keeping only both ends of each long string.
type abridger struct {
	out      []byte
	inString bool
	// text is the open string so far; cut says that its middle is gone.
	text []byte
	cut  bool
	// escaped says that the open string ends in an unfinished escape.
	escaped bool
}

func (a *abridger) write(data []byte) {
	for len(data) > 0 && len(a.out) <= maxAbridged {
		part, rest, quoted := bytes.Cut(data, []byte{'"'})
		if !a.inString {
			a.out = append(a.out, data[:len(data)-len(rest)]...)
			data, a.inString = rest, quoted
			continue
		}
		slashes := len(part) - len(bytes.TrimRight(part, `\`))
		a.escaped = (slashes%2 == 1) != (a.escaped && slashes == len(part))
		if quoted && !a.escaped {
			a.add(part)
			a.closeString()
		} else {
			a.add(data[:len(data)-len(rest)])
			a.escaped = a.escaped && !quoted
		}
		data = rest
	}
}

func (a *abridger) add(part []byte) {
	if a.text = append(a.text, part...); len(a.text) > 4*keep {
		a.text, a.cut = append(a.text[:keep], a.text[len(a.text)-keep:]...), true
	}
}

func (a *abridger) closeString() {
	if a.cut {
		head, tail := keep-1, len(a.text)-keep+len(`\u0000`)
		for head > 0 && !startsCharacter(a.text, head) {
			head--
		}
		for tail < len(a.text) && !startsCharacter(a.text, tail) {
			tail++
		}
		a.out = append(append(a.out, a.text[:head]...), gap...)
		a.text = a.text[:copy(a.text, a.text[tail:])]
	}
	a.out = append(append(a.out, a.text...), '"')
	a.text, a.cut, a.inString = a.text[:0], false, false
}

// startsCharacter reports whether a JSON string can surely be cut before text[i].
func startsCharacter(text []byte, i int) bool {
	if text[i] == '\\' {
		return text[i-1] != '\\'
	}
	return utf8.RuneStart(text[i]) && bytes.IndexByte(text[max(0, i-len(`\u000`)):i], '\\') < 0
}
