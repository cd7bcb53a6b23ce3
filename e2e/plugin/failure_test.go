package plugin

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"earmark/e2e/model"
	"earmark/internal/host/herdr/api"
	"earmark/internal/ledger"
)

// paneInWorktree is a pane, and the label that its workspace began with.
type paneInWorktree struct {
	api.Pane
	folder string
}

// finishes checks that the next event completes a job in a worktree, and that undo takes it all back.
func (w *world) finishes(pane paneInWorktree) {
	w.t.Helper()
	w.settle()
	w.has("the tab", w.tab(pane.Pane), "OAuth")
	w.equal("the task, the branch and the workspace", w.task(pane.Pane)+" "+w.branch(pane.Pane)+" "+w.workspace(pane.Pane), oauthTitle+" "+oauthSlug+" "+oauthSlug)
	w.undoes(pane)
}

func (w *world) undoes(pane paneInWorktree) {
	w.t.Helper()
	w.Run("earmark", "undo", "--pane", pane.ID)
	w.settle()
	w.equal("what undo left", w.tab(pane.Pane)+" "+w.task(pane.Pane)+w.branch(pane.Pane)+" "+w.workspace(pane.Pane), "1 "+generated+" "+pane.folder)
}

func (w *world) readyWorktree() paneInWorktree {
	pane := w.worktree(generated)
	s := w.start(pane)
	s.Prompt(oauth)
	s.Title(oauthTitle)
	return paneInWorktree{pane, w.workspace(pane)}
}

func TestKilledAtEachCall(t *testing.T) {
	for _, call := range []string{
		"session.snapshot", "pane.process_info", "pane.report_metadata", "tab.get", "tab.rename",
		"workspace.report_metadata", "workspace.get", "workspace.rename",
	} {
		t.Run(call, func(t *testing.T) {
			w := newWorld(t)
			pane := w.readyWorktree()
			hook, started := w.workingHook(pane.Pane), make(chan struct{})
			w.herdr.Before(call, func() { <-started; _ = hook.Process.Kill() })
			if err := hook.Start(); err != nil {
				t.Fatal(err)
			}
			if close(started); hook.Wait() == nil {
				t.Fatal("the hook never made that call")
			}
			w.finishes(pane)
		})
	}
}

func TestKilledAroundTheBranchRename(t *testing.T) {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Skip("no git")
	}
	for name, script := range map[string]string{"before": `kill -9 $PPID`, "after": `"$git" "$@"; kill -9 $PPID`} {
		for then, next := range map[string]func(*world, paneInWorktree){"an event": (*world).finishes, "undo": (*world).undoes} {
			t.Run(name+", then "+then, func(t *testing.T) {
				w := newWorld(t)
				pane := w.readyWorktree()
				w.Write(".local/bin/git", fmt.Sprintf("#!/bin/sh\ngit=%q\ncase $* in *--move*) /bin/rm \"$0\"; %s; exit;; esac\nexec \"$git\" \"$@\"\n", git, script))
				if w.Try(w.workingHook(pane.Pane)).Code == 0 {
					t.Fatal("the hook was not killed")
				}
				next(w, pane)
			})
		}
	}
}

