package pi_test

import (
	"slices"
	"testing"
	"time"

	"earmark/e2e/model"
)

// samples collects figures by unit, and reports the median of each.
type samples map[string][]float64

func (s samples) add(unit string, d time.Duration) {
	s[unit] = append(s[unit], float64(d)/float64(time.Millisecond))
}

func (s samples) report(b *testing.B) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	for unit, values := range s {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}

// BenchmarkNaming times the first prompt of a fresh pi, with a model that names in 800 ms.
func BenchmarkNaming(b *testing.B) {
	w := newWorld(b)
	w.Model.Answer(model.Naming, model.Reply{Text: taskTitle, Delay: 800 * time.Millisecond})
	w.Model.Answer(model.Turn, model.Reply{Delay: 1500 * time.Millisecond})
	figures := samples{}
	for calls := 1; b.Loop(); calls++ {
		p := w.startRPC()
		p.call("get_state")
		time.Sleep(time.Second) // the user types
		prompted := time.Now()
		p.turn(task)
		w.equal("names", p.names(), []string{localTitle(), taskTitle})
		names, request := p.all("type", "session_info_changed"), w.awaitAsked(calls)
		figures.add("first-name-ms", names[0].at.Sub(prompted))
		figures.add("name-after-reply-ms", names[1].at.Sub(request.Answered))
		figures["request-bytes-beside-prompt"] = []float64{float64(len(request.Body) - len(task))}
		figures["processes-beside-pi"] = append(figures["processes-beside-pi"], float64(len(w.Processes())-1))
		p.quit()
	}
	figures.report(b)
}

// BenchmarkStartUp times pi from its start to its first answer, and reports what the extension adds:
// to a pi without extensions, and to one that loads an empty extension, and so its loader, anyway.
func BenchmarkStartUp(b *testing.B) {
	bare, empty, ours := bareWorld(b), bareWorld(b), newWorld(b)
	empty.Write(".pi/agent/extensions/empty/package.json", `{"type":"module","pi":{"extensions":["./index.js"]}}`)
	empty.Write(".pi/agent/extensions/empty/index.js", "export default () => {};")
	start := func(w world) time.Duration {
		began := time.Now()
		p := w.startRPC()
		defer p.quit()
		return p.call("get_state").at.Sub(began)
	}
	worlds := []world{bare, empty, ours}
	for _, w := range worlds {
		start(w) // fills Node's compile cache
	}
	figures := samples{}
	for round := 0; b.Loop(); round++ {
		var took [3]time.Duration
		for i := range worlds {
			// Each takes its turn at going first.
			next := (round + i) % len(worlds)
			took[next] = start(worlds[next])
		}
		figures.add("bare-pi-ms", took[0])
		figures.add("added-ms", took[2]-took[0])
		figures.add("added-to-empty-extension-ms", took[2]-took[1])
	}
	figures.report(b)
}
