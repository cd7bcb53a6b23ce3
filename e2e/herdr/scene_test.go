// Package herdr_test drives the real agents in a real herdr that has the plugin, and no prompt hook.
package herdr_test

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/config"
	"earmark/internal/title"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

// calm is how long something is watched in order to say that it stays.
const calm = time.Second

// task is a prompt, and the title and slug that a model gives it.
type task struct{ prompt, title, slug string }

var (
	oauth    = task{prompt: "the OAuth login keeps redirecting in a loop, please fix it", title: "Fix OAuth redirect loop"}
	invoices = task{prompt: "add a button that exports the invoices as CSV", title: "Invoice CSV export"}
	flaky    = task{prompt: "find out why the checkout test is flaky on CI", title: "Debug flaky checkout test"}
	postgres = task{prompt: "we need to move the database from Postgres 14 to 17", title: "Upgrade to Postgres 17"}
	darkMode = task{prompt: "give the settings page a dark mode", title: "Add dark mode toggle"}
	limits   = task{prompt: "put a rate limit on the public search API", title: "Add API rate limiting"}
	chinese  = task{prompt: "帮我修复购物车页面的价格计算错误", title: "修正购物车价格计算", slug: "fix-cart-price"}
)

// The namer has tests of its own. These ask which name is shown, where and when.
func (k task) offline() title.Name {
	name, _ := title.Offline(k.prompt, config.Defaults().Names())
	return name
}

func (k task) final() title.Name { return title.FromTitle(k.title, config.Defaults().Names()) }

// scene is a world with herdr running, whose model holds back its answers to a task until told.
type scene struct {
	*rig.World
	t *testing.T
	h *rig.Herdr

	mu   sync.Mutex
	held map[task]chan struct{}
}

// prepare makes a world in which herdr has the integrations of these agents, and is not started yet.
func prepare(t *testing.T, integrated ...rig.Agent) *scene {
	t.Helper()
	t.Parallel()
	s := &scene{World: rig.New(t), t: t, held: map[task]chan struct{}{}}
	s.Integrate(integrated...)
	s.InstallEarmark()
	s.script(s.Model)
	return s
}

func open(t *testing.T, integrated ...rig.Agent) *scene {
	t.Helper()
	s := prepare(t, integrated...)
	s.enter(s.Herdr())
	return s
}

const renamesFile = "renames.jsonl"

// enter links earmark, and a plugin that records every rename of a tab, however briefly it stands.
func (s *scene) enter(h *rig.Herdr) {
	s.t.Helper()
	s.h = h
	s.Write("witness/herdr-plugin.toml", `id = "witness"
name = "witness"
version = "1.0.0"
min_herdr_version = "0.7.4"
[[events]]
on = "tab.renamed"
command = ["sh", "-c", "printenv HERDR_PLUGIN_EVENT_JSON >> `+renamesFile+`"]
`)
	h.LinkPlugin(s.Path("witness"))
	h.LinkPlugin(s.PluginRoot())
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.explain()
		}
	})
}

func (s *scene) explain() {
	snapshot, _ := s.h.API.Snapshot() // empty if herdr has stopped
	for _, pane := range snapshot.Panes {
		why := s.Command("earmark", "why", "--pane", pane.ID)
		why.Env = append(why.Env, "HERDR_ENV=1", "HERDR_SOCKET_PATH="+s.h.API.Socket)
		result := s.Try(why)
		s.t.Logf("why %s:\n%s%s", pane.ID, result.Stdout, result.Stderr)
	}
}

// set changes a setting, as a user does.
func (s *scene) set(key, value string) {
	s.t.Helper()
	s.Run("earmark", "config", "set", key, value)
}

// script holds back turns too: herdr samples the screen, and would miss one that is answered at once.
func (s *scene) script(server *model.Server) {
	answer := func(r model.Request) model.Reply {
		s.mu.Lock()
		defer s.mu.Unlock()
		for k, held := range s.held {
			if strings.Contains(r.Prompt, k.prompt) {
				texts := map[model.Kind]string{model.Title: k.title, model.Naming: k.title + "\n" + k.slug}
				return model.Reply{Until: held, Text: texts[r.Kind]}
			}
		}
		return model.Reply{}
	}
	for _, kind := range []model.Kind{model.Turn, model.Title, model.Naming} {
		server.Script(kind, answer)
	}
}

// hold keeps back the answers to a task until release is called.
func (s *scene) hold(k task) (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := make(chan struct{})
	s.held[k] = held
	return func() { close(held) }
}

