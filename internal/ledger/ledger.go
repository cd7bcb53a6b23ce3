// Package ledger is earmark's memory: what each session was named and why, and
// which labels are ours. It is private to the user, versioned and bounded.
package ledger

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"earmark/internal/env"
)

// Ledger is the state folder.
type Ledger struct {
	Dir string
	// Spare is where the last reason is logged when Dir cannot be written.
	Spare string
}

// Open returns the ledger of an environment. It touches no file.
func Open(e env.Env) Ledger {
	temp := e.Get("TMPDIR")
	if temp == "" {
		temp = os.TempDir()
	}
	return Ledger{Dir: e.StateDir(), Spare: filepath.Join(temp, fmt.Sprintf("earmark-%d.log", os.Getuid()))}
}

// Installed returns when earmark first ran a job, which may be now.
func (l Ledger) Installed() (time.Time, error) {
	path := filepath.Join(l.Dir, "installed")
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return time.Now(), touch(path)
	}
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

// Digest makes a file name of any text.
func Digest(parts ...string) string {
	hash := fnv.New64a()
	for _, part := range parts {
		_, _ = hash.Write(append([]byte(part), 0))
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
