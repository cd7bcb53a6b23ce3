//go:build unix

package herdrtest_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"earmark/internal/host/herdr/api"
	"earmark/internal/host/herdr/herdrtest"
)

type tokens = map[string]string

func refused(t *testing.T, err error, code string) {
	t.Helper()
	if refusal, is := errors.AsType[*api.Error](err); !is || refusal.Code != code {
		t.Errorf("got %v, want %s", err, code)
	}
}

func second[T any](_ T, err error) error { return err }

// shows checks a pane's title, display agent and task token.
func shows(t *testing.T, c api.Client, paneID string, want ...string) {
	t.Helper()
	p := must(c.Pane(paneID))
	equal(t, []string{p.Title, p.DisplayAgent, p.Tokens["task"]}, want)
}

func tabLabels(c api.Client) (labels []string) {
	for _, tab := range must(c.Snapshot()).Tabs {
		labels = append(labels, tab.ID+"="+tab.Label)
	}
	return labels
}

func TestSnapshot(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		w.AddTab(first.WorkspaceID)
		split := w.AddPane(first.TabID)
		w.AddWorkspace(folder(t, "blog"))
		w.Focus(split.ID)

		s := must(c.Snapshot())
		equal(t, s.Version, must(c.Ping()))
		equal(t, s.FocusedPaneID, "w1:p3")
		equal(t, s.Workspaces, []api.Workspace{{ID: "w1", Label: "shop"}, {ID: "w2", Label: "blog"}})
		equal(t, tabLabels(c), []string{"w1:t1=1", "w1:t2=2", "w2:t1=1"})
		var order []string
		for _, p := range s.Panes {
			order = append(order, p.ID)
		}
		equal(t, order, []string{"w1:p1", "w1:p3", "w1:p2", "w2:p1"})
		equal(t, s.Panes[1], api.Pane{
			ID: "w1:p3", TerminalID: split.TerminalID, WorkspaceID: "w1", TabID: "w1:t1",
			Focused: true, Status: "unknown", Cwd: first.Cwd, ForegroundCwd: first.Cwd,
		})
		equal(t, must(c.Tab("w1:t2")), api.Tab{ID: "w1:t2", WorkspaceID: "w1", Label: "2"})
		equal(t, must(c.Workspace("w2")), s.Workspaces[1])
	})
}

func TestWhatIsGoneIsNotFound(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, _ api.Pane) {
		p := w.AddWorkspace(folder(t, "blog"))
		w.ClosePane(p.ID)
		refused(t, second(c.Pane(p.ID)), "pane_not_found")
		refused(t, second(c.ProcessInfo(p.ID)), "pane_not_found")
		refused(t, second(c.ReadScreen(p.ID)), "pane_not_found")
		refused(t, c.RenamePane(p.ID, "x"), "pane_not_found")
		refused(t, c.ReportPane(api.PaneReport{PaneID: p.ID, Source: "us"}), "pane_not_found")
		refused(t, c.RenameAgent(p.ID, "x"), "agent_not_found")
		refused(t, second(c.Tab(p.TabID)), "tab_not_found")
		refused(t, c.RenameTab(p.TabID, "x"), "tab_not_found")
		refused(t, second(c.Workspace(p.WorkspaceID)), "workspace_not_found")
		refused(t, c.RenameWorkspace(p.WorkspaceID, "x"), "workspace_not_found")
		refused(t, c.ReportWorkspace(p.WorkspaceID, "us", tokens{"task": "x"}, 1), "workspace_not_found")
		refused(t, c.OpenPopup("absent", "popup", nil), "plugin_not_found")
	})
}

func TestATabLabelIsItsPositionUntilRenamed(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		for range 3 {
			w.AddTab(first.WorkspaceID)
		}
		ok(t, c.RenameTab("w1:t3", "3"))
		w.CloseTab(first.TabID)
		w.AddTab(first.WorkspaceID)
		equal(t, tabLabels(c), []string{"w1:t2=1", "w1:t3=3", "w1:t4=3", "w1:t5=4"})
		w.MoveTab("w1:t5", 0)
		ok(t, c.RenameTab("w1:t4", ""))
		equal(t, tabLabels(c), []string{"w1:t5=1", "w1:t2=2", "w1:t3=3", "w1:t4="})
	})
}

func TestAWorkspaceLabelFollowsItsFolderUntilRenamed(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		inside := folder(t, "blog/src")
		git(t, filepath.Dir(inside), "init")
		equal(t, must(c.Workspace(w.AddWorkspace(inside).WorkspaceID)).Label, "blog")
		w.SetCwd(first.ID, inside)
		equal(t, must(c.Workspace(first.WorkspaceID)).Label, "src")
		ok(t, c.RenameWorkspace(first.WorkspaceID, ""))
		w.SetCwd(first.ID, first.Cwd)
		equal(t, must(c.Workspace(first.WorkspaceID)).Label, "")
	})
}

