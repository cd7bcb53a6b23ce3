package main

import (
	"math"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"earmark/internal/env"
)

// metrics holds the figures of Go benchmarks, by name and unit.
type metrics map[[2]string]float64

func (m metrics) get(name, unit string) float64 {
	if value, ok := m[[2]string{name, unit}]; ok {
		return value
	}
	return math.NaN()
}

// goBenchmark runs one benchmark of a package, with those below it.
func (t *trial) goBenchmark(pkg, name, benchtime string) metrics {
	cmd := exec.Command("go", "test", "-run=^$", "-bench=^Benchmark"+name+"$", "-benchtime="+benchtime, "earmark/"+pkg)
	cmd.Env = env.Env(os.Environ()).Without("EARMARK_RIG_") // its rig makes a run of its own
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.failed = true
		t.Logf("FAILED: %s: %v\n%s", cmd, err, out)
	}
	found := metrics{}
	for _, line := range regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s(.*)`).FindAllStringSubmatch(string(out), -1) {
		for fields := strings.Fields(line[2]); len(fields) >= 2; fields = fields[2:] {
			if value, err := strconv.ParseFloat(fields[0], 64); err == nil {
				found[[2]string{line[1], fields[1]}] = value
			}
		}
	}
	return found
}
