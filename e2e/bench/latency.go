package main

import (
	"bufio"
	"strings"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
)

// fromEvent times the plugin from the moment that it has both herdr's event and the prompt.
func fromEvent(t *trial) {
	var first, late, native, peer, snapshot samples
	t.withPeer(func(t *trial) {
		w := newWorld(t)
		w.startHerdr(peers)
		w.eachStandIn(5, rig.Claude, func(s standIn, pane *rig.HerdrPane) {
			s.Prompt(prompt)
			events := w.changes(pane, s.startTurn)
			peer.add(events[1].Sub(events[0]))
		})
	})
	w := newWorld(t)
	w.startHerdr(ours)
	w.eachStandIn(30, rig.Claude, func(s standIn, pane *rig.HerdrPane) {
		s.Prompt(prompt)
		asked := time.Now()
		w.herdr.Snapshot()
		snapshot.add(time.Since(asked))
		events := w.changes(pane, s.startTurn)
		first.add(events[1].Sub(events[0]))
		pause(modelDelay)
		s.Title(title)
		written := time.Now()
		native.add(w.awaitTitle(pane).Sub(written))
	})
	w.eachStandIn(20, rig.Claude, func(s standIn, pane *rig.HerdrPane) {
		s.startTurn()
		w.await("the turn to start", func() bool { return pane.Info().Status == "working" })
		pause(20 * time.Millisecond)
		var written time.Time
		shown := w.changes(pane, func() { s.Prompt(prompt); written = time.Now() })[0]
		late.add(shown.Sub(written))
	})
	t.add(
		figure("First name after herdr's event, the prompt being there", first.median(), "ms").atMost(10).beside(peer.median()),
		figure("The same, 95th percentile", first.quantile(0.95), "ms").atMost(30),
		figure("First name after a prompt that follows the event", late.median(), "ms").atMost(10),
		figure("The same, 95th percentile", late.quantile(0.95), "ms").atMost(30),
		figure("Native title after it is written, 95th percentile", native.quantile(0.95), "ms").atMost(50),
		figure("Floor: herdr's answer to one look at those panes", snapshot.median(), "ms"),
	)
}

// typingTime is the least that a user takes between an agent's start and Enter, here.
// In its first seconds herdr sees no turn start.
const typingTime = 4 * time.Second

// eachClaude runs the real Claude Code n times, each in a tab of its own and ready for a prompt.
func (w *world) eachClaude(n int, use func(*rig.Session, *rig.HerdrPane)) {
	panes := make([]*rig.HerdrPane, n)
	sessions := make([]*rig.Session, n)
	for i := range panes {
		panes[i] = w.herdr.NewTab()
		sessions[i] = w.Start(panes[i], rig.Claude)
	}
	time.Sleep(typingTime)
	for i, pane := range panes {
		pane.Focus()
		w.awaitCalm()
		use(sessions[i], pane)
		pane.Close()
	}
}

// fromEnter times what the user sees, with the real Claude Code.
func fromEnter(t *trial) {
	var alone, hooked, peer, requests samples
	measure := func(times *samples, p plugin, hooks bool) func(*trial) {
		return func(t *trial) {
			w := newWorld(t)
			if w.Integrate(rig.Claude); hooks {
				w.Install(rig.Claude)
				w.installHooks()
			}
			w.startHerdr(p)
			w.eachClaude(5, func(claude *rig.Session, pane *rig.HerdrPane) {
				entered := claude.Prompt(prompt)
				if times.add(w.awaitName(pane).Sub(entered)); times != &peer {
					w.awaitTitle(pane)
					requests = append(requests, float64(len(w.Model.Requests(model.Naming))))
				}
			})
		}
	}
	t.run(measure(&alone, ours, false))
	t.run(measure(&hooked, ours, true))
	t.withPeer(measure(&peer, peers, false))
	t.add(
		figure("First name after Enter in Claude Code, plugin alone", alone.median(), "ms").better(5, peer.median()),
		figure("First name after Enter in Claude Code, with hooks", hooked.median(), "ms").better(25, peer.median()),
		figure("Model requests of ours in those sessions", requests.worst(), "").atMost(0),
	)
}