func TestLabelsAreStoredAsSent(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, _ world, c api.Client, first api.Pane) {
		label := " \"修复\" \\ <é>\x1b[1m\n👩‍💻" + strings.Repeat("x", 200) + " "
		ok(t, c.RenameTab(first.TabID, label))
		ok(t, c.RenameWorkspace(first.WorkspaceID, label))
		ok(t, c.RenamePane(first.ID, label))
		s := must(c.Snapshot())
		equal(t, []string{s.Tabs[0].Label, s.Workspaces[0].Label, s.Panes[0].Label}, []string{label, label, strings.TrimSpace(label)})

		ok(t, c.RenamePane(first.ID, ""))
		ok(t, c.RenameTab(first.TabID, "not \xff UTF-8"))
		s = must(c.Snapshot())
		equal(t, []string{s.Panes[0].Label, s.Tabs[0].Label}, []string{"", "not \ufffd UTF-8"})
	})
}

func TestAgentNames(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		name := func() string { return must(c.Snapshot()).Panes[0].AgentName }
		other := w.AddTab(first.WorkspaceID)
		refused(t, c.RenameAgent(first.ID, "fix"), "agent_not_found")
		w.SetAgent(first.ID, "claude")
		w.SetAgent(other.ID, "codex")
		for _, bad := range []string{"Fix", "2fa", "_fix", "fix it", "修复", strings.Repeat("x", 33)} {
			refused(t, c.RenameAgent(first.ID, bad), "invalid_agent_name")
		}
		ok(t, c.RenameAgent(first.ID, "fix-2_fa"))
		ok(t, c.RenameAgent(first.ID, "fix-2_fa"))
		refused(t, c.RenameAgent(other.ID, "fix-2_fa"), "agent_name_taken")

		session := api.AgentSession{Agent: "claude", Kind: "id", Value: "one"}
		w.SetSession(first.ID, session)
		equal(t, must(c.Pane(first.ID)).Session, session)
		equal(t, name(), "fix-2_fa")
		session.Value = "two"
		w.SetSession(first.ID, session)
		equal(t, name(), "")

		ok(t, c.RenameAgent(first.ID, "fix"))
		ok(t, c.RenameAgent(first.ID, ""))
		equal(t, name(), "")

		ok(t, c.RenameAgent(first.ID, "fix"))
		w.SetAgent(first.ID, "")
		equal(t, name(), "")
		equal(t, must(c.Pane(first.ID)).Session, api.AgentSession{})
	})
}

func TestAReportIsTheWholePresentation(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, _ world, c api.Client, first api.Pane) {
		report := func(source, title, displayAgent string, patch tokens) {
			ok(t, c.ReportPane(api.PaneReport{PaneID: first.ID, Source: source, Title: title, DisplayAgent: displayAgent, Tokens: patch}))
		}
		report("us", "title", "agent", tokens{"task": "task"})
		shows(t, c, first.ID, "title", "agent", "task")
		report("us", "title", "", nil)
		shows(t, c, first.ID, "title", "", "task")
		report("us", " ", "agent", tokens{"task": ""})
		shows(t, c, first.ID, "", "agent", "")

		report("them", "theirs", "", tokens{"task": "theirs"})
		report("us", "ours", "", tokens{"task": "ours"})
		shows(t, c, first.ID, "ours", "", "ours")
		report("us", "", "", tokens{"task": ""})
		shows(t, c, first.ID, "theirs", "", "")

		untidy, tidy := " a\tb"+strings.Repeat("字", 90), "ab"+strings.Repeat("字", 78)
		report("us", untidy, untidy, tokens{"task": untidy})
		shows(t, c, first.ID, tidy, tidy, tidy)
	})
}

func TestBadReportsAreRefused(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, _ world, c api.Client, first api.Pane) {
		many := func(prefix string, n int) tokens {
			patch := tokens{}
			for i := range n {
				patch[prefix+strings.Repeat("x", i)] = "value"
			}
			return patch
		}
		report := func(source string, patch tokens) error {
			return c.ReportPane(api.PaneReport{PaneID: first.ID, Source: source, Tokens: patch})
		}
		refused(t, report("", nil), "invalid_metadata_source")
		refused(t, report("two words", nil), "invalid_metadata_source")
		refused(t, report("us", tokens{"$task": "x"}), "invalid_metadata_token")
		refused(t, report("us", many("a", 17)), "invalid_metadata_token")
		ok(t, report("us", many("a", 16)))
		ok(t, report("us", many("b", 16)))
		refused(t, report("us", many("c", 1)), "metadata_token_limit")
		refused(t, c.ReportWorkspace(first.WorkspaceID, "us", nil, 1), "invalid_metadata_token")
	})
}

