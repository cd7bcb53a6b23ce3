// Package storm runs the plugin in a real herdr under far more than a day's load.
package storm

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/agent/claude/claudetest"
	"earmark/internal/host/herdr/api"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

const (
	panes    = 100
	together = 20
	events   = 10_000
	// pause keeps the storm to a few hundred events a second, which is all that herdr can start hooks for on two cores.
	pause = 3 * time.Millisecond
)

// session is one agent, and what its pane must show in the end.
type session struct {
	claudetest.Session
	terminal, prompt, title string
	flips                   int
	closed                  bool
}

type storm struct {
	*rig.World
	t        *testing.T
	herdr    *rig.Herdr
	random   *rand.Rand
	sessions []*session
	// where finds a pane by its terminal, which stays the same when it moves.
	where map[string]api.Pane
	// mine holds the labels that the user gave, by tab.
	mine  map[string]string
	hooks map[string]string
}

func TestStorm(t *testing.T) {
	s := &storm{World: rig.New(t), t: t, random: rand.New(rand.NewPCG(2027, 1)), mine: map[string]string{}, hooks: map[string]string{}}
	s.open()

	// One wave of sessions after another, each in the thick of the events of all that came before.
	started := 0
	for event := range events {
		if event%(events*together/panes) == 0 {
			for _, next := range s.sessions[started : started+together] {
				next.Prompt(next.prompt)
				s.flip(next)
			}
			started += together
		}
		// Most of the user's doings fall just after a wave, where they can cross ours.
		if since := event % (events * together / panes); since < together/2 || event%250 == 0 {
			s.meddle(s.sessions[started-1-s.random.IntN(together)])
		}
		s.flip(s.sessions[s.random.IntN(started)])
		if event%50 == 0 {
			s.readLog()
		}
		time.Sleep(pause)
	}

	s.Eventually("every process of ours to end", func() bool {
		return !slices.ContainsFunc(s.Processes(), func(p rig.Process) bool { return strings.HasSuffix(p.Args[0], "bin/earmark") })
	})
	s.readLog()
	s.check()
}

// open fills herdr with idle agents: `cat`, which herdr is told is Claude Code.
func (s *storm) open() {
	s.Write(".config/earmark/config.toml", fmt.Sprintf("engine = \"http\"\nhttp-url = %q\n", s.Model.URL+"/v1"))
	s.herdr = s.Herdr()
	s.herdr.LinkPlugin(s.PluginRoot())

	things := strings.Fields("invoice cart search avatar webhook coupon refund locale session upload")
	parts := strings.Fields("cache export retries schema metrics alerts queue filter timeout backup")
	for i := range panes {
		var pane *rig.HerdrPane
		if i%together == 0 {
			pane = s.herdr.NewWorkspace(s.Project)
		} else {
			pane = s.herdr.NewTab()
		}
		pane.Send("HERDR_AGENT=claude cat" + rig.Enter)
		topic := things[i%len(things)] + " " + parts[i/len(things)]
		s.sessions = append(s.sessions, &session{
			Session:  claudetest.New(s.Home, s.Project, fmt.Sprintf("00000000-0000-4000-8000-%012d", i)),
			terminal: pane.Info().TerminalID, prompt: "please fix the " + topic, title: "Repair " + topic,
		})
	}
	s.Model.Script(model.Naming, func(r model.Request) model.Reply {
		i := slices.IndexFunc(s.sessions, func(x *session) bool { return strings.Contains(r.Body, x.prompt) })
		return model.Reply{Text: s.sessions[i].title, Delay: 800 * time.Millisecond}
	})
	for _, x := range s.sessions {
		s.Eventually("herdr to see the agent", func() bool { s.look(); return s.where[x.terminal].Agent == "claude" })
		s.herdr.Call("pane.report_agent_session", rig.Params{
			"pane_id": s.where[x.terminal].ID, "source": "herdr:claude", "agent": "claude", "agent_session_id": x.ID,
		})
	}
}

func (s *storm) look() api.Snapshot {
	snapshot := s.herdr.Snapshot()
	s.where = map[string]api.Pane{}
	for _, pane := range snapshot.Panes {
		s.where[pane.TerminalID] = pane
	}
	return snapshot
}

// flip fires one status event, by a change of wording: herdr reads a real status
// from the screen only three times a second. A closed pane's falls to its neighbour.
func (s *storm) flip(x *session) {
	for x.closed {
		x = s.sessions[(slices.Index(s.sessions, x)+panes-1)%panes]
	}
	x.flips++
	s.herdr.Call("pane.report_metadata", rig.Params{
		"pane_id": s.where[x.terminal].ID, "source": "storm", "state_labels": rig.Params{"idle": fmt.Sprint("idle ", x.flips)},
	})
}

// meddle does to a pane what a user might.
func (s *storm) meddle(x *session) {
	pane := s.where[x.terminal]
	switch n := s.random.IntN(8); {
	case x.closed:
	case n == 0:
		s.herdr.Call("pane.close", rig.Params{"pane_id": pane.ID})
		x.closed = true
	case n < 3:
		s.herdr.Call("pane.move", rig.Params{"pane_id": pane.ID, "destination": rig.Params{"type": "new_tab", "workspace_id": s.herdr.First().Info().WorkspaceID}})
		s.look()
	default:
		s.mine[pane.TabID] = fmt.Sprint("mine ", s.random.IntN(1e6))
		s.herdr.Call("tab.rename", rig.Params{"tab_id": pane.TabID, "label": s.mine[pane.TabID]})
	}
}

// readLog collects the outcome of each hook, of which herdr keeps only the last 200.
func (s *storm) readLog() {
	for _, entry := range s.herdr.PluginLog() {
		s.hooks[entry.Get("log_id").String()] = entry.Get("status").Str + entry.Get("error").Str + entry.Get("stdout").Str + entry.Get("stderr").Str
	}
}

func (s *storm) check() {
	labels, seen := map[string]string{}, map[string]bool{}
	for _, tab := range s.look().Tabs {
		labels[tab.ID] = tab.Label
		if mine, ok := s.mine[tab.ID]; ok && tab.Label != mine {
			s.t.Errorf("the user's label %q became %q", mine, tab.Label)
		}
	}
	for _, x := range s.sessions {
		calls := slices.DeleteFunc(s.Model.Requests(model.Naming), func(r model.Request) bool { return !strings.Contains(r.Body, x.prompt) })
		if len(calls) > 1 {
			s.t.Errorf("%d model calls for %q", len(calls), x.prompt)
		}
		if x.closed {
			continue
		}
		pane := s.where[x.terminal]
		label := labels[pane.TabID]
		foreign := slices.ContainsFunc(strings.Fields(strings.TrimRight(label, "0123456789")), func(word string) bool {
			stem := strings.TrimSuffix(strings.ToLower(word), "y") // a label may have "retry" for "retries"
			return !strings.Contains(strings.ToLower(x.title), stem)
		})
		if pane.Tokens["task"] != x.title || seen[label] || foreign && label != s.mine[pane.TabID] {
			s.t.Errorf("%q has the task %q and the tab %q", x.prompt, pane.Tokens["task"], label)
		}
		seen[label] = true
	}

	outcomes := map[string]int{}
	for _, outcome := range s.hooks {
		outcomes[outcome]++
	}
	// A hook that was still running when it was last in the log was not dropped.
	if ran := outcomes["succeeded"] + outcomes["running"]; ran < events || ran != len(s.hooks) {
		s.t.Errorf("hooks: %v", outcomes)
	}
	s.t.Logf("%d sessions, %d labels of the user's, hooks: %v", len(seen), len(s.mine), outcomes)
}
