package opencode

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"

	"earmark/internal/agent"
	"earmark/internal/agent/stored/storedtest"
	"earmark/internal/env"
)

const plainV1 = "ses_d283d726effeibCWAfEZ2DTDn0"

func sampleHome(t testing.TB, scripts ...string) (env.Env, *sqlite3.Conn) {
	e, script := storedtest.Home(t), ""
	for _, name := range scripts {
		script += storedtest.Read(t, filepath.Join("testdata", name))
	}
	return e, storedtest.Database(t, filepath.Join(Home(e), "opencode.db"), script)
}

func exec(t testing.TB, db *sqlite3.Conn, sql string) {
	t.Helper()
	if err := db.Exec(sql); err != nil {
		t.Fatal(err)
	}
}

// foldersHome holds the sessions of 1.x as the releases before SQLite kept them.
func foldersHome(t *testing.T) env.Env {
	_, db := sampleHome(t, "v1.sql")
	e := storedtest.Home(t)
	stmt, _, err := db.Prepare(`
		SELECT 'session/' || project_id || '/' || id, json_object('id', id, 'directory', directory, 'title', title, 'parentID', parent_id,
			'time', json_object('created', time_created, 'updated', time_updated)) FROM session
		UNION ALL SELECT 'message/' || session_id || '/' || id, json_pretty(data) FROM message
		UNION ALL SELECT 'part/' || message_id || '/' || id, json_pretty(data) FROM part`)
	if err != nil {
		t.Fatal(err)
	}
	defer stmt.Close()
	for stmt.Step() {
		storedtest.Write(t, filepath.Join(Home(e), "storage", stmt.ColumnText(0)+".json"), stmt.ColumnText(1))
	}
	return e
}

func TestRecordedSessions(t *testing.T) {
	t.Parallel()
	v1, _ := sampleHome(t, "v1.sql")
	v2, _ := sampleHome(t, "v2.sql")
	upgraded, _ := sampleHome(t, "v1.sql", "v2.sql")
	homes := map[string][]env.Env{"v1.sql": {v1, upgraded, foldersHome(t)}, "v2.sql": {v2, upgraded}}
	for name, c := range storedtest.Cases(t) {
		c.Unattended = c.Parent != ""
		if c.Manual != "" { // Seen for the first time, it looks like opencode's own.
			c.Native, c.Manual = c.Manual, ""
		}
		if c.First == "" {
			c.First, c.Substantive = "/review main", "/review main"
		}
		if c.Titled = c.First; c.AfterFork != "" {
			c.Native, c.Titled = "", ""
		}
		t.Run(name, func(t *testing.T) {
			for _, e := range homes[c.File] {
				storedtest.Check(t, &store{}, e, agent.Ref{ID: c.ID}, c)
			}
		})
	}
}

