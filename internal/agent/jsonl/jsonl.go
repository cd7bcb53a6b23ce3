// Package jsonl searches files of one JSON object a line, of any size and line
// length, in bounded memory. Only lines that hold a wanted word are parsed.
package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

const (
	firstRead = 16 << 10
	// maxWhole is the longest line that is read as it is. Longer ones are abridged.
	maxWhole = 256 << 10
	// stride is the size to which reads grow.
	stride = 64 << 10
	bom    = "\xef\xbb\xbf"
)

// Record is a line that holds valid JSON.
type Record struct {
	gjson.Result
	// Start and End are the offsets of the line and of what follows it.
	Start, End int64
}

// Text returns a copy of the string at a gjson path, or "".
func (r Record) Text(path string) string { return strings.Clone(r.Get(path).Str) }

// Is reports whether the string at a gjson path is want.
func (r Record) Is(path, want string) bool { return r.Get(path).Str == want }

// Time returns the time at a gjson path, given in RFC 3339 or Unix milliseconds, or zero.
func (r Record) Time(path string) time.Time {
	value := r.Get(path)
	if value.Type == gjson.Number {
		return time.UnixMilli(value.Int())
	}
	return value.Time()
}

// File is a file as long as it was when opened. A failed read ends a search and is kept for Err.
type File struct {
	file *os.File
	size int64
	// start is the offset after any byte order mark.
	start int64
	err   error
}

// OpenRegular opens a file and returns its size. It refuses a pipe, which would block.
func OpenRegular(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

// Open opens a file of JSON lines.
func Open(path string) (*File, error) {
	file, size, err := OpenRegular(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file, size: size}
	head := f.read(make([]byte, 64), 0)
	if bytes.HasPrefix(head, []byte(bom)) {
		f.start, head = int64(len(bom)), head[len(bom):]
	}
	if head = bytes.TrimSpace(head); len(head) > 0 && (head[0] != '{' || bytes.IndexByte(head, 0) >= 0) {
		f.Close()
		return nil, fmt.Errorf("%s is not JSON lines in UTF-8", path)
	}
	return f, nil
}

// Close closes the file.
func (f *File) Close() { _ = f.file.Close() }

// Size returns the length of the file.
func (f *File) Size() int64 { return f.size }

// Err returns the first read error.
func (f *File) Err() error { return f.err }

// Complete returns the offset from which a later search misses nothing: the
// size, or the start of a last line that is still being written.
func (f *File) Complete() int64 {
	buf := make([]byte, 1)
	for end := f.size; end > 0; buf = slices.Grow(buf, firstRead)[:firstRead] {
		from := max(0, end-int64(len(buf)))
		if i := afterLastLine(f.read(buf[:end-from], from)); i > 0 {
			return from + int64(i)
		}
		end = from
	}
	return 0
}

// At returns the record that starts at offset, or an empty one.
func (f *File) At(offset int64) Record { return f.First(offset, offset+1) }

// First returns the first record of Forward, or an empty one.
func (f *File) First(from, to int64, words ...string) Record {
	for r := range f.Forward(from, to, words...) {
		return r
	}
	return Record{}
}

// Backward yields the records of Forward, last first.
func (f *File) Backward(from, to int64, words ...string) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		step := int64(firstRead / 4)
		for end := min(to, f.size); end > max(from, 0) && f.err == nil; end, step = end-step, min(2*step, stride) {
			for _, r := range slices.Backward(slices.Collect(f.Forward(max(from, end-step), end, words...))) {
				if !yield(r) {
					return
				}
			}
		}
	}
}

var buffers sync.Pool

// Forward yields the records that start in [from, to) and hold one of the
// words; all of them if there are no words. Lines that are not valid JSON, such
// as a half-written last one, are passed over.
func (f *File) Forward(from, to int64, words ...string) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		buf, _ := buffers.Get().(*[]byte)
		if buf == nil {
			buf = new([]byte)
		}
		defer buffers.Put(buf)
		s := scanner{File: f, buf: buf, to: min(to, f.size), words: newWords(words), yield: yield}
		s.run(s.lineStart(from))
	}
}

// read fills buf from offset, as far as the file goes.
func (f *File) read(buf []byte, offset int64) []byte {
	n, err := f.file.ReadAt(buf[:max(0, min(int64(len(buf)), f.size-offset))], offset)
	if err != nil && f.err == nil {
		if errors.Is(err, io.EOF) {
			err = fmt.Errorf("%s: cut short while being read", f.file.Name())
		}
		f.err = err
	}
	return buf[:n]
}
