package rig_test

import (
	"strings"
	"testing"

	"earmark/e2e/rig"
)

func TestHerdrLearnsSessionAndResumesIt(t *testing.T) {
	for _, agent := range []rig.Agent{rig.Claude, rig.Codex, rig.Pi, rig.Opencode, rig.Grok} {
		t.Run(agent.Tool, func(t *testing.T) {
			t.Parallel()
			w := rig.New(t)
			w.Integrate(agent)
			h := w.Herdr()
			pane := h.NewWorktree("")
			w.Start(pane, agent).Ask("fix the OAuth login redirect loop")
			w.EventuallyEqual("the session's agent", agent.Name, func() string { return pane.Info().Session.Agent })

			h.Restart()
			resumed := w.Attach(pane, agent)
			w.AwaitText(pane, "fix the OAuth login redirect loop")
			resumed.Ask("now add a test")
		})
	}
}

func TestHerdrLayoutAndPlugin(t *testing.T) {
	t.Parallel()
	w := rig.New(t)
	h := w.HerdrInTmux()
	w.Write("plugin/herdr-plugin.toml", `id = "probe"
name = "probe"
version = "1.0.0"
min_herdr_version = "0.7.4"
[[events]]
on = "tab.created"
command = ["echo", "heard"]
`)
	h.LinkPlugin(w.Path("plugin"))

	tab := h.NewTab()
	split := tab.Split()
	if got := split.TabLabel(); got != "2" || split.ID == tab.ID {
		t.Errorf("the split is pane %s of tab %q", split.ID, got)
	}
	w.Shell(split, `test -n "$TMUX"`)
	if got := h.NewWorkspace(".config").Workspace().Label; got != ".config" {
		t.Errorf("the workspace is %q", got)
	}
	if got := h.NewWorktree("").Branch(); !strings.HasPrefix(got, "worktree/") {
		t.Errorf("the generated branch is %q", got)
	}
	if got := h.NewWorktree("mine").Branch(); got != "mine" {
		t.Errorf("the named branch is %q", got)
	}
	if err := h.API.RenameTab(tab.Info().TabID, "by hand"); err != nil {
		t.Fatal(err)
	}
	split.Close()
	h.First().Focus()
	w.AwaitText(h.Client, "by hand")
	w.Eventually("the plugin's hook", func() bool {
		log := h.PluginLog()
		return len(log) > 0 && log[0].Get("stdout").Str == "heard\n"
	})
}