func TestWhoseTitleItIs(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		age    time.Duration
		fork   bool
		titles []string
		// want is the last title as native|manual.
		want string
	}{
		"the first title":           {titles: []string{"", "Rate limits"}, want: "Rate limits|"},
		"one that replaces it":      {titles: []string{"", "Rate limits", "mine", "mine"}, want: "|mine"},
		"the placeholder of 1.x":    {titles: []string{"New session - 2027-01-02T18:57:27.658Z"}, want: "|"},
		"long after a failed title": {age: time.Hour, titles: []string{"", "mine"}, want: "|mine"},
		"a fork's":                  {fork: true, titles: []string{"Rate limits (fork #12)"}, want: "|"},
		"a fork, renamed":           {fork: true, titles: []string{"mine"}, want: "|mine"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			maker, s := storedtest.NewMaker(t, t.TempDir()), &store{}
			session := agent.Session{Ref: maker.Make("opencode", storedtest.Made{Prompt: "add rate limits", At: time.Now().Add(-c.age)})}
			if c.fork {
				maker.SQL("UPDATE session_v2 SET time_created = time_created + 1")
			}
			for _, title := range c.titles {
				maker.SQL("UPDATE session_v2 SET title = %s", title)
				session = storedtest.Reread(t, s, nil, session)
			}
			if got := session.Native + "|" + session.Manual; got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestATitleBeforeAnyPromptIsTheUsers(t *testing.T) {
	t.Parallel()
	e, db := sampleHome(t, "v1.sql")
	exec(t, db, "DELETE FROM message")
	if s, _ := storedtest.Load(t, &store{}, e, agent.Ref{ID: plainV1}); s.Manual != "Rate limiting for login" || s.Provider+"/"+s.Model != "mock/mock" {
		t.Errorf("%+v", s)
	}
}

func TestCannedPromptsReadAsTheirCommands(t *testing.T) {
	t.Parallel()
	for canned, want := range map[string]string{
		"Create or update `AGENTS.md` for this repository.\n\nThe rest":                                     "/init",
		"You are a code reviewer. Your job is to review code changes.\n\n---\n\nInput: main\n\n---\n\nMore": "/review main",
	} {
		ref := storedtest.NewMaker(t, t.TempDir()).Make("opencode", storedtest.Made{Prompt: canned})
		if _, prompts := storedtest.Load(t, &store{}, nil, ref); prompts[0].Text != want {
			t.Errorf("got %q, want %q", prompts[0].Text, want)
		}
	}
}

func TestDatabaseIsFoundUnderOtherNames(t *testing.T) {
	t.Parallel()
	e := storedtest.Home(t).With("XDG_DATA_HOME=" + filepath.Join(t.TempDir(), "a ?#%b"))
	path := filepath.Join(Home(e), "opencode-beta.db")
	storedtest.Database(t, path, storedtest.Read(t, "testdata/v1.sql"))
	for _, chosen := range []string{"", "opencode-beta.db", path} {
		if ref, err := (&store{}).Locate(e.With("OPENCODE_DB="+chosen), agent.Ref{ID: plainV1}); ref.Path != path {
			t.Errorf("OPENCODE_DB=%s: %v, %v", chosen, ref, err)
		}
	}
}

func TestBadDatabases(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(path string){
		"not a database":       func(path string) { storedtest.Write(t, path, strings.Repeat("plain text\n", 100)) },
		"no table of sessions": func(path string) { storedtest.Database(t, path, "CREATE TABLE other (a)") },
		"database is locked": func(path string) {
			storedtest.Database(t, path, "PRAGMA journal_mode = DELETE; CREATE TABLE session (id); BEGIN EXCLUSIVE")
		},
		"malformed": func(path string) {
			_ = storedtest.Database(t, path, storedtest.Read(t, "testdata/v1.sql")).Close()
			_ = os.Truncate(path, 6000)
		},
	} {
		e := storedtest.Home(t)
		path := filepath.Join(Home(e), "opencode.db")
		spoil(path)
		_, err := (&store{}).Locate(e, agent.Ref{ID: plainV1})
		if err == nil || errors.Is(err, agent.ErrNoSession) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q and the path", err, want)
		}
	}
}

func TestAWriterDoesNotBlockReading(t *testing.T) {
	t.Parallel()
	e, db := sampleHome(t, "v1.sql")
	exec(t, db, "BEGIN IMMEDIATE; UPDATE session SET title = 'uncommitted'")
	if s, _ := storedtest.Load(t, &store{}, e, agent.Ref{ID: plainV1}); s.Native != "Rate limiting for login" {
		t.Errorf("%+v", s)
	}
}

func TestIdentify(t *testing.T) {
	t.Parallel()
	e := storedtest.Home(t)
	expect := func(want any, title string, p agent.Pane, screen ...string) agent.Ref {
		t.Helper()
		p.Title, p.Dir, p.Since, p.Screen = title, "/home/user/shop", time.Now().Add(-time.Minute), storedtest.Screen(screen...)
		return storedtest.Identifies(t, Agent(), e, p, want)
	}
	const home = "┃  Ask anything… "
	expect(agent.ErrNoSession, untitled, agent.Pane{}, home)

	maker := storedtest.NewMaker(t, e.Home())
	cart := maker.Make("opencode", storedtest.Made{Number: 1, Prompt: "fix the cart, and then its total"})
	dark := maker.Make("opencode", storedtest.Made{Number: 2, Prompt: "add dark mode"})
	old := maker.Make("opencode", storedtest.Made{Number: 3, Prompt: "a", Title: "An old session with a title that is cut short", At: time.Now().AddDate(0, -1, 0)})

	expect(agent.ErrNoSession, untitled, agent.Pane{}, home)
	expect(agent.ErrUnsettled, untitled, agent.Pane{}, "  ┃  not stored yet")
	expect(dark.ID, untitled, agent.Pane{Claimed: agent.Ref{ID: dark.ID}})
	expect(old.ID, "OC | An old session with a title that is c…", agent.Pane{Claimed: agent.Ref{ID: dark.ID}})
	pane := agent.Pane{Previous: expect(cart.ID, untitled, agent.Pane{}, "  ┃  fix the cart, and      Context", "  ┃  then its total         2 tokens")}

	maker.SQL("UPDATE session_v2 SET title = 'Cart total' WHERE id = %s", cart.ID)
	expect(cart.ID, untitled, pane, "a long reply")
	expect(agent.ErrNoSession, untitled, pane, home)
	pane.Previous = expect(cart.ID, "OC | Cart total", pane)
	expect(agent.ErrNoSession, untitled, agent.Pane{Previous: pane.Previous, Claimed: agent.Ref{ID: cart.ID}}, home)

	// Under an unchanged title the database is not opened.
	maker.SQL("DROP TABLE session_v2")
	expect(cart.ID, "OC | Cart total", pane)
}

func FuzzStore(f *testing.F) {
	f.Add("A title (fork #1)", `{"role":"user","time":{"created":5}}`, `{"type":"text","text":"fix the cart"}`, `{"over":true}`)
	f.Add("", `{"role":"user","text":"You are a code reviewer. Your job is to review code changes\nInput: x"}`, `{"type":"subtask","command":"review"}`, "")
	e, db := sampleHome(f, "v1.sql", "v2.sql")
	s, path, storage := &store{}, filepath.Join(Home(e), "opencode.db"), filepath.Join(Home(e), "storage")
	const plainV2 = "ses_d2833ea27ffe4Ve0yiPRD4p5GB"
	f.Fuzz(func(t *testing.T, title, message, part, memo string) {
		for _, update := range [][2]string{
			{"session SET title", title}, {"session_v2 SET title", title}, {"message SET data", message}, {"session_message SET data", message}, {"part SET data", part},
		} {
			column := "session_id"
			if strings.HasSuffix(update[0], "title") {
				column = "id"
			}
			exec(t, db, "UPDATE "+update[0]+" = "+sqlite3.Quote(update[1])+" WHERE "+column+" IN ('"+plainV1+"', '"+plainV2+"')")
		}
		storedtest.Write(t, filepath.Join(storage, "message", "a", "m.json"), message)
		storedtest.Write(t, filepath.Join(storage, "part", "m", "p.json"), part)
		for _, ref := range []agent.Ref{{ID: plainV1, Path: path}, {ID: plainV2, Path: path}, {ID: "a", Path: storage}} {
			storedtest.Survive(t, s, e, ref, memo)
		}
	})
}
