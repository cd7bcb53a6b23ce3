package plugin

import (
	"testing"

	"earmark/internal/host/herdr/api"
	"earmark/internal/host/herdr/herdrtest"
)

func TestPromptAndTitleAfterTheEvent(t *testing.T) {
	w := newWorld(t)
	s := w.start(w.first)
	w.working(w.first)
	s.Prompt(oauth)
	w.Eventually("the offline name", func() bool { return w.tab(w.first) != "1" })
	w.has("the tab", w.tab(w.first), "OAuth")
	s.Title(oauthTitle)
	w.EventuallyEqual("the task", oauthTitle, func() string { return w.task(w.first) })
	w.settle()

	pane := w.herdr.Pane(w.first.ID)
	w.equal("the pane's title", pane.Title, oauthTitle)
	w.equal("the workspace's task", w.herdr.Workspace(pane.WorkspaceID).Tokens["task"], oauthTitle)
	w.equal("what is no default target", pane.DisplayAgent+pane.Label+pane.AgentName+w.workspace(pane), "shop")

	w.herdr.TakeWrites()
	s.Prompt(importer)
	w.working(w.first)
	if w.settle(); len(w.herdr.TakeWrites()) > 0 {
		t.Error("a later turn wrote something")
	}
}

func TestLeavingAndTheNextSession(t *testing.T) {
	w := newWorld(t)
	w.named(w.first, oauth, oauthTitle)
	label := w.tab(w.first)
	w.herdr.SetAgent(w.first.ID, "")
	w.settle()
	w.equal("the tab", w.tab(w.first), label)
	w.equal("the tokens", w.task(w.first)+w.herdr.Workspace(w.first.WorkspaceID).Tokens["task"], "")

	s := w.start(w.first)
	w.settle()
	w.equal("the tab of a session with no prompt", w.tab(w.first), "1")
	w.herdr.AddTab(w.first.WorkspaceID)
	w.herdr.MoveTab(w.first.TabID, 1)
	w.settle()
	w.equal("the number of a tab that moved", w.tab(w.first), "2")

	s.Prompt(importer)
	s.Rename("lane 2")
	w.settle()
	w.equal("the tab", w.tab(w.first), "lane 2")
}

func TestUsersLabelsStay(t *testing.T) {
	w := newWorld(t)
	w.Setenv("EARMARK_TARGETS", "tab,sidebar,pane,agent,workspace")
	w.herdr.SetAgent(w.first.ID, "claude")
	s := w.start(w.first)
	w.herdr.RenameTab(w.first.TabID, "lane-2")
	w.herdr.RenamePane(w.first.ID, "left")
	w.herdr.RenameAgent(w.first.ID, "builder")
	w.herdr.RenameWorkspace(w.first.WorkspaceID, "client work")
	s.Prompt(oauth)
	s.Title(oauthTitle)
	w.working(w.first)

	pane := w.herdr.Pane(w.first.ID)
	w.equal("the labels", w.tab(pane)+"|"+pane.Label+"|"+pane.AgentName+"|"+w.workspace(pane), "lane-2|left|builder|client work")
	w.equal("what would hide them", pane.Title+pane.DisplayAgent, "")
	w.equal("the task", w.task(pane), oauthTitle)

	w.herdr.RenameTab(pane.TabID, "")
	w.herdr.RenamePane(pane.ID, "")
	w.herdr.RenameAgent(pane.ID, "")
	w.herdr.RenameWorkspace(pane.WorkspaceID, "")
	w.settle()
	pane = w.herdr.Pane(pane.ID)
	w.equal("the labels handed back", w.tab(pane)+"|"+pane.Label+"|"+pane.AgentName+"|"+w.workspace(pane),
		"shop|"+oauthTitle+"|fix-oauth-login-redirect|"+oauthTitle)
}

func TestRenameThatCrossesOurs(t *testing.T) {
	for _, call := range []string{"tab.get", "tab.rename"} {
		t.Run("before "+call, func(t *testing.T) {
			w := newWorld(t)
			w.herdr.Before(call, func() { w.herdr.RenameTab(w.first.TabID, "mine") })
			w.named(w.first, oauth, oauthTitle)
			w.fire(w.hook("tab.renamed", map[string]string{"tab_id": w.first.TabID, "label": "mine"}))
			w.settle()
			w.equal("the tab", w.tab(w.first), "mine")
			w.equal("the sidebar", w.herdr.Pane(w.first.ID).DisplayAgent, oauthTitle)
		})
	}
}

