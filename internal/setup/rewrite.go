package setup

import (
	"crypto/sha256"
	"fmt"
	"os"

	"earmark/internal/userfile"
)

// snapshot is a file at one moment.
type snapshot struct {
	file, text string
	absent     bool
}

func takeSnapshot(file string) snapshot {
	text, _ := readFile(file)
	return snapshot{file, text, !exists(file)}
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// rewrite turns a file back into what it was. It keeps only the part that
// differs, since the rest may hold keys.
type rewrite struct {
	File    string `json:"file"`
	NewFile bool   `json:"newFile,omitempty"`
	// Digest is that of the rewritten file, whose first Head and last Tail bytes were around Middle.
	Digest string `json:"digest"`
	Head   int    `json:"head"`
	Middle []byte `json:"middle,omitempty"`
	Tail   int    `json:"tail"`
}

// rewriteSince returns nil if the file has not changed.
func (s snapshot) rewriteSince() *rewrite {
	before, after := s.text, takeSnapshot(s.file).text
	if before == after {
		return nil
	}
	r := &rewrite{File: s.file, NewFile: s.absent, Digest: digest(after)}
	shorter := min(len(before), len(after))
	for r.Head < shorter && before[r.Head] == after[r.Head] {
		r.Head++
	}
	for r.Head+r.Tail < shorter && before[len(before)-1-r.Tail] == after[len(after)-1-r.Tail] {
		r.Tail++
	}
	r.Middle = []byte(before[r.Head : len(before)-r.Tail])
	return r
}

// reversal returns a function that puts the file back as it was before the rewrite.
// It does nothing if the file has changed since: then only herdr's own removal applies.
func (r *rewrite) reversal() func() error {
	if r == nil || digest(takeSnapshot(r.File).text) != r.Digest {
		return func() error { return nil }
	}
	if r.NewFile {
		return func() error { return unlessMissing(os.Remove(r.File)) }
	}
	text := takeSnapshot(r.File).text
	before := text[:r.Head] + string(r.Middle) + text[len(text)-r.Tail:]
	return func() error { return userfile.Write(r.File, []byte(before)) }
}
