package main

import (
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
)

// nameCommand times whole processes from spawn to exit. They take turns, so that all meet the same machine.
func nameCommand(t *trial) {
	w := newWorld(t)
	const sentence = "The importer is slow when a file has many rows, and we should make it stream them instead. "
	w.Write("large", prompt+"\n"+strings.Repeat(sentence, 1<<20/len(sentence)))
	program := w.build("empty")
	var empty, bare, small, large samples
	for range 300 {
		w.clock(&empty, w.Command(program))
		nested := w.Command("earmark", "herdr-event")
		nested.Env = append(nested.Env, agent.Guard+"=1") // which makes it leave at once
		w.clock(&bare, nested)
		w.clock(&small, w.Command("earmark", "name", prompt))

		file, err := os.Open(w.Path("large"))
		w.check(err)
		piped := w.Command("earmark", "name")
		piped.Stdin = file
		w.clock(&large, piped)
		w.check(file.Close())
	}
	offline := t.goBenchmark("internal/title", "Offline", "0.5s")
	var megabyte samples
	for key, ns := range offline {
		if strings.HasPrefix(key[0], "Offline/1MB") && key[1] == "ns/op" {
			megabyte.add(time.Duration(ns))
		}
	}
	t.add(
		figure("Offline namer, a typical prompt", offline.get("Offline/typical", "ns/op")/1e3, "µs").atMost(200),
		figure("Offline namer, the slowest kind of 1 MB prompt", megabyte.worst(), "ms").atMost(5),
		figure("`earmark name`, against an empty Go program", small.median()/empty.median(), "times").atMost(2.5),
		figure("`earmark name`, a typical prompt", small.median(), "ms"),
		figure("`earmark name`, 1 MB on stdin", large.median(), "ms"),
		figure("Floor: earmark when it leaves at once", bare.median(), "ms"),
		figure("Floor: an empty Go program", empty.median(), "ms"),
	)
}

// clock adds a command's wall time to times.
func (w *world) clock(times *samples, cmd *exec.Cmd) {
	began := time.Now()
	w.check(cmd.Run())
	times.add(time.Since(began))
}

func (w *world) offlineLabel() string {
	return gjson.Get(w.Run("earmark", "name", "--json", prompt), "label").Str
}
