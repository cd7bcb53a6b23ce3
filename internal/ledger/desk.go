package ledger

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxServers is how many servers are remembered.
const maxServers = 64

// Desk is one server's folder: its board, its locks, and the notes that are
// left for whoever holds them. Pane ids repeat across servers, so each has its own.
type Desk struct {
	ledger Ledger
	dir    string
}

// Desk returns a server's folder.
func (l Ledger) Desk(server Server) Desk {
	return Desk{l, filepath.Join(l.Dir, "servers", Digest(server.Kind, server.Socket))}
}

func (d Desk) path(name string) string { return filepath.Join(d.dir, name) }

// TryLock takes the right to change the board and the server, or returns ErrBusy.
func (d Desk) TryLock() (release func(), err error) { return lock(d.path(lockName), 0) }

// Lock is TryLock for a caller that can wait.
func (d Desk) Lock() (release func(), err error) { return lock(d.path(lockName), lockPatience) }

// LockWatch makes the caller the server's one watcher, or returns ErrBusy.
// Take it and release it under Lock, so that no wait falls between two watchers.
func (d Desk) LockWatch() (release func(), err error) { return lock(d.path("watch"), 0) }

// Wake asks the watcher to look again.
func (d Desk) Wake() error { return touch(d.path("wake")) }

// Woken reports, once, that Wake was called.
func (d Desk) Woken() bool { return os.Remove(d.path("wake")) == nil }

// Summon records that a process has been started to watch. The caller holds the lock.
func (d Desk) Summon(pid int) error {
	return os.WriteFile(d.path("summons"), []byte(strconv.Itoa(pid)), 0o600)
}

// Summoned returns that process, until a watcher has reported or it is overdue.
func (d Desk) Summoned() (pid int, ok bool) {
	info, err := os.Stat(d.path("summons"))
	if err != nil || time.Since(info.ModTime()).Abs() > lockPatience {
		return 0, false
	}
	text, _ := os.ReadFile(d.path("summons"))
	pid, err = strconv.Atoi(string(text))
	return pid, err == nil
}

// Report ends the summons. The caller holds the lock, and collects the notes next.
func (d Desk) Report() { _ = os.Remove(d.path("summons")) }

// Sheet is a board that was read, and can be saved again.
type Sheet struct {
	Board
	desk  Desk
	saved Board
}

// Board reads the server's board.
func (d Desk) Board() (*Sheet, error) {
	saved, err := load[Board](d.ledger, d.path("board.json"))
	sheet := &Sheet{Board{Seats: map[string]Seat{}, Marks: map[string]Mark{}}, d, saved}
	maps.Copy(sheet.Seats, saved.Seats)
	maps.Copy(sheet.Marks, saved.Marks)
	return sheet, err
}

// Save writes the board, if it has changed. The caller holds the lock.
func (s *Sheet) Save() error {
	if maps.EqualFunc(s.Seats, s.saved.Seats, same) && maps.EqualFunc(s.Marks, s.saved.Marks, same) {
		return nil
	}
	if err := save(s.desk.path("board.json"), s.desk.path("new"), s.Board); err != nil {
		return err
	}
	if len(s.saved.Seats) == 0 {
		prune(filepath.Dir(s.desk.dir), maxServers)
	}
	s.saved = Board{maps.Clone(s.Seats), maps.Clone(s.Marks)}
	return nil
}

func same[T any](a, b T) bool { return reflect.DeepEqual(a, b) }

// Post leaves a note for the holder of the lock. Notes on one subject replace
// each other, which bounds their number.
func Post[T any](d Desk, subject string, note T) error {
	return save(filepath.Join(d.path("inbox"), Digest(subject)), filepath.Join(d.path("inbox"), "."+strconv.Itoa(os.Getpid())+"-"+Digest(subject)), note)
}

// HasNotes reports whether a note is waiting.
func (d Desk) HasNotes() bool { return len(d.notes()) > 0 }

// Collect takes the waiting notes, oldest first. The caller holds the lock.
// An error means that a note is stuck, so that HasNotes will stay true.
func Collect[T any](d Desk) (notes []T, stuck error) {
	for _, entry := range d.notes() {
		// Moved first, so that a note which replaces this one meanwhile is not lost.
		taken := d.path("note")
		if err := os.Rename(filepath.Join(d.path("inbox"), entry.Name()), taken); err != nil {
			stuck = err
			continue
		}
		if note, err := load[T](d.ledger, taken); err == nil {
			notes = append(notes, note)
		}
		_ = os.Remove(taken)
	}
	return notes, stuck
}

func (d Desk) notes() []fs.FileInfo {
	entries, _ := os.ReadDir(d.path("inbox"))
	var notes []fs.FileInfo
	for _, entry := range entries {
		switch info, err := entry.Info(); {
		case err != nil:
		case !strings.HasPrefix(entry.Name(), "."):
			notes = append(notes, info)
		case time.Since(info.ModTime()) > time.Minute:
			_ = os.Remove(filepath.Join(d.path("inbox"), entry.Name())) // its writer was killed
		}
	}
	slices.SortStableFunc(notes, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	return notes
}