func TestAStaleReportIsIgnored(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, _ world, c api.Client, first api.Pane) {
		const large = 1 << 62 // nanoseconds since 1970 are past what a float holds exactly
		for _, step := range []struct {
			source     string
			seq        uint64
			text, want string
		}{
			{"us", large, "first", "first"},
			{"us", large, "same number", "first"},
			{"us", large - 1, "older", "first"},
			{"us", large + 1, "newer", "newer"},
			{"us", 0, "no number", "no number"},
			{"them", 1, "theirs", "theirs"},
		} {
			patch := tokens{"task": step.text}
			ok(t, c.ReportPane(api.PaneReport{PaneID: first.ID, Source: step.source, Title: step.text, Tokens: patch, Seq: step.seq}))
			ok(t, c.ReportWorkspace(first.WorkspaceID, step.source, patch, step.seq))
			shows(t, c, first.ID, step.want, "", step.want)
			equal(t, must(c.Workspace(first.WorkspaceID)).Tokens, tokens{"task": step.want})
		}
		ok(t, c.ReportWorkspace(first.WorkspaceID, "us", tokens{"task": ""}, large+2))
		equal(t, must(c.Workspace(first.WorkspaceID)).Tokens, nil)
	})
}

func TestTheAgentGuard(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		report := func(text string) {
			ok(t, c.ReportPane(api.PaneReport{PaneID: first.ID, Source: "us", Agent: "claude", Title: text, Tokens: tokens{"task": text}}))
		}
		report("early")
		shows(t, c, first.ID, "", "", "early")
		w.SetAgent(first.ID, "claude")
		shows(t, c, first.ID, "early", "", "early")

		w.SetAgent(first.ID, "")
		shows(t, c, first.ID, "", "", "early")
		report("late")
		shows(t, c, first.ID, "", "", "early")
		report("")
		shows(t, c, first.ID, "", "", "")
		w.SetAgent(first.ID, "claude")
		shows(t, c, first.ID, "", "", "")
	})
}

func TestTerminalTitles(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		for title, want := range map[string]string{"✳ Fix login": "Fix login", "⠋ Fix | shop": "Fix | shop", "π - shop": "π - shop"} {
			w.SetTerminalTitle(first.ID, title)
			equal(t, must(c.Pane(first.ID)).TerminalTitleStripped, want)
		}
	})
}

func TestAMovedPaneAnswersToItsOldID(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		ok(t, c.ReportPane(api.PaneReport{PaneID: first.ID, Source: "us", Title: "title", Tokens: tokens{"task": "task"}}))
		equal(t, w.MovePane(first.ID, w.AddTab(first.WorkspaceID).TabID).ID, first.ID)
		w.MovePane(first.ID, w.AddWorkspace(folder(t, "blog")).TabID)
		moved := must(c.Pane(first.ID))
		equal(t, []string{moved.ID, moved.TabID, moved.TerminalID}, []string{"w2:p2", "w2:t1", first.TerminalID})
		shows(t, c, moved.ID, "title", "", "task")
		equal(t, tabLabels(c), []string{"w1:t2=1", "w2:t1=1"})
	})
}

func TestARestartKeepsLabelsAndLosesMetadata(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		closed := w.AddWorkspace(folder(t, "blog"))
		w.CloseWorkspace(closed.WorkspaceID)
		session := api.AgentSession{Agent: "claude", Kind: "id", Value: "one"}
		w.SetAgent(first.ID, "claude")
		w.SetSession(first.ID, session)
		ok(t, c.RenameAgent(first.ID, "name"))
		ok(t, c.RenamePane(first.ID, "pane"))
		ok(t, c.RenameTab(first.TabID, "tab"))
		ok(t, c.RenameWorkspace(first.WorkspaceID, "workspace"))
		ok(t, c.ReportPane(api.PaneReport{PaneID: first.ID, Source: "us", Title: "title", Tokens: tokens{"task": "task"}, Seq: 9}))
		ok(t, c.ReportWorkspace(first.WorkspaceID, "us", tokens{"task": "task"}, 9))

		w.Restart()
		s := must(c.Snapshot())
		equal(t, s.Workspaces, []api.Workspace{{ID: first.WorkspaceID, Label: "workspace"}})
		equal(t, tabLabels(c), []string{first.TabID + "=tab"})
		p := s.Panes[0]
		equal(t, []any{p.ID, p.Label, p.Session, p.TerminalID == first.TerminalID}, []any{first.ID, "pane", session, false})
		equal(t, []string{p.Agent, p.Status, p.AgentName}, []string{"claude", "idle", ""})
		shows(t, c, first.ID, "", "", "")
		ok(t, c.ReportPane(api.PaneReport{PaneID: first.ID, Source: "us", Title: "again", Seq: 1}))
		shows(t, c, first.ID, "again", "", "")
		equal(t, w.AddWorkspace(folder(t, "wiki")).ID, closed.ID)
	})
}

