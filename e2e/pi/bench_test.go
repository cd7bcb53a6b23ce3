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
	empty.Write(".pi/agent/extensions/empty/package.json", `{"type":"module"}`)
	empty.Write(".pi/agent/extensions/empty/index.js", "export default () => {};")
	start := func(w world) time.Duration {
		began := time.Now()
		p := w.startRPC()
		defer p.quit()
		return p.call("get_state").at.Sub(began)
	}
	for _, w := range []world{bare, empty, ours} {
		start(w) // fills Node's compile cache
	}
	figures := samples{}
	for b.Loop() {
		without, withEmpty, with := start(bare), start(empty), start(ours)
		figures.add("bare-pi-ms", without)
		figures.add("added-ms", with-without)
		figures.add("added-to-empty-extension-ms", with-withEmpty)
	}
	figures.report(b)
}
