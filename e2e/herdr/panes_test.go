package herdr_test

import (
	"strings"
	"testing"
	"time"

	"earmark/e2e/rig"
)

// Codex's daemon runs every pane's hooks with the first pane's variables, so herdr binds the wrong sessions.
func TestThreeCodexPanesInOneFolder(t *testing.T) {
	s := prepare(t, rig.Codex)
	s.UseCodexDaemon()
	s.enter(s.Herdr())
	tasks := []task{oauth, invoices, flaky}
	var tuis []tui
	for range tasks {
		tuis = append(tuis, s.start(s.h.NewTab(), rig.Codex))
	}
	for _, i := range []int{1, 0, 2} {
		s.work(tuis[i], tasks[i])
	}
	if tuis[0].pane.Info().Session.Value == "" || tuis[2].pane.Info().Session.Value != "" {
		t.Errorf("herdr no longer gives the first pane every session: %+v", s.h.Snapshot().Panes)
	}

	tuis[1].Prompt("/clear")
	s.work(tuis[1], postgres)
	s.shows(tuis[0].pane, oauth.final())
	s.shows(tuis[1].pane, postgres.final())
	s.shows(tuis[2].pane, flaky.final())
	s.onlyBore(tuis[0].pane, []task{oauth})
	s.onlyBore(tuis[1].pane, []task{invoices, postgres}, "3")
	s.onlyBore(tuis[2].pane, []task{flaky})
	s.wantCalls(0)
}

func TestUsersTabLabelWins(t *testing.T) {
	s := open(t, rig.Claude)
	pane := s.h.First()
	sidebar := func() string { return pane.Info().DisplayAgent }
	handBack := func(k task) {
		s.renameTab(pane, "")
		s.shows(pane, k.final())
		s.EventuallyEqual("the sidebar's second row", "", sidebar)
	}
	keeps := func(label string, k task) {
		s.stays("the tab", label, pane.TabLabel)
		s.EventuallyEqual("the sidebar's second row", k.title, sidebar)
	}

	s.renameTab(pane, "before")
	in := s.start(pane, rig.Claude)
	s.work(in, oauth)
	keeps("before", oauth)
	s.onlyBore(pane, nil, "before")
	handBack(oauth)

	in.Prompt("/clear")
	release := s.begin(in, invoices)
	s.shows(pane, invoices.offline())
	s.renameTab(pane, "during")
	release()
	s.finish(in, invoices)
	keeps("during", invoices)
	handBack(invoices)

	s.renameTab(pane, "after")
	keeps("after", invoices)
	in.Prompt("/clear")
	s.work(in, flaky)
	keeps("after", flaky)
}

func TestTwoAgentsInOneTab(t *testing.T) {
	s := open(t, rig.Claude, rig.Grok)
	left := s.h.First()
	right := left.Split()
	s.Launch(left, rig.Claude)
	second, first := s.start(right, rig.Grok), s.attach(left, rig.Claude)
	s.work(first, oauth)
	s.work(second, invoices)

	s.EventuallyEqual("the second agent's row", invoices.title, func() string { return right.Info().DisplayAgent })
	s.AwaitText(s.h.Client, invoices.title)
	s.shows(left, oauth.final())
	s.onlyBore(left, []task{oauth})

	left.Close()
	s.shows(right, invoices.final())
	s.EventuallyEqual("the second agent's row", "", func() string { return right.Info().DisplayAgent })
}

func TestSiblingsAreToldApart(t *testing.T) {
	s := open(t, rig.Claude)
	panes := []*rig.HerdrPane{s.h.First(), s.h.NewTab(), s.h.NewTab()}
	tuis := s.startAll(rig.Claude, panes...)
	const shared = "Fix flaky test"
	for i, prompt := range []string{
		"fix the flaky test. It keeps failing in billing",
		"fix the flaky test. It keeps failing in search",
		"fix the flaky test. It keeps failing in billing",
	} {
		in := tuis[i]
		release := s.hold(task{prompt: prompt, title: shared})
		in.Prompt(prompt)
		s.Eventually("a name", func() bool { return in.pane.Task() != "" })
		release()
		s.rest(in)
	}

	s.stays("the first session's name", shared, panes[0].Task)
	s.Eventually("the second label to say what differs", func() bool { return strings.Contains(strings.ToLower(panes[1].TabLabel()), "search") })
	seen := map[string]string{}
	for _, pane := range panes {
		for _, text := range []string{pane.Task(), pane.TabLabel()} {
			if other, ok := seen[text]; ok && other != pane.ID {
				t.Errorf("%s and %s both show %q", other, pane.ID, text)
			}
			seen[text] = pane.ID
		}
	}
}

