package opencode

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/ncruces/go-sqlite3"

	"earmark/internal/agent/jsonl"
)

const (
	// lockPatience is how long a locked database is waited for.
	lockPatience = 150 * time.Millisecond
	// linger is how long a connection is kept for the next call.
	linger = 100 * time.Millisecond
	// dataColumns selects a row's JSON, or only its row id if the JSON is too long to load whole.
	dataColumns = "rowid, CASE WHEN octet_length(data) <= 262144 THEN data END"
)

// database is a read-only connection.
type database struct {
	conn *sqlite3.Conn
	path string
	// sessionTables are those of session_v2 and session that exist.
	sessionTables []string
	// prepared holds the statements that are not running.
	prepared map[string]*sqlite3.Stmt
}

func openDatabase(path string) (*database, error) {
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READONLY)
	if err != nil {
		return nil, err
	}
	db := &database{conn: conn, path: path, prepared: map[string]*sqlite3.Stmt{}}
	tables := 0
	err = errors.Join(conn.BusyTimeout(lockPatience), db.query(
		"SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name DESC", nil, func(row *sqlite3.Stmt) (bool, error) {
			if tables++; row.ColumnText(0) == tableV2 || row.ColumnText(0) == tableV1 {
				db.sessionTables = append(db.sessionTables, row.ColumnText(0))
			}
			return true, nil
		}))
	if err == nil && tables > 0 && len(db.sessionTables) == 0 {
		err = errors.New("it has no table of sessions")
	}
	if err != nil {
		db.close()
		return nil, err
	}
	return db, nil
}

func (db *database) close() {
	for _, stmt := range db.prepared {
		_ = stmt.Close()
	}
	_ = db.conn.Close()
}

// query visits rows until visit returns false. The statement's one parameter is a string or an int64, or arg is nil.
func (db *database) query(sql string, arg any, visit func(*sqlite3.Stmt) (bool, error)) (err error) {
	stmt := db.prepared[sql]
	if stmt == nil {
		if stmt, _, err = db.conn.Prepare(sql); err != nil {
			return err
		}
		db.prepared[sql] = stmt
	}
	defer func() { _ = stmt.Reset() }()
	switch arg := arg.(type) {
	case string:
		err = stmt.BindText(1, arg)
	case int64:
		err = stmt.BindInt64(1, arg)
	}
	for more := true; more && err == nil; {
		if !stmt.Step() {
			return stmt.Err()
		}
		more, err = visit(stmt)
	}
	return err
}

// data reads the JSON of a row that starts with dataColumns.
func (db *database) data(table string, row *sqlite3.Stmt) (jsonl.Record, error) {
	if row.ColumnType(1) != sqlite3.NULL {
		return jsonl.Parse(row.ColumnRawText(1)), nil
	}
	blob, err := db.conn.OpenBlob("main", table, "data", row.ColumnInt64(0), false)
	if err != nil {
		return jsonl.Record{}, fmt.Errorf("a row of %s: %w", table, err)
	}
	defer func() { _ = blob.Close() }()
	return jsonl.Document(blob)
}

// idleConn keeps a connection for a moment: calls come in runs, and opening costs more than they do.
type idleConn struct{ slot atomic.Pointer[idle] }

type idle struct {
	db    *database
	timer *time.Timer
}

func (c *idleConn) take(path string) (*database, error) {
	if kept := c.slot.Swap(nil); kept != nil && kept.timer.Stop() {
		if kept.db.path == path {
			return kept.db, nil
		}
		kept.db.close()
	}
	return openDatabase(path)
}

// put leaves the connection to its timer, which closes it unless take stops that first.
func (c *idleConn) put(db *database) {
	if len(db.sessionTables) == 0 { // opencode is still creating it.
		db.close()
		return
	}
	c.slot.Store(&idle{db, time.AfterFunc(linger, db.close)})
}
