package storedtest

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"

	"earmark/internal/agent"
)

// Made describes a session to generate in an agent's default folder.
type Made struct {
	// Number tells sessions apart.
	Number int
	// At is when it began; by default, now.
	At          time.Time
	Dir, Prompt string
	// Title is the native title. pi has none, and takes it as a manual name.
	Title    string
	Headless bool
	// Size is about how many bytes of tool output follow the prompt.
	Size int
}

// T is what a Maker needs of a test.
type T interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
}

// Maker generates sessions in one home folder, laid out as the recorded ones are.
type Maker struct {
	t    T
	home string
	db   *sqlite3.Conn
}

// NewMaker returns a Maker for a home folder.
func NewMaker(t T, home string) *Maker { return &Maker{t: t, home: home} }

// Fill stores sessions of about size bytes in all, shared evenly among the agents.
// A tenth of them have no title, and sizes run from a tenth of the mean to twice it.
func (m *Maker) Fill(sessions, size int) {
	agents := []string{"claude", "codex", "pi", "opencode", "grok"}
	topics := []string{"login rate limits", "the CSV export", "flaky checkout tests", "dark mode", "webhook retries", "the search index", "invoice totals"}
	for i := range sessions {
		n, topic := i/len(agents), topics[i%len(topics)]
		s := Made{
			Number: i, At: time.Now().Add(-time.Duration(sessions-i) * 20 * time.Minute), Dir: fmt.Sprintf("/home/user/project%d", n%40),
			Prompt: fmt.Sprintf("Can you look into %s for tenant %d? It broke after yesterday's deploy, and support keeps asking about it.", topic, i),
			Size:   size / sessions * (n%19 + 1) / 10,
		}
		if n%10 != 0 {
			s.Title = "Mend " + topic
		}
		m.Make(agents[i%len(agents)], s)
	}
}

// Make stores a session as the named agent would.
func (m *Maker) Make(agentName string, s Made) agent.Ref {
	m.t.Helper()
	s.At, s.Dir = cmp.Or(s.At, time.Now()).UTC(), cmp.Or(s.Dir, "/home/user/shop")
	ms := fmt.Sprintf("%012x", s.At.UnixMilli())
	id := fmt.Sprintf("%s-%s-7000-8000-%012d", ms[:8], ms[8:], s.Number)
	switch agentName {
	case "claude":
		return m.claude(id, s)
	case "codex":
		return m.codex(id, s)
	case "pi":
		return m.pi(id, s)
	case "grok":
		return m.grok(id, s)
	}
	return m.opencode(fmt.Sprintf("ses_%012d", s.Number), s)
}

// Line formats a record, with its strings and times as JSON.
func Line(format string, args ...any) string {
	for i, arg := range args {
		data, _ := json.Marshal(arg)
		args[i] = string(data)
	}
	return fmt.Sprintf(format, args...) + "\n"
}