// fromHook times the prompt hooks. Claude Code runs its own in the background; Grok waits for it.
func fromHook(t *trial) {
	inHerdr := func(agent rig.Agent, before func(*world)) (named, blocked samples) {
		t.run(func(t *trial) {
			w := newWorld(t)
			before(w)
			w.startHerdr(ours)
			w.eachStandIn(20, agent, func(s standIn, pane *rig.HerdrPane) {
				shown := w.changes(pane, s.submit)[0]
				began, ended := s.hookTimes()
				named.add(shown.Sub(began))
				blocked.add(ended.Sub(began))
			})
		})
		return named, blocked
	}
	claude, _ := inHerdr(rig.Claude, func(*world) {})
	grok, blocked := inHerdr(rig.Grok, func(*world) {})
	var stateSize samples
	aged, _ := inHerdr(rig.Claude, func(w *world) { stateSize = append(stateSize, w.age(100_000)) })
	var tmux samples
	t.run(func(t *trial) { tmux = hookInTmux(newWorld(t)) })
	t.add(
		figure("First name after the hook's start, in herdr", claude.median(), "ms").atMost(10),
		figure("The same after 100,000 sessions", aged.median(), "ms").atMost(10),
		figure("State folder after 100,000 sessions", stateSize.worst(), "MB"),
		figure("First name after the hook's start, in tmux", tmux.median(), "ms").atMost(10),
		figure("Delay to the turn by a hook that blocks (Grok's)", blocked.median(), "ms").atMost(5),
		figure("First name after that hook's start, in herdr", grok.median(), "ms").atMost(10),
	)
}

// hookInTmux listens as a client in control mode, to which tmux announces each rename.
func hookInTmux(w *world) (named samples) {
	w.Tmux()
	client := w.Command("tmux", "-S", w.RunTmux("display-message", "-p", "#{socket_path}"), "-C", "attach", "-f", "no-output,ignore-size")
	_, err := client.StdinPipe() // it stays for as long as this is open
	w.check(err)
	out, err := client.StdoutPipe()
	w.check(err)
	w.check(client.Start())
	label := w.offlineLabel()
	renamed := make(chan time.Time, 100)
	go func() {
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "%window-renamed") && strings.HasSuffix(lines.Text(), label) {
				renamed <- time.Now()
			}
		}
		_ = client.Wait()
	}()
	for range 20 {
		pane := w.Tmux()
		s := w.standIn(pane, rig.Claude)
		s.submit()
		select {
		case shown := <-renamed:
			began, _ := s.hookTimes()
			named.add(shown.Sub(began))
		case <-time.After(patience):
			w.Fatalf("timed out waiting for the window's name")
		}
		s.finish()
		w.awaitCalm()
		w.RunTmux("kill-pane", "-t", pane.ID)
	}
	return named
}

// aroundModel times all that lies between the two names but the model itself, and weighs each engine's request.
func aroundModel(t *trial) {
	var around samples
	t.run(func(t *trial) {
		w := newWorld(t)
		w.Write(".config/earmark/config.toml", "engine = 'http'\nhttp-url = '"+w.Model.URL+"/v1'\nhttp-model = 'mock'\n")
		w.startHerdr(ours)
		w.eachStandIn(10, rig.Claude, func(s standIn, pane *rig.HerdrPane) {
			s.Prompt(prompt)
			events := w.changes(pane, func() {
				s.startTurn()
				w.Eventually("the final name", func() bool { return pane.Task() == title })
			})
			first, final := events[1], events[2]
			calls := w.Model.Requests(model.Naming)
			call := calls[len(calls)-1]
			around.add(final.Sub(first) - call.Answered.Sub(call.Received))
		})
	})
	chain := t.goBenchmark("internal/engine", "AroundTheCall", "100x")
	calls := t.goBenchmark("e2e/engines", "Call", "1x")
	// The targets are a third of what herdr-plugin-renamer and its fork send through the same agents.
	size := func(tool string) float64 { return calls.get("Call/"+tool, "request-bytes") / 1000 }
	t.add(
		figure("Our time around an `http` call, from first to final name", around.median(), "ms").atMost(15),
		figure("Our time around an agent's call, a stand-in's start included", chain.get("AroundTheCall", "ns/op")/1e6, "ms").atMost(15),
		figure("Request through Claude Code", size("claude"), "KB").atMost(49.0/3),
		figure("Request through Codex", size("codex"), "KB").atMost(36.0/3),
		figure("Request through opencode 1", size("opencode"), "KB").atMost(33.0/3),
		figure("Request through opencode 2", size("opencode2"), "KB").atMost(33.0/3),
		figure("Request through pi", size("pi"), "KB").atMost(2.0/3),
		figure("Request through Grok", size("grok"), "KB"),
	)
}

func inPi(t *trial) {
	naming, start := t.goBenchmark("e2e/pi", "Naming", "5x"), t.goBenchmark("e2e/pi", "StartUp", "15x")
	t.add(
		figure("pi: first name after the prompt", naming.get("Naming", "first-name-ms"), "ms").atMost(40),
		figure("pi: final name after the model's reply", naming.get("Naming", "name-after-reply-ms"), "ms").atMost(30),
		figure("pi: request, less the prompt", naming.get("Naming", "request-bytes-beside-prompt"), "bytes").atMost(460),
		figure("pi: processes left between jobs", naming.get("Naming", "processes-beside-pi"), "").atMost(0),
		figure("pi: added to its start", start.get("StartUp", "added-ms"), "ms").atMost(10),
		figure("pi: added to its start, beyond an empty extension", start.get("StartUp", "added-to-empty-extension-ms"), "ms"),
	)
}
