package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

const (
	// slots is how many engines run at once, over all of the user's earmark processes.
	slots = 3
	// slotPatience is how many timeouts a call waits for its turn.
	slotPatience = 10
	slotPoll     = 20 * time.Millisecond
)

// takeSlot waits for one of the lock files in dir. The system frees a lock when
// its holder dies. Where locks cannot be had at all, the call goes ahead without.
func takeSlot(ctx context.Context, dir string, patience time.Duration) (release func(), err error) {
	if os.MkdirAll(dir, 0o700) != nil {
		return func() {}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		for i := range slots {
			lock := flock.New(filepath.Join(dir, "slot-"+strconv.Itoa(i)+".lock"))
			if taken, err := lock.TryLock(); taken || err != nil {
				return func() { _ = lock.Close() }, nil
			}
		}
		select {
		case <-ctx.Done():
			return nil, errors.New("other naming calls took every turn")
		case <-time.After(slotPoll):
		}
	}
}