func output(size int) string {
	const code = "\tif err := db.Query(ctx, \"select user_id, Total from orders\", &rows); err != nil { // The key may be missing.\n"
	return strings.Repeat(code, size/len(code)+1)[:size]
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// write makes a file of head and then turn, over and over up to the session's size.
func (m *Maker) write(path, head, turn string, s Made) string {
	f, err := os.OpenFile(Write(m.t, filepath.Join(m.home, path), head), os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		m.t.Fatalf("%v", err)
	}
	out := bufio.NewWriter(f)
	for n := len(head); n < s.Size; n += len(turn) {
		_, _ = out.WriteString(turn)
	}
	if err := errors.Join(out.Flush(), f.Close(), os.Chtimes(f.Name(), s.At, s.At)); err != nil {
		m.t.Fatalf("%v", err)
	}
	return f.Name()
}

func (m *Maker) claude(id string, s Made) agent.Ref {
	titled := pick(s.Title == "", "", Line(`{"type":"ai-title","aiTitle":%v,"sessionId":%v}`, s.Title, id))
	reply := Line(`{"message":{"role":"assistant","model":"opus","content":[{"type":"text","text":"Done."}]},"type":"assistant","session_id":%v,"sessionId":%[1]v}`, id)
	head := Line(`{"type":"mode","mode":"normal","sessionId":%v}`, id) +
		Line(`{"type":"user","message":{"role":"user","content":%v},"timestamp":%v,"origin":{"kind":"human"},"entrypoint":%v,"cwd":%v,"sessionId":%v}`,
			s.Prompt, s.At, pick(s.Headless, "sdk-cli", "cli"), s.Dir, id) +
		Line(`{"type":"api-request-shape","shape":{"tools":%v}}`, output(min(s.Size, 80_000))) + titled + reply
	turn := strings.Repeat(Line(`{"type":"user","message":{"role":"user","content":[{"type":"tool_result","content":%v}]}}`, output(4000))+reply, 4) + titled
	return agent.Ref{ID: id, Path: m.write(filepath.Join(".claude/projects", folder(s.Dir), id+".jsonl"), head, turn, s)}
}

func folder(dir string) string { return strings.NewReplacer("/", "-", ".", "-", "_", "-").Replace(dir) }

func (m *Maker) codex(id string, s Made) agent.Ref {
	context := Line(`{"type":"turn_context","payload":{"model":"astra"}}`)
	head := Line(`{"timestamp":%v,"type":"session_meta","payload":{"id":%v,"cwd":%v,"source":%v,"model_provider":"mock","base_instructions":{"text":%v}}}`,
		s.At, id, s.Dir, pick(s.Headless, "exec", "vscode"), output(min(s.Size, 20_000))) +
		Line(`{"timestamp":%v,"type":"event_msg","payload":{"type":"task_started"}}`, s.At) +
		strings.Repeat(Line(`{"type":"response_item","payload":{"role":"developer","content":%v}}`, output(min(s.Size, 20_000))), 3) + context +
		pick(s.Prompt == "", "", CodexPrompt(s.At, s.Prompt))
	turn := strings.Repeat(Line(`{"type":"response_item","payload":{"type":"function_call_output","output":%v}}`, output(4000)), 4) + context
	path := m.write(".codex/sessions/"+s.At.Format("2006/01/02/rollout-2006-01-02T15-04-05-")+id+".jsonl", head, turn, s)
	if s.Title != "" {
		m.NameCodex(id, s.Title, s.At.Add(time.Millisecond))
	}
	return agent.Ref{ID: id, Path: path}
}

// CodexPrompt is the record of a prompt in Codex.
func CodexPrompt(at time.Time, text string) string {
	return Line(`{"timestamp":%v,"type":"event_msg","payload":{"type":"item_completed","item":{"type":"UserMessage","content":[{"type":"text","text":%v}]}}}`, at, text)
}

// NameCodex names a Codex session.
func (m *Maker) NameCodex(id, name string, at time.Time) {
	Append(m.t, filepath.Join(m.home, ".codex/session_index.jsonl"), Line(`{"id":%v,"thread_name":%v,"updated_at":%v}`, id, name, at))
}

func (m *Maker) pi(id string, s Made) agent.Ref {
	head := Line(`{"type":"session","version":3,"id":%v,"timestamp":%v,"cwd":%v}`, id, s.At, s.Dir) +
		Line(`{"type":"model_change","provider":"mock","modelId":"m1"}`) +
		Line(`{"type":"message","message":{"role":"system","content":%v}}`, output(min(s.Size, 6000))) +
		Line(`{"type":"message","timestamp":%v,"message":{"role":"user","content":[{"type":"text","text":%v}]}}`, s.At, s.Prompt) +
		pick(s.Title == "", "", Line(`{"type":"session_info","timestamp":%v,"name":%v}`, s.At, s.Title))
	turn := Line(`{"type":"message","message":{"role":"toolResult","content":[{"type":"text","text":%v}]}}`, output(4000))
	name := s.At.Format("2006-01-02T15-04-05-000Z_") + id + ".jsonl"
	return agent.Ref{ID: id, Path: m.write(filepath.Join(".pi/agent/sessions", "-"+strings.ReplaceAll(s.Dir, "/", "-")+"--", name), head, turn, s)}
}

func (m *Maker) grok(id string, s Made) agent.Ref {
	dir := filepath.Join(".grok/sessions", strings.ReplaceAll(s.Dir, "/", "%2F"), id)
	const update = `{"method":"session/update","params":{"update":{"sessionUpdate":%v,"content":{"type":"text","text":%v}},"_meta":{"agentTimestampMs":%v}}}`
	m.write(dir+"/updates.jsonl", Line(update, "user_message_chunk", s.Prompt, s.At.UnixMilli()), Line(update, "agent_message_chunk", output(4000), 0), s)
	summary := Line(`{"info":{"id":%v,"cwd":%v},"created_at":%v,"generated_title":%v,"session_kind":%v}`, id, s.Dir, s.At, s.Title, pick(s.Headless, "headless", ""))
	return agent.Ref{ID: id, Path: filepath.Dir(m.write(dir+"/summary.json", summary, "", Made{At: s.At}))}
}

func (m *Maker) opencode(id string, s Made) agent.Ref {
	m.SQL(`INSERT INTO session_v2 VALUES (%v, NULL, %v, nullif(%v, ''), nullif(%v, ''), %v, %[5]v)`, id, s.Dir, s.Title, pick(s.Headless, "", "build"), s.At.UnixMilli())
	m.SQL(`INSERT INTO session_message VALUES (%v, 'user', 1, %v, %v)`, id, s.At.UnixMilli(),
		Line(pick(s.Headless, `{"text":%v,"files":[]}`, `{"text":%v,"files":[],"agents":[]}`), s.Prompt))
	m.SQL(`WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < %v) INSERT INTO session_message SELECT %v, 'assistant', i, 0, %v FROM n`,
		s.Size/16_000+1, id, Line(`{"text":%v}`, output(min(s.Size, 14_000))))
	return agent.Ref{ID: id, Path: m.databasePath()}
}

func (m *Maker) databasePath() string {
	return filepath.Join(m.home, ".local/share/opencode/opencode.db")
}

// SQL runs a statement, with its values quoted, on the database of opencode 2.x. That stays open, as opencode keeps it.
func (m *Maker) SQL(format string, args ...any) {
	m.t.Helper()
	if m.db == nil {
		m.db = Database(m.t, m.databasePath(), `
			CREATE TABLE session_v2 (id text PRIMARY KEY, parent_id text, directory text, title text, agent text, time_created integer, time_updated integer);
			CREATE TABLE session_message (session_id text, type text, seq integer, time_created integer, data text);
			CREATE INDEX session_message_session_type_seq_idx ON session_message (session_id, type, seq)`)
	}
	for i, arg := range args {
		args[i] = sqlite3.Quote(arg)
	}
	if err := m.db.Exec(fmt.Sprintf(format, args...)); err != nil {
		m.t.Fatalf("%v", err)
	}
}

// Database makes a database in WAL mode from a script, and keeps it open until the test ends.
func Database(t T, path, script string) *sqlite3.Conn {
	t.Helper()
	db, err := sqlite3.OpenContext(sqlite3.WithMaxMemory(context.Background(), 1<<30), Write(t, path, ""))
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(func() { _ = db.Close() })
	if err := db.Exec("PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;" + script); err != nil {
		t.Fatalf("%v", err)
	}
	return db
}
