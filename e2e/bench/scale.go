package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"earmark/internal/agent/claude/claudetest"
	"earmark/internal/agent/stored/storedtest"
	"earmark/internal/env"
	"earmark/internal/ledger"
)

func atScale(t *trial) {
	var memory usage
	list := func(sessions, megabytes int, u *usage) (first, again samples) {
		t.run(func(t *trial) {
			w := newWorld(t)
			m := w.newMeter()
			storedtest.NewMaker(t, w.Home).Fill(sessions, megabytes*1e6)
			w.Run("sync")
			if n := strings.Count(w.Run("earmark", "list"), "\n") + 1; n != sessions {
				t.Fatalf("listed %d of %d sessions", n, sessions)
			}
			for range 3 {
				w.check(os.RemoveAll(env.Env(w.Environ()).StateDir()))
				w.clock(&first, m.command(w.Binary(), "list"))
				w.clock(&again, m.command(w.Binary(), "list"))
			}
			m.take(u)
		})
		return first, again
	}
	first, again := list(5000, 2000, &memory)
	// Small sessions, or the larger store would take 20 GB.
	fewFirst, fewAgain := list(5000, 50, &usage{})
	manyFirst, manyAgain := list(50_000, 500, &usage{})

	var huge usage
	t.run(func(t *trial) { nameHuge(newWorld(t), &huge) })
	t.add(
		figure("`earmark list`, 5,000 sessions in 2 GB, the first time", first.median(), "ms").atMost(1000),
		figure("The same, afterwards", again.median(), "ms").atMost(100),
		figure("Its memory", memory.peak.worst(), "MB").atMost(100),
		figure("`earmark list`, 50,000 sessions against 5,000, the first time", manyFirst.median()/fewFirst.median(), "times").atMost(10),
		figure("The same, afterwards", manyAgain.median()/fewAgain.median(), "times").atMost(10),
		figure("Memory to name a 1 GB transcript, or a 50 MB prompt", huge.peak.worst(), "MB").atMost(40),
	)
}

func nameHuge(w *world, u *usage) {
	m := w.newMeter()
	long := claudetest.New(w.Home, w.Project, "long-line")
	long.Prompt(prompt + strings.Repeat(" Here is the log.", 3_000_000))
	large := storedtest.NewMaker(w, w.Home).Make("claude", storedtest.Made{Prompt: prompt, Size: 1e9})
	for _, path := range []string{long.Path, large.Path} {
		if name := w.Output(m.command(w.Binary(), "name", "--engine", "local", "--agent", "claude", "--session", path)); !strings.Contains(name, "OAuth") {
			w.Fatalf("%s was named %q", path, name)
		}
	}
	m.take(u)
}

// age leaves the state folder as it is after n sessions with long prompts, and returns its size in MB.
func (w *world) age(n int) (size float64) {
	l := ledger.Open(w.Environ())
	for i := range n {
		_, err := l.Update(ledger.Key{Agent: "claude", ID: strconv.Itoa(i)}, func(r *ledger.Record) error {
			r.Prompt = strings.Repeat(prompt, 40)
			return nil
		})
		w.check(err)
	}
	w.Run("sync")
	w.check(filepath.WalkDir(l.Dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += float64(info.Size()) / 1e6
		}
		return err
	}))
	return size
}
