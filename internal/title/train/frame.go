package main

import (
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	placeholder   = "{{task}}"
	tasksPerFrame = 3
	longestFramed = 240
)

// filled replaces each frame by a few examples, each with a short prompt of its language inside. They show that a name ignores what surrounds its task.
func filled(examples []example) []example {
	short := map[string][]example{}
	for _, e := range examples {
		if e.title != "" && len(e.prompt) <= longestFramed && !strings.Contains(e.prompt, "\n") && !strings.HasPrefix(e.prompt, "/") {
			short[e.language] = append(short[e.language], e)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	all := slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return e.frame })
	for _, frame := range examples {
		tasks := short[frame.language]
		if !frame.frame || len(tasks) == 0 {
			continue
		}
		for range tasksPerFrame {
			e := tasks[random.IntN(len(tasks))]
			e.prompt = strings.Replace(frame.prompt, placeholder, e.prompt, 1)
			all = append(all, e)
		}
	}
	return all
}