// herdr keeps labels over a restart but loses metadata, and shows each agent as idle before its process is back.
func TestSixSessionsAndARestart(t *testing.T) {
	agents := []rig.Agent{rig.Claude, rig.Pi, rig.Codex, rig.Opencode, rig.Grok, rig.Claude}
	tasks := []task{oauth, invoices, flaky, postgres, darkMode, limits}
	s := open(t, agents[:5]...)
	panes := []*rig.HerdrPane{s.h.First()}
	for i, agent := range agents {
		if i > 0 {
			panes = append(panes, s.h.NewTab())
		}
		s.work(s.start(panes[i], agent), tasks[i])
		s.shows(panes[i], tasks[i].final())
	}
	for _, k := range tasks {
		s.Eventually("the tab bar and the sidebar to show "+k.final().Label, func() bool {
			tabBar, below, _ := strings.Cut(s.h.Screen(), "\n")
			return strings.Contains(tabBar, k.final().Label) && strings.Contains(below, "shop · "+k.final().Label)
		})
	}
	s.renameTab(panes[2], "mine")

	s.h.Stop()
	s.Write("witness/"+renamesFile, "")
	s.h.Start()
	var tuis []tui
	for i, pane := range panes {
		s.AwaitText(pane, tasks[i].prompt)
		tuis = append(tuis, s.attach(pane, agents[i]))
		s.EventuallyEqual("$task of "+agents[i].Name, tasks[i].title, pane.Task)
		s.EventuallyEqual("the title of "+agents[i].Name, tasks[i].title, func() string { return pane.Info().Title })
	}
	s.stays("the row under the user's label", flaky.title, func() string { return panes[2].Info().DisplayAgent })
	if renames := s.Read("witness/" + renamesFile); renames != "" {
		t.Errorf("tabs were renamed after the restart:\n%s", renames)
	}
	s.wantCalls(1)

	t.Log("the labels are still known to be ours")
	tuis[0].Prompt("/clear")
	s.work(tuis[0], chinese)
	s.shows(panes[0], chinese.final())
}

func TestOtherTargets(t *testing.T) {
	s := prepare(t, rig.Claude)
	s.set("targets", "pane,agent,workspace,tab")
	s.enter(s.Herdr())
	pane := s.h.First()
	paneLabel := func() string { return pane.Info().Label }
	agentName := func() string { return s.h.Snapshot().Panes[0].AgentName }
	workspace := func() string { return pane.Workspace().Label }
	in := s.start(pane, rig.Claude)
	for _, k := range []task{oauth, invoices} {
		s.work(in, k)
		s.EventuallyEqual("the pane's label", k.title, paneLabel)
		s.EventuallyEqual("the agent's name", k.final().Slug, agentName)
		s.EventuallyEqual("the workspace", k.title, workspace)
		s.EventuallyEqual("the tab", "shop", pane.TabLabel)
		in.Prompt("/clear")
	}

	t.Log("the user's own labels stay")
	release := s.begin(in, flaky)
	s.EventuallyEqual("the workspace", flaky.offline().Title, workspace)
	s.h.Call("pane.rename", rig.Params{"pane_id": pane.ID, "label": "my pane"})
	s.h.Call("agent.rename", rig.Params{"target": pane.ID, "name": "my-agent"})
	s.h.Call("workspace.rename", rig.Params{"workspace_id": pane.Info().WorkspaceID, "label": "my space"})
	release()
	s.finish(in, flaky)
	s.stays("the labels", "my pane, my-agent, my space, ", func() string {
		return strings.Join([]string{paneLabel(), agentName(), workspace(), pane.Info().Title}, ", ")
	})
}

// Without an integration, only the screen and the terminal title tell whose session is whose.
func TestTwoPanesOfOneAgentWithNoIntegration(t *testing.T) {
	for _, agent := range []rig.Agent{rig.Pi, rig.Opencode2, rig.Codex} {
		t.Run(agent.Tool, func(t *testing.T) {
			s := open(t)
			first, second := s.start(s.h.First(), agent), s.start(s.h.NewTab(), agent)
			release := s.begin(second, oauth)
			s.begin(first, invoices)()
			release()
			s.finish(first, invoices)
			s.finish(second, oauth)
			s.onlyBore(first.pane, []task{invoices})
			s.onlyBore(second.pane, []task{oauth})
		})
	}
}

func TestNameFollowsItsSession(t *testing.T) {
	s := open(t, rig.Claude)
	first, second := s.h.First(), s.h.NewTab()
	in := s.start(first, rig.Claude)
	s.work(in, oauth)
	in.Quit()

	t.Log("the session is resumed in another tab")
	s.Launch(second, rig.Claude, "--continue")
	s.shows(second, oauth.final())

	t.Log("another agent comes to the first")
	in = s.start(first, rig.Grok)
	s.EventuallyEqual("the tab of an agent with no task", "1", first.TabLabel)
	s.work(in, invoices)
	s.shows(first, invoices.final())

	t.Log("the pane moves to a workspace of its own")
	moved := s.h.Call("pane.move", rig.Params{"pane_id": second.ID, "destination": rig.Params{"type": "new_workspace"}, "focus": true})
	s.shows(s.h.Pane(moved.Get("move_result.pane.pane_id").Str), oauth.final())
	s.shows(first, invoices.final())
	s.wantCalls(0)
}

func TestSessionsFromBeforeTheInstall(t *testing.T) {
	s := prepare(t, rig.Claude, rig.Pi)
	s.h = s.Herdr()
	away, claude, pi := s.h.First(), s.start(s.h.NewWorktree(""), rig.Claude), s.start(s.h.NewTab(), rig.Pi)
	generated := claude.pane.Branch()
	s.hold(oauth)()
	claude.Ask(oauth.prompt)
	pi.Ask(invoices.prompt)
	time.Sleep(calm) // a prompt in the second before the first event counts as after the install

	s.enter(s.h)
	s.visit(away, claude.pane, oauth.title)
	s.shows(pi.pane, invoices.offline())
	s.stays("the branch", generated, claude.pane.Branch)
	s.wantCalls(0)

	s.hold(flaky)
	claude.Prompt(flaky.prompt)
	s.EventuallyEqual("the branch after a prompt", oauth.final().Slug, claude.pane.Branch)
}
