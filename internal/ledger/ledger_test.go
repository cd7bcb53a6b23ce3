package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func name(text string) func(*Record) error {
	return func(r *Record) error { r.Name.Title = text; return nil }
}

func files(t testing.TB, dir string) (count int, size int64) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if path != dir && info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is open to others: %v", path, info.Mode())
		}
		if !entry.IsDir() {
			count, size = count+1, size+info.Size()
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return count, size
}

func TestUpdatesDoNotCross(t *testing.T) {
	t.Parallel()
	l, key := Ledger{Dir: t.TempDir()}, Key{"claude", "../s1"}
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() {
			if _, err := l.Update(key, func(r *Record) error { r.Turn++; return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if r, err := l.Session(key.Agent, key.ID); err != nil || r.Turn != 20 || r.Key() != key {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestDamagedFileStartsAfreshAndNewerOneIsKept(t *testing.T) {
	t.Parallel()
	l, key := Ledger{Dir: t.TempDir()}, Key{"claude", "s1"}
	if _, err := l.Update(key, name("first")); err != nil {
		t.Fatal(err)
	}
	for content, want := range map[string]error{"": nil, `{"version":1,"da`: nil, "\x00\x00": nil, `{"version":2,"data":7}`: ErrNewer} {
		if err := os.WriteFile(l.recordPath(key), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := l.Update(key, name("second"))
		after, _ := os.ReadFile(l.recordPath(key))
		if !errors.Is(err, want) || (want != nil) != (string(after) == content) {
			t.Errorf("%q: got %v, and the file is %q", content, err, after)
		}
	}
	if log, _ := os.ReadFile(l.LogPath()); strings.Count(string(log), "is damaged") != 3 {
		t.Errorf("log: %s", log)
	}
}

func TestStateStaysBounded(t *testing.T) {
	t.Parallel()
	l := Ledger{Dir: t.TempDir()}
	folder := filepath.Dir(l.recordPath(Key{"claude", "0"}))
	var last Key
	for i, added := 0, 0; added < 3*recordsPerFolder; i++ {
		if key := (Key{"claude", strconv.Itoa(i)}); filepath.Dir(l.recordPath(key)) == folder {
			if _, err := l.Update(key, name("a name")); err != nil {
				t.Fatal(err)
			}
			last, added = key, added+1
		}
	}
	if count, _ := files(t, l.Dir); count != recordsPerFolder+1 {
		t.Errorf("%d files", count)
	}
	if r, _ := l.Session(last.Agent, last.ID); r.Name.Title == "" {
		t.Error("the newest record was dropped")
	}

	for i := range 3 * maxLogBytes / maxLineChars {
		l.Log("%d %s", i, strings.Repeat("a reason ", 200))
	}
	for i := range 2 * maxServers {
		board, _ := l.Desk(Server{"herdr", strconv.Itoa(i)}).Board()
		board.Seats["p1"] = Seat{Terminal: "t1"}
		if err := board.Save(); err != nil {
			t.Fatal(err)
		}
	}
	if count, size := files(t, l.Dir); count != recordsPerFolder+1+2+maxServers || size > 3*maxLogBytes {
		t.Errorf("%d files of %d bytes", count, size)
	}
}

func TestLogFallsBackOnTheSpare(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	l := Ledger{Dir: filepath.Join(dir, "file", "state"), Spare: filepath.Join(dir, "spare")}
	if err := os.WriteFile(filepath.Join(dir, "file"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	l.Log("first")
	l.Log("password=hunter2hunter2\x1b[2J\nfailed")
	log, _ := os.ReadFile(l.Spare)
	if text := string(log); !strings.HasSuffix(text, "failed\n") || strings.Count(text, "\n") != 1 || strings.Contains(text, "hunter2") || strings.Contains(text, "\x1b") {
		t.Errorf("spare log: %q", text)
	}
}

func TestNotesOnOneSubjectReplaceEachOther(t *testing.T) {
	t.Parallel()
	desk := Ledger{Dir: t.TempDir()}.Desk(Server{"herdr", "socket"})
	for i := range 10 {
		if err := Post(desk, strconv.Itoa(i%2), i); err != nil {
			t.Fatal(err)
		}
	}
	if notes, err := Collect[int](desk); err != nil || len(notes) != 2 || notes[0]+notes[1] != 8+9 || desk.HasNotes() {
		t.Errorf("got %v", notes)
	}
}

func TestNotesComeOldestFirst(t *testing.T) {
	t.Parallel()
	desk := Ledger{Dir: t.TempDir()}.Desk(Server{"herdr", "socket"})
	for i := range 10 {
		subject, at := strconv.Itoa(i*i*i), time.Unix(int64(i+1), 0)
		if err := errors.Join(Post(desk, subject, i), os.Chtimes(filepath.Join(desk.path("inbox"), Digest(subject)), at, at)); err != nil {
			t.Fatal(err)
		}
	}
	if notes, err := Collect[int](desk); err != nil || len(notes) != 10 || !slices.IsSorted(notes) {
		t.Errorf("got %v, %v", notes, err)
	}
}

// BenchmarkNewSession records a session in a ledger that has seen some number of others.
func BenchmarkNewSession(b *testing.B) {
	for _, seen := range []int{1000, 100_000} {
		b.Run(fmt.Sprint("after=", seen), func(b *testing.B) {
			l, next := Ledger{Dir: b.TempDir()}, 0
			add := func() {
				next++
				_, err := l.Update(Key{"claude", strconv.Itoa(next)}, func(r *Record) error {
					r.Prompt = strings.Repeat("a prompt ", 220)
					return nil
				})
				if err != nil {
					b.Fatal(err)
				}
			}
			for range seen {
				add()
			}
			_, size := files(b, l.Dir)
			for b.Loop() {
				add()
			}
			b.ReportMetric(float64(size)/1e6, "state-MB")
		})
	}
}
