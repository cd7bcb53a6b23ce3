package main

import (
	"os"
	"slices"
	"strconv"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/agent"
)

// costs are those of one plugin, beside real agents.
type costs struct {
	launch, naming, later, crowded usage
	// events counts the commands that herdr ran for a naming.
	events samples
}

// cpu meters every process that a plugin starts, or leaves in the background, engines included.
func cpu(t *trial) {
	var we, peer costs
	t.run(func(t *trial) { we.measure(newWorld(t), ours, true) })
	t.withPeer(func(t *trial) { peer.measure(newWorld(t), peers, false) })
	var crowd costs
	t.run(func(t *trial) { crowd.measureCrowd(newWorld(t)) })
	var bare, empty usage
	t.run(func(t *trial) { measureFloors(newWorld(t), &bare, &empty) })
	peak := func(c costs) samples {
		return slices.Concat(c.launch.peak, c.naming.peak, c.later.peak, c.crowded.peak)
	}
	t.add(
		figure("CPU of a whole naming, with the first turn's events", we.naming.cpu.median(), "ms").better(10, peer.naming.cpu.median()),
		figure("Commands that herdr runs for it", we.events.median(), "").beside(peer.events.median()),
		figure("CPU of a later turn's events, one pane", we.later.cpu.median(), "ms").better(1, peer.later.cpu.median()),
		figure("CPU of a later turn's events, ten panes of five agents", crowd.crowded.cpu.median(), "ms").atMost(10),
		figure("Floor: a turn's events, if earmark left at once", bare.cpu.median(), "ms"),
		figure("Floor: a turn's events, with an empty Go program", empty.cpu.median(), "ms"),
		figure("CPU of opening a tab and starting an agent", we.launch.cpu.median(), "ms").beside(peer.launch.cpu.median()),
		figure("Memory of the largest process in all of these", append(peak(we), peak(crowd)...).worst(), "MB").atMost(20).beside(peak(peer).worst()),
	)
}

func (c *costs) measure(w *world, p plugin, titled bool) {
	m := w.newMeter()
	w.Integrate(rig.Claude)
	w.startHerdr(m.around(p))
	for range 3 {
		w.awaitCalm()
		m.take(&usage{})
		pane := w.herdr.NewTab()
		claude := w.Start(pane, rig.Claude)
		time.Sleep(typingTime)
		w.awaitCalm()
		m.take(&c.launch)

		w.turn(claude, pane, prompt)
		if w.awaitName(pane); titled {
			w.awaitTitle(pane)
		}
		c.events = append(c.events, float64(m.take(&c.naming)))
		w.laterTurns(2, claude, pane, m, &c.later)
		pane.Close()
	}
}

func (c *costs) measureCrowd(w *world) {
	agents := []rig.Agent{rig.Codex, rig.Pi, rig.Opencode, rig.Grok, rig.Claude}
	topics := []string{"CSV export", "dark mode", "webhook retries", "search index", "invoice totals"}
	m := w.newMeter()
	w.Install(agents...)
	w.Integrate(agents...)
	w.startHerdr(m.around(ours))
	w.Model.Answer(model.Title, model.Reply{})
	w.Model.Answer(model.Naming, model.Reply{})
	var pane *rig.HerdrPane
	var session *rig.Session
	for _, verb := range []string{"fix the ", "document the "} {
		for i, a := range agents {
			pane = w.herdr.NewTab()
			session = w.Start(pane, a)
			session.Prompt(verb + topics[i])
			w.awaitName(pane)
		}
	}
	time.Sleep(typingTime)
	w.awaitCalm()
	m.take(&usage{})
	w.laterTurns(5, session, pane, m, &c.crowded)
}

// measureFloors meters a turn's events with programs that do nothing. Started by herdr,
// beside a busy agent, they cost more than they do in a loop.
func measureFloors(w *world, bare, empty *usage) {
	m := w.newMeter()
	w.Setenv(agent.Guard, "1") // earmark leaves at once
	w.startHerdr(m.around(ours))
	pane := w.herdr.First()
	claude := w.Start(pane, rig.Claude)
	time.Sleep(typingTime)
	w.turn(claude, pane, prompt)
	m.take(&usage{})
	w.laterTurns(5, claude, pane, m, bare)
	w.check(os.Rename(w.build("empty"), w.PluginRoot()+"/bin/earmark"))
	w.laterTurns(5, claude, pane, m, empty)
}

func (w *world) laterTurns(n int, session *rig.Session, pane *rig.HerdrPane, m meter, u *usage) {
	for i := range n {
		w.turn(session, pane, "and add test number "+strconv.Itoa(i))
		m.take(u)
	}
}

// turn sends a prompt, and waits until herdr has seen the turn start and end, and the plugin is at rest.
func (w *world) turn(session *rig.Session, pane *rig.HerdrPane, text string) {
	session.Prompt(text)
	w.Eventually("the turn to start", func() bool { return pane.Info().Status == "working" })
	w.Eventually("the turn to end", func() bool { return pane.Info().Status != "working" })
	w.awaitCalm()
}