func TestWatcherKilled(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the rig lists processes on Linux only")
	}
	for _, waitsFor := range []string{"the prompt", "the title", "the model"} {
		t.Run("while it waits for "+waitsFor, func(t *testing.T) {
			w := newWorld(t)
			pane := w.worktree(generated)
			folder, s := w.workspace(pane), w.start(pane)
			steps := []func(){func() { s.Prompt(oauth) }, func() { s.Title(oauthTitle) }}
			if waitsFor != "the prompt" {
				steps[0]()
				steps = steps[1:]
			}
			if waitsFor == "the model" {
				w.Setenv("EARMARK_ENGINE", "http")
				w.Setenv("EARMARK_HTTP_URL", w.Model.URL+"/v1")
				w.Model.Answer(model.Naming, model.Reply{Hang: true})
			}
			w.working(pane)
			w.Eventually("the watcher", func() bool {
				return len(w.watchers()) == 1 && (waitsFor != "the model" || len(w.Model.Requests(model.Naming)) == 1)
			})
			w.watchers()[0].Kill()
			w.Eventually("its end", func() bool { return len(w.watchers()) == 0 })

			w.Model.Answer(model.Naming, model.Reply{Text: oauthTitle + "\n" + oauthSlug})
			for _, step := range steps {
				step()
			}
			w.finishes(paneInWorktree{pane, folder})
		})
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		arrange func(w *world, transcript string)
		reason  string
	}{
		"missing transcript": {func(_ *world, path string) { _ = os.Remove(path) }, "stored no prompt"},
		"foreign transcript": {func(w *world, path string) { w.Write(path, "<html>\n</html>\n") }, "is not JSON"},
		"cut-off transcript": {func(w *world, path string) { w.Write(path, w.Read(path)[:40]) }, "no whole prompt"},
		"dead socket":        {func(w *world, _ string) { w.Setenv("HERDR_SOCKET_PATH", w.Path("dead")) }, "dead"},
		"state is no folder": {func(w *world, _ string) { w.Write(".local/state/earmark", "") }, "state folder"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			s := w.start(w.first)
			s.Prompt(oauth)
			c.arrange(w, s.Path)
			w.fire(w.hook("pane.focused", nil))
			w.has("the log", w.Read(filepath.Join(w.Dir, fmt.Sprintf("earmark-%d.log", os.Getuid())))+w.log(), c.reason)
			if writes := w.herdr.TakeWrites(); len(writes) > 0 {
				t.Errorf("wrote %v", writes)
			}
		})
	}
}

func TestBadSettingSendsNothing(t *testing.T) {
	w := newWorld(t)
	w.Write(".config/earmark/config.toml", fmt.Sprintf("engine = \"http\"\nhttp-url = %q\nlocal-only = 7\n", w.Model.URL+"/v1"))
	w.named(w.first, oauth, oauthTitle)
	w.settle()
	w.has("the log", w.log(), "local-only")
	if w.has("the tab", w.tab(w.first), "OAuth"); len(w.Model.Requests()) > 0 {
		t.Error("a model was asked")
	}
}

