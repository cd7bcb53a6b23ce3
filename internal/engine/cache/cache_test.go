package cache

import (
	"errors"
	"os"
	"testing"
	"time"
)

func TestFactsExpireAndAreSweptAway(t *testing.T) {
	t.Parallel()
	d := Dir(t.TempDir())
	var got int
	if d.Put("old", 1, -time.Second); d.Get("old", &got) {
		t.Error("an expired fact was read")
	}
	d.Put("new", 2, time.Hour)
	if files, _ := os.ReadDir(string(d)); !d.Get("new", &got) || got != 2 || len(files) != 1 {
		t.Errorf("got %d from %d files", got, len(files))
	}
}

func TestThroughKeepsOnlySuccess(t *testing.T) {
	t.Parallel()
	d, finds := Dir(t.TempDir()), 0
	for _, err := range []error{errors.New("offline"), nil, nil} {
		_, _ = Through(d, "key", time.Hour, func() (int, error) { finds++; return 0, err })
	}
	if finds != 2 {
		t.Errorf("found out %d times, want 2", finds)
	}
}