func TestTwoAgentsInOneTabAndOneMoves(t *testing.T) {
	w := newWorld(t)
	w.Setenv("EARMARK_TARGETS", "tab,sidebar,pane")
	second := w.herdr.AddPane(w.first.TabID)
	w.named(second, importer, "Speed up CSV importer")
	w.named(w.first, oauth, oauthTitle)
	w.has("the tab", w.tab(w.first), "CSV")
	w.equal("the other's sidebar row", w.herdr.Pane(w.first.ID).DisplayAgent, oauthTitle)

	moved := w.herdr.MovePane(second.ID, w.herdr.AddWorkspace(w.Home).TabID)
	w.settle()
	w.has("the old tab", w.tab(w.first), "OAuth")
	w.has("the new tab", w.tab(moved), "CSV")
	w.herdr.SetAgent(moved.ID, "")
	w.settle()
	w.equal("the moved pane's label", w.herdr.Pane(moved.ID).Label, "")
}

func TestSiblingsAreToldApart(t *testing.T) {
	w := newWorld(t)
	panes := []api.Pane{w.first, w.herdr.AddTab(w.first.WorkspaceID), w.herdr.AddTab(w.first.WorkspaceID)}
	seen := map[string]bool{}
	for i, prompt := range []string{"fix the login bug on Android", "fix the login bug on iOS", "fix the login bug on iOS"} {
		w.named(panes[i], prompt, "Fix login bug")
		seen["tab "+w.tab(panes[i])], seen["task "+w.task(panes[i])] = true, true
	}
	w.equal("the first one's name", w.task(w.first), "Fix login bug")
	w.has("the second one's tab", w.tab(panes[1]), "iOS")
	if len(seen) != 6 {
		t.Errorf("names: %v", seen)
	}
}

func TestRestartRestoresMetadata(t *testing.T) {
	w := newWorld(t)
	s := w.named(w.first, oauth, oauthTitle)
	label := w.tab(w.first)
	w.herdr.Restart()
	w.herdr.SetAgent(w.first.ID, "")
	w.herdr.TakeWrites()
	w.fire(w.hook("startup", nil))
	w.resume(w.first, s) // and no event comes
	w.EventuallyEqual("the task", oauthTitle, func() string { return w.task(w.first) })

	// An agent can show no session for a moment while it loads the old one.
	w.herdr.SetAgent(w.first.ID, "claude")
	w.fire(w.hook("pane.focused", nil))
	w.equal("the task meanwhile", w.task(w.first), "")
	w.resume(w.first, s)
	w.EventuallyEqual("the task", oauthTitle, func() string { return w.task(w.first) })
	for _, call := range w.herdr.TakeWrites() {
		if call.Method == "tab.rename" {
			t.Errorf("the tab %q was renamed: %s", label, call.Params)
		}
	}
}

func TestTwoServersWithTheSameIDs(t *testing.T) {
	w := newWorld(t)
	w.named(w.first, oauth, oauthTitle)
	label := w.tab(w.first)

	other := *w
	other.herdr = herdrtest.New(t)
	other.herdr.AddWorkspace(w.Project)
	w.Setenv("HERDR_SOCKET_PATH", other.herdr.Socket)
	other.herdr.RenameTab(w.first.TabID, label)
	other.named(w.first, importer, "Speed up CSV importer")
	w.equal("the other server's tab, which its user named", other.tab(w.first), label)
}

func TestUnknownAgentsTerminalTitle(t *testing.T) {
	w := newWorld(t)
	w.herdr.SetAgent(w.first.ID, "gemini")
	for _, c := range [][2]string{{"user@host: ~/shop", ""}, {oauthTitle, oauthTitle}, {"Thinking…", oauthTitle}} {
		w.herdr.SetTerminalTitle(w.first.ID, c[0])
		w.settle()
		w.equal("the task after "+c[0], w.task(w.first), c[1])
	}
}