// tui is an agent in a pane.
type tui struct {
	*rig.Session
	pane *rig.HerdrPane
}

func (s *scene) start(pane *rig.HerdrPane, agent rig.Agent) tui {
	s.t.Helper()
	s.Launch(pane, agent)
	return s.attach(pane, agent)
}

// startAll starts an agent in several panes together.
func (s *scene) startAll(agent rig.Agent, panes ...*rig.HerdrPane) []tui {
	s.t.Helper()
	// Trusting a folder rewrites a file that a starting Claude Code reads.
	for _, pane := range panes {
		s.Trust(pane.Dir())
	}
	for _, pane := range panes {
		s.Launch(pane, agent)
	}
	tuis := make([]tui, len(panes))
	for i, pane := range panes {
		tuis[i] = s.attach(pane, agent)
	}
	return tuis
}

func (s *scene) attach(pane *rig.HerdrPane, agent rig.Agent) tui {
	s.t.Helper()
	session := s.Attach(pane, agent)
	s.EventuallyEqual("the agent that herdr sees", agent.Name, func() string { return pane.Info().Agent })
	return tui{session, pane}
}

// begin gives the agent a task, and waits for the offline name while the model is silent.
func (s *scene) begin(in tui, k task) (release func()) {
	s.t.Helper()
	release = s.hold(k)
	in.Prompt(k.prompt)
	s.EventuallyEqual("the offline name", k.offline().Title, in.pane.Task)
	return release
}

// work takes a task through both its names, to the end of the turn.
func (s *scene) work(in tui, k task) {
	s.t.Helper()
	s.begin(in, k)()
	s.finish(in, k)
}

func (s *scene) finish(in tui, k task) {
	s.t.Helper()
	s.EventuallyEqual("the final name", k.final().Title, in.pane.Task)
	s.rest(in)
}

func (s *scene) rest(in tui) {
	s.t.Helper()
	s.AwaitText(in, model.Done)
	s.Eventually("the turn to end", func() bool { return in.pane.Info().Status != "working" })
}

// shows waits until the pane and its tab bear a name.
func (s *scene) shows(pane *rig.HerdrPane, name title.Name) {
	s.t.Helper()
	s.EventuallyEqual("$task", name.Title, pane.Task)
	s.EventuallyEqual("the pane's title", name.Title, func() string { return pane.Info().Title })
	s.EventuallyEqual("the tab", name.Label, pane.TabLabel)
}

// visit goes back and forth between two panes until the second has a name. Some things that a
// user does in an agent fire no event, and show at the next change of focus.
func (s *scene) visit(away, pane *rig.HerdrPane, name string) {
	s.t.Helper()
	s.EventuallyEqual("$task after a change of focus", name, func() string {
		away.Focus()
		pane.Focus()
		time.Sleep(calm / 5)
		return pane.Task()
	})
}

// stays fails if get does not keep returning want.
func (s *scene) stays(what, want string, get func() string) {
	s.t.Helper()
	s.EventuallyEqual(what, want, get)
	s.Consistently(what+" is "+want, calm, func() bool { return get() == want })
}

// labels lists all that a pane's tab was ever renamed to.
func (s *scene) labels(pane *rig.HerdrPane) []string {
	var labels []string
	tab := pane.Info().TabID
	for line := range strings.Lines(s.Read("witness/" + renamesFile)) {
		if event := gjson.Get(line, "data"); event.Get("tab_id").Str == tab {
			labels = append(labels, event.Get("label").Str)
		}
	}
	return labels
}

// onlyBore fails if the pane's tab ever had another label than those of the tasks, and the others given.
func (s *scene) onlyBore(pane *rig.HerdrPane, tasks []task, others ...string) {
	s.t.Helper()
	for _, k := range tasks {
		others = append(others, k.offline().Label, k.final().Label)
	}
	labels := s.labels(pane)
	if len(labels) == 0 || slices.ContainsFunc(labels, func(label string) bool { return !slices.Contains(others, label) }) {
		s.t.Errorf("the tab of %s was named %q, want only %q", pane.ID, labels, others)
	}
}

func (s *scene) wantCalls(n int) {
	s.t.Helper()
	if got := len(s.Model.Requests(model.Naming)); got != n {
		s.t.Errorf("earmark made %d model calls, want %d", got, n)
	}
}

func (s *scene) renameTab(pane *rig.HerdrPane, label string) {
	s.t.Helper()
	s.h.Call("tab.rename", rig.Params{"tab_id": pane.Info().TabID, "label": label})
}
