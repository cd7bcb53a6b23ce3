package ledger

import (
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockName = "lock"
	// lockPatience is how long a caller waits for a lock that is held for milliseconds.
	lockPatience = 5 * time.Second
)

// ErrBusy means that another process holds a lock.
var ErrBusy = errors.New("another earmark process holds the lock")

// lock takes an OS lock, which ends with its process, waiting at most patience.
func lock(path string, patience time.Duration) (release func(), err error) {
	file := flock.New(path)
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		var held bool
		err := inFolder(path, func() (err error) {
			held, err = file.TryLock()
			return err
		})
		switch {
		case err != nil:
			return nil, fmt.Errorf("cannot use the state folder: %w", err)
		case held:
			return func() { _ = file.Unlock() }, nil
		case !time.Now().Before(deadline):
			return nil, ErrBusy
		}
	}
}
