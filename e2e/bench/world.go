package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
)

const (
	prompt = "the OAuth login redirects to a 404, can you fix it?"
	// title differs from the prompt's offline name, in its label too, so that every surface is written twice.
	title = "Repair broken login callback"

	modelDelay = 800 * time.Millisecond
	turnDelay  = 1500 * time.Millisecond
	patience   = 30 * time.Second
)

// world is a user's machine whose model names in 800 ms, whoever asks.
type world struct {
	*rig.World
	*trial
	herdr    *rig.Herdr
	sessions int
}

func newWorld(t *trial) *world {
	w := &world{World: rig.New(t), trial: t}
	w.InstallEarmark()
	w.Model.Answer(model.Title, model.Reply{Text: title, Delay: modelDelay})
	w.Model.Answer(model.Naming, model.Reply{Text: title, Delay: modelDelay})
	for _, kind := range []model.Kind{model.Turn, model.Other} {
		w.Model.Script(kind, func(r model.Request) model.Reply {
			if fromPeer(r) {
				return model.Reply{Text: "repair-login-callback", Delay: modelDelay}
			}
			return model.Reply{Delay: turnDelay}
		})
	}
	return w
}

func fromPeer(r model.Request) bool { return strings.Contains(r.Prompt, "kebab-case git branch slug") }

// plugin makes a folder that herdr can link, and returns it.
type plugin func(*world) string

func ours(w *world) string { return w.PluginRoot() }

// peers is herdr-plugin-renamer with its defaults. It has Codex ignore the user's
// settings, so a wrapper names the model server, and spares Codex its wait for metrics.
func peers(w *world) string {
	w.Install(rig.Codex)
	root := filepath.Join(w.Dir, "peer")
	w.Write(root+"/codex", `#!/bin/sh
exec codex "$@" -c analytics.enabled=false -c model_provider=mock \
	-c 'model_providers.mock={name="mock",base_url="`+w.Model.URL+`/v1",wire_api="responses",env_key="MOCK_API_KEY"}'
`)
	w.Setenv("HERDR_NAMING_CODEX_BIN", root+"/codex")
	w.Write(root+"/herdr-plugin.toml", fmt.Sprintf(`id = "herdr-plugin-renamer"
name = "peer"
version = "0.1.0"
min_herdr_version = "0.7.4"

[[events]]
on = "pane.agent_status_changed"
command = [%q]
`, w.peer))
	return root
}

// startHerdr starts the real herdr with one plugin.
func (w *world) startHerdr(p plugin) {
	root := p(w)
	w.herdr = w.Herdr()
	w.herdr.LinkPlugin(root)
}

// installHooks does so as a user does.
func (w *world) installHooks() { w.Run("earmark", "setup", "--yes") }

// build compiles one of the programs beside this one, as a release is compiled.
func (w *world) build(name string) string {
	path := filepath.Join(w.Dir, name)
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "earmark/e2e/bench/"+name).CombinedOutput(); err != nil {
		w.Fatalf("building %s: %v\n%s", name, err, out)
	}
	return path
}

// await returns the time at which done was first seen to be true, looking every millisecond.
func (w *world) await(what string, done func() bool) time.Time {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("timed out waiting for %s", what)
		}
	}
	return time.Now()
}

func (w *world) awaitName(pane *rig.HerdrPane) time.Time {
	return w.await("a name", func() bool { return pane.Task() != "" })
}

func (w *world) awaitTitle(pane *rig.HerdrPane) time.Time {
	return w.await("the final name", func() bool { return pane.Task() == title })
}

// awaitCalm waits until no process of either plugin is left.
func (w *world) awaitCalm() {
	w.Eventually("the plugin's processes to end", func() bool {
		time.Sleep(100 * time.Millisecond)
		return !slices.ContainsFunc(w.Processes(), func(p rig.Process) bool {
			return filepath.Base(p.Args[0]) == "earmark" || w.peer != "" && p.Args[0] == w.peer
		})
	})
}

// pause sleeps a little longer than d, so that no figure rests on the phase of someone's polling.
func pause(d time.Duration) { time.Sleep(d + rand.N(60*time.Millisecond)) }

// usage is what some processes cost.
type usage struct {
	cpu, peak samples // in ms and MB, one for each call of meter.take
}

// meter counts the cost of the commands that it is put before.
type meter struct {
	w               *world
	program, folder string
}

func (w *world) newMeter() meter {
	m := meter{w, w.build("meter"), filepath.Join(w.Dir, "records")}
	w.check(os.Mkdir(m.folder, 0o700))
	return m
}

// around meters every command of a plugin.
func (m meter) around(p plugin) plugin {
	return func(w *world) string {
		root := p(w)
		manifest := root + "/herdr-plugin.toml"
		w.Write(manifest, strings.ReplaceAll(w.Read(manifest), "command = [", fmt.Sprintf("command = [%q, %q, ", m.program, m.folder)))
		return root
	}
}

func (m meter) command(args ...string) *exec.Cmd {
	return m.w.Command(m.program, append([]string{m.folder}, args...)...)
}

// take waits for all that is metered to end, and adds what it cost since the last time to u.
// It returns the number of commands.
func (m meter) take(u *usage) int {
	var records []string
	m.w.Eventually("the metered processes to end", func() bool {
		records, _ = filepath.Glob(m.folder + "/*")
		return !slices.ContainsFunc(records, func(path string) bool { return m.w.Read(path) == "" })
	})
	var total time.Duration
	var peak float64
	for _, path := range records {
		var cpu time.Duration
		var bytes float64
		_, err := fmt.Sscan(m.w.Read(path), &cpu, &bytes)
		m.w.check(err)
		m.w.check(os.Remove(path))
		total, peak = total+cpu, max(peak, bytes/1e6)
	}
	u.cpu.add(total)
	u.peak = append(u.peak, peak)
	return len(records)
}
