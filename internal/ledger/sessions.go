package ledger

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"time"
)

// Records lie in 256 folders that each keep their newest, so neither finding
// nor forgetting one costs more as sessions pile up.
const recordsPerFolder = 32

// Key names a session.
type Key struct {
	Agent string `json:"agent"`
	ID    string `json:"id"`
}

// Key returns the session that the record is of.
func (r Record) Key() Key { return Key{r.Agent, r.Ref.ID} }

func (l Ledger) recordPath(key Key) string {
	name := Digest(key.Agent, key.ID)
	return filepath.Join(l.Dir, "sessions", name[len(name)-2:], name+".json")
}

// Session returns a session's record. Its Agent is empty when there is none.
func (l Ledger) Session(agentName, id string) (Record, error) {
	return load[Record](l, l.recordPath(Key{agentName, id}))
}

// Changed returns when a session's record was last saved, or zero if there is none.
func (l Ledger) Changed(key Key) time.Time {
	info, err := os.Stat(l.recordPath(key))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Update changes a record under its lock, and saves it if it differs.
func (l Ledger) Update(key Key, change func(*Record) error) (Record, error) {
	path := l.recordPath(key)
	folder := filepath.Dir(path)
	release, err := lock(filepath.Join(folder, lockName), lockPatience)
	if err != nil {
		return Record{}, err
	}
	defer release()

	before, err := load[Record](l, path)
	if err != nil {
		return Record{}, err
	}
	fresh := before.Agent == ""
	before.Agent, before.Ref.ID = key.Agent, key.ID
	record := before
	record.Surfaces = maps.Clone(before.Surfaces)
	if err := change(&record); err != nil || reflect.DeepEqual(record, before) {
		return before, err
	}
	if fresh {
		prune(folder, recordsPerFolder-1)
	}
	if err := save(path, filepath.Join(folder, "new"), record); err != nil {
		return before, err
	}
	return record, nil
}

// LockCall makes the caller the only one who asks a model about a session, or
// returns ErrBusy. Read the record again after it.
func (l Ledger) LockCall(key Key) (release func(), err error) {
	path := l.recordPath(key) + ".call"
	unlock, err := lock(path, 0)
	if err != nil {
		return nil, err
	}
	return func() {
		_ = os.Remove(path)
		unlock()
	}, nil
}