func TestFullDisk(t *testing.T) {
	w := newWorld(t)
	pane := w.readyWorktree()
	hook := w.workingHook(pane.Pane)
	// With no room for a single byte, every write fails as on a full disk.
	hook.Path, hook.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 0; exec "$0" "$1"`, hook.Path}, hook.Args[1:]...)
	w.fire(hook)
	if writes := w.herdr.TakeWrites(); len(writes) > 0 || w.branch(pane.Pane) != generated {
		t.Errorf("with no way to record it, wrote %v and renamed the branch to %s", writes, w.branch(pane.Pane))
	}
	w.finishes(pane)
}

func TestDamagedStateLosesNothingOfTheUsers(t *testing.T) {
	w := newWorld(t)
	mine := w.herdr.AddTab(w.first.WorkspaceID)
	w.named(w.first, oauth, oauthTitle)
	w.named(mine, importer, "Speed up CSV importer")
	w.herdr.RenameTab(mine.TabID, "mine")
	label := w.tab(w.first)

	files, _ := filepath.Glob(w.Path(".local/state/earmark/*/*/*.json"))
	if len(files) != 3 {
		t.Fatalf("state files: %v", files)
	}
	for _, file := range files {
		w.Write(file, w.Read(file)[:50])
	}
	w.settle()
	w.equal("the tabs", w.tab(w.first)+" "+w.tab(mine), label+" mine")
	w.equal("the task", w.task(w.first), oauthTitle)
	w.has("the log", w.log(), "is damaged")
}

func TestHugeTranscript(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("peak memory is read as Linux gives it")
	}
	w := newWorld(t)
	s := w.start(w.first)
	s.Prompt(strings.Repeat("2027-01-03 12:00:01 INFO request served in 12 ms\n", 1<<20) + oauth)
	s.Reply("Looking.")
	// A hole, which costs no disk, stands for a gigabyte of tool output.
	if err := os.Truncate(s.Path, 1<<30); err != nil {
		t.Fatal(err)
	}
	s.Reply("Done.")
	s.Title(oauthTitle)

	// The hook is alive, and past its reading, when it writes.
	hook, started, status := w.workingHook(w.first), make(chan struct{}), make(chan []byte, 1)
	w.herdr.Before("tab.rename", func() {
		<-started
		data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", hook.Process.Pid))
		status <- data
	})
	if err := hook.Start(); err != nil {
		t.Fatal(err)
	}
	if close(started); hook.Wait() != nil {
		t.Fatal("the hook failed")
	}
	w.equal("the task", w.task(w.first), oauthTitle)
	_, peak, _ := strings.Cut(string(<-status), "VmHWM:")
	var kilobytes int
	if _, err := fmt.Sscan(peak, &kilobytes); err != nil || kilobytes > 40<<10 {
		t.Errorf("peak memory: %d kB, %v", kilobytes, err)
	}
	t.Logf("peak memory: %d kB", kilobytes)
}

func TestNoteThatCannotBeTakenEndsTheHook(t *testing.T) {
	w := newWorld(t)
	w.named(w.first, oauth, oauthTitle)
	boards, _ := filepath.Glob(w.Path(".local/state/earmark/servers/*/board.json"))
	// A folder in the way fails the move as a read-only disk would, and for root too.
	w.Write(filepath.Join(filepath.Dir(boards[0]), "note", "file"), "")
	w.Write(filepath.Join(filepath.Dir(boards[0]), "inbox", "stuck"), `{"version":1,"data":{}}`)

	hook := w.workingHook(w.first)
	if err := hook.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(10*time.Second, func() { _ = hook.Process.Kill() }).Stop()
	if err := hook.Wait(); err != nil {
		t.Fatalf("the hook did not end by itself: %v", err)
	}
	w.has("the log", w.log(), "stuck")
}

func TestWatcherOutlastsAFailedLook(t *testing.T) {
	w := newWorld(t)
	s := w.start(w.first)
	w.working(w.first)
	s.Prompt(oauth)
	w.Eventually("the watcher's first name", func() bool { return w.herdr.Workspace(w.first.WorkspaceID).Tokens["task"] != "" })
	if err := os.Rename(w.herdr.Socket, w.herdr.Socket+".away"); err != nil {
		t.Fatal(err)
	}
	s.Title(oauthTitle)
	w.Eventually("the failure", func() bool { return strings.Contains(w.log(), filepath.Base(w.herdr.Socket)) })
	if err := os.Rename(w.herdr.Socket+".away", w.herdr.Socket); err != nil {
		t.Fatal(err)
	}
	w.EventuallyEqual("the task", oauthTitle, func() string { return w.task(w.first) })
}

func TestFailedModelJobRunsAtTheNextEvent(t *testing.T) {
	w := newWorld(t)
	w.Setenv("EARMARK_ENGINE", "http")
	w.Setenv("EARMARK_HTTP_URL", w.Model.URL+"/v1")
	// Inside tmux, the watcher stays for the other pane.
	w.Setenv("TMUX", "socket,1,0")
	w.start(w.herdr.AddTab(w.first.WorkspaceID))
	w.Model.Answer(model.Naming, model.Reply{Text: oauthTitle + "\n" + oauthSlug})
	s := w.start(w.first)
	s.Prompt(oauth)
	name := ledger.Digest("claude", s.ID)
	obstacle := w.Path(filepath.Join(".local/state/earmark/sessions", name[len(name)-2:], name+".json.call"))
	w.Write(filepath.Join(obstacle, "file"), "")
	w.working(w.first)
	w.Eventually("the failure", func() bool { return strings.Contains(w.log(), ".call") })

	if err := os.RemoveAll(obstacle); err != nil {
		t.Fatal(err)
	}
	w.working(w.first)
	w.EventuallyEqual("the task", oauthTitle, func() string { return w.task(w.first) })
}

// With its settings locked, git renames the branch and then reports a failure.
func TestRenameThatGitReportsAsFailed(t *testing.T) {
	w := newWorld(t)
	pane := w.readyWorktree()
	w.Write(filepath.Join(w.Project, ".git", "config.lock"), "")
	w.working(pane.Pane)
	w.finishes(pane)
}
