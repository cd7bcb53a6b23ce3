package ledger

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"earmark/internal/redact"
	"earmark/internal/title"
)

const (
	maxLogBytes  = 256 << 10
	maxLineChars = 600
)

// LogPath returns the log in which hooks, which print nothing, give their reasons.
func (l Ledger) LogPath() string { return filepath.Join(l.Dir, "log") }

// Log adds one line, with secrets removed. One older generation is kept.
func (l Ledger) Log(format string, args ...any) {
	text := title.Printable(redact.Excerpt(fmt.Sprintf(format, args...), maxLineChars))
	line := time.Now().UTC().Format("2006-01-02T15:04:05.000Z ") + text + "\n"

	path := l.LogPath()
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogBytes {
		_ = os.Rename(path, path+".1")
	}
	if inFolder(path, func() error { return write(path, os.O_APPEND, line) }) != nil && l.Spare != "" {
		// The spare folder may be shared, so never write through what is there.
		_ = os.Remove(l.Spare)
		_ = write(l.Spare, os.O_EXCL, line)
	}
}

func write(path string, mode int, line string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line)
	return errors.Join(err, file.Close())
}