func TestTheEventsThatWritesFire(t *testing.T) {
	t.Parallel()
	contract(t, func(t *testing.T, w world, c api.Client, first api.Pane) {
		root := folder(t, "probe")
		events := w.installPlugin(root)
		equal(t, must(c.Plugins()), []api.Plugin{{ID: "probe", Enabled: true, Root: root}})

		report := api.PaneReport{PaneID: first.ID, Source: "us", Title: "title"}
		ok(t, c.ReportPane(report))
		report.Tokens = tokens{"task": "task"}
		ok(t, c.ReportPane(report))
		ok(t, c.ReportWorkspace(first.WorkspaceID, "us", report.Tokens, 1))
		ok(t, c.RenamePane(first.ID, "pane"))
		ok(t, c.Notify("title", "body"))
		ok(t, c.RenameTab(first.TabID, "tab"))
		ok(t, c.RenameTab(first.TabID, "tab"))
		ok(t, c.RenameWorkspace(first.WorkspaceID, "workspace"))

		const tab = `tab.renamed {"data":{"label":"tab","tab_id":"w1:t1","type":"tab_renamed","workspace_id":"w1"},"event":"tab_renamed"}`
		want := []string{
			`pane.agent_status_changed {"data":{"agent_status":"unknown","pane_id":"w1:p1","title":"title",` +
				`"type":"pane_agent_status_changed","workspace_id":"w1"},"event":"pane_agent_status_changed"}`,
			tab, tab,
			`workspace.renamed {"data":{"label":"workspace","type":"workspace_renamed","workspace_id":"w1"},"event":"workspace_renamed"}`,
		}
		eventually(t, "the hooks", func() bool { return len(events()) >= len(want) })
		var got []string
		for _, event := range events() {
			name, data, _ := strings.Cut(event, " ")
			got = append(got, name+" "+gjson.Get(data, `@pretty:{"sortKeys":true}|@ugly`).Raw)
		}
		slices.Sort(got)
		equal(t, got, want)
	})
}

func TestRealScreenProcessesAndPopup(t *testing.T) {
	t.Parallel()
	w := realWorld{herdrtest.StartReal(t), t}
	c, p := w.Client(), w.AddWorkspace(folder(t, "shop"))
	w.Call("pane.send_text", params{"pane_id": p.ID, "text": `printf '\033[1m%s\033[0m text\n' bold; cat -u` + "\n"})
	var info api.ProcessInfo
	eventually(t, "cat to run", func() bool {
		info = must(c.ProcessInfo(p.ID))
		return len(info.Foreground) == 1 && slices.Equal(info.Foreground[0].Argv, []string{"cat", "-u"})
	})
	if cat := info.Foreground[0]; cat.Name != "cat" || cat.PID == 0 || info.ShellPID == 0 || cat.PID == info.ShellPID {
		t.Errorf("processes: %+v", info)
	}
	eventually(t, "plain text on the screen", func() bool { return strings.Contains(must(c.ReadScreen(p.ID)), "bold text") })

	root := folder(t, "probe")
	w.installPlugin(root)
	ok(t, c.OpenPopup("probe", "popup", map[string]string{"GREETING": "你好"}))
	eventually(t, "the popup to run", func() bool {
		greeting, _ := os.ReadFile(filepath.Join(root, "greeting"))
		return string(greeting) == "你好\n"
	})
}

func TestRealWorktree(t *testing.T) {
	t.Parallel()
	w := realWorld{herdrtest.StartReal(t), t}
	repo := folder(t, "shop")
	git(t, repo, "init")
	git(t, repo, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "start")
	checkout := filepath.Join(filepath.Dir(repo), "linked")
	created := w.Call("worktree.create", params{"workspace_id": w.AddWorkspace(repo).WorkspaceID, "path": checkout})
	id := created.Get("workspace.workspace_id").Str
	equal(t, must(w.Client().Workspace(id)), api.Workspace{
		ID: id, Label: "linked", Worktree: api.Worktree{CheckoutPath: checkout, RepoRoot: repo, Linked: true},
	})
}

func git(t *testing.T, dir string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "git", args...)
	command.Dir, command.Env = dir, []string{"GIT_CONFIG_NOSYSTEM=1"}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, output)
	}
}
