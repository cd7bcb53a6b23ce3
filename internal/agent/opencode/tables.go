package opencode

import (
	"time"

	"github.com/ncruces/go-sqlite3"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
)

// The tables of sessions in opencode 1.x and 2.x. An upgraded database has both.
const (
	tableV1 = "session"
	tableV2 = "session_v2"
)

func (db *database) find(id string) (record, error) {
	var found record
	for _, table := range db.sessionTables {
		err := db.query("SELECT * FROM "+table+" WHERE id = ?", id, func(row *sqlite3.Stmt) (bool, error) {
			// 1.x can go on with a session that 2.x has copied, and the copy loses the permissions.
			r := db.record(table, row)
			unattended := r.unattended || found.unattended
			if found.id == "" || r.updated.After(found.updated) {
				found = r
			}
			found.unattended = unattended
			return false, nil
		})
		if err != nil {
			return record{}, err
		}
	}
	if found.id == "" {
		return record{}, agent.ErrNoSession
	}
	if found.agentless {
		// `opencode run` in 2.x differs from the TUI only in naming no agents.
		first, err := found.firstTurn(func(turn) bool { return true })
		found.unattended = found.unattended || first.agentless
		return found, err
	}
	return found, nil
}

func (db *database) each(since time.Time, visit func(record) bool) error {
	more := true
	for _, table := range db.sessionTables {
		err := db.query("SELECT * FROM "+table+" WHERE time_updated >= ? ORDER BY time_updated DESC", since.UnixMilli(), func(row *sqlite3.Stmt) (bool, error) {
			more = visit(db.record(table, row))
			return more, nil
		})
		if err != nil || !more {
			return err
		}
	}
	return nil
}

// record reads a session's row by the names of its columns, which differ between releases.
func (db *database) record(table string, row *sqlite3.Stmt) record {
	var r record
	for i := range row.ColumnCount() {
		switch row.ColumnName(i) {
		case "id":
			r.id = row.ColumnText(i)
		case "directory":
			r.dir = row.ColumnText(i)
		case "title":
			r.title = row.ColumnText(i)
		case "time_created":
			r.created = time.UnixMilli(row.ColumnInt64(i))
		case "time_updated":
			r.updated = time.UnixMilli(row.ColumnInt64(i))
		case "model":
			model := jsonl.Parse(row.ColumnRawText(i))
			r.provider, r.model = model.Text("providerID"), model.Text("id")
		case "parent_id":
			r.unattended = r.unattended || row.ColumnText(i) != ""
		case "permission":
			r.unattended = r.unattended || asksNothing(jsonl.Parse(row.ColumnRawText(i)))
		case "agent":
			r.agentless = table == tableV2 && row.ColumnText(i) == ""
		}
	}
	id, turns := r.id, db.turnsV1
	if table == tableV2 {
		turns = db.turnsV2
	}
	r.turns = func(backward bool, visit func(turn) bool) error {
		if backward {
			return turns(id, " DESC", visit)
		}
		return turns(id, "", visit)
	}
	return r
}

// asksNothing tells the permissions that `opencode run` gives a session in 1.x.
func asksNothing(permissions jsonl.Record) bool {
	return permissions.Is(`#(permission=="question").action`, "deny")
}

func (db *database) turnsV1(id, order string, visit func(turn) bool) error {
	messages := "SELECT " + dataColumns + ", id, time_created FROM message WHERE session_id = ? ORDER BY time_created" + order + ", id" + order
	return db.query(messages, id, func(row *sqlite3.Stmt) (bool, error) {
		message, err := db.data("message", row)
		if err != nil || !message.Is("role", "user") {
			return true, err
		}
		t := newTurn(message)
		t.at = time.UnixMilli(row.ColumnInt64(3))
		err = db.query("SELECT "+dataColumns+" FROM part WHERE message_id = ? ORDER BY id", row.ColumnText(2), func(row *sqlite3.Stmt) (bool, error) {
			part, err := db.data("part", row)
			t.add(part)
			return true, err
		})
		return err == nil && visit(t), err
	})
}

func (db *database) turnsV2(id, order string, visit func(turn) bool) error {
	messages := "SELECT " + dataColumns + ", time_created FROM session_message WHERE session_id = ? AND type = 'user' ORDER BY seq" + order
	return db.query(messages, id, func(row *sqlite3.Stmt) (bool, error) {
		message, err := db.data("session_message", row)
		t := turn{text: message.Text("text"), at: time.UnixMilli(row.ColumnInt64(2))}
		t.agentless = message.Get("files").Exists() && !message.Get("agents").Exists()
		return err == nil && visit(t), err
	})
}
