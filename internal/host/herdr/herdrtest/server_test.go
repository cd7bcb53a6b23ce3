//go:build unix

package herdrtest_test

import (
	"testing"

	"earmark/internal/host/herdr/api"
	"earmark/internal/host/herdr/herdrtest"
)

func TestWhatATestSetsReachesTheClient(t *testing.T) {
	t.Parallel()
	s := herdrtest.New(t)
	c, p := s.Client(), s.AddWorkspace("/src/shop")
	worktree := api.Worktree{CheckoutPath: "/src/shop", RepoRoot: "/src/main", Linked: true}
	processes := api.ProcessInfo{ShellPID: 7, Foreground: []api.Process{{PID: 8, Name: "pi", Argv: []string{"pi", "a b"}}}}
	s.SetWorktree(p.WorkspaceID, worktree)
	s.SetProcesses(p.ID, processes)
	s.SetScreen(p.ID, "> fix it\n")
	s.SetAgent(p.ID, "pi")
	s.SetStatus(p.ID, "working")
	s.RenameWorkspace(p.WorkspaceID, "workspace")
	s.RenamePane(p.ID, "pane")
	s.RenameAgent(p.ID, "name")

	equal(t, must(c.Snapshot()), s.Snapshot())
	equal(t, must(c.ProcessInfo(p.ID)), processes)
	equal(t, must(c.ReadScreen(p.ID)), "> fix it\n")
	equal(t, s.Workspace(p.WorkspaceID), api.Workspace{ID: p.WorkspaceID, Label: "workspace", Worktree: worktree})
	p.Agent, p.Status, p.Label, p.AgentName = "pi", "working", "pane", "name"
	equal(t, s.Pane(p.ID), p)
	equal(t, len(s.TakeWrites()), 0)
}

func TestAUserCanRaceAWrite(t *testing.T) {
	t.Parallel()
	s := herdrtest.New(t)
	c, p := s.Client(), s.AddWorkspace("/src/shop")
	s.Before("tab.get", func() { s.RenameTab(p.TabID, "mine") })
	equal(t, must(c.Tab(p.TabID)).Label, "mine")
	ok(t, c.RenameTab(p.TabID, "ours"))
	equal(t, must(c.Tab(p.TabID)), s.Tab(p.TabID))
	equal(t, s.Tab(p.TabID).Label, "ours")

	var writes []string
	for _, call := range append(s.TakeWrites(), s.TakeWrites()...) {
		writes = append(writes, call.Method+" "+call.Params.Get("label").Str)
	}
	equal(t, writes, []string{"tab.rename ours"})
}
