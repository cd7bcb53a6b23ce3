package engines_test

import (
	"testing"
	"time"

	"earmark/e2e/model"
	"earmark/e2e/rig"
)

// BenchmarkCall reports the time and the request size of one naming call through each agent.
func BenchmarkCall(b *testing.B) {
	for _, a := range rig.Agents() {
		b.Run(a.Tool, func(b *testing.B) {
			w := newWorld(b, a)
			request := w.name(w.auto())
			for b.Loop() {
				request = w.name(w.auto())
			}
			b.ReportMetric(float64(len(request.Body)), "request-bytes")
		})
	}
}

// BenchmarkFallThrough reports how long the chain takes to move on, from the error or the deadline.
func BenchmarkFallThrough(b *testing.B) {
	const timeout = 8 * time.Second
	failures := []struct {
		name  string
		reply model.Reply
	}{{"401", model.Reply{Status: 401}}, {"429", model.Reply{Status: 429}}, {"500", model.Reply{Status: 500}}, {"hang", model.Reply{Hang: true}}}
	for _, a := range rig.Agents() {
		for _, failure := range failures {
			b.Run(a.Tool+"/"+failure.name, func(b *testing.B) {
				w := newWorld(b, a)
				r := w.chain()
				r.Probe, r.Settings.Timeout = true, timeout
				w.Model.Answer(model.Naming, failure.reply)
				var worst time.Duration
				for b.Loop() {
					result, requests := w.ask(r)
					if result.Engine != "http" || len(requests) == 0 {
						b.Fatalf("%d requests gave %+v", len(requests), result)
					}
					if failure.reply.Hang {
						worst = max(worst, result.Attempts[0].Took-timeout)
					} else {
						worst = max(worst, time.Since(requests[0].Answered))
					}
				}
				b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
			})
		}
	}
}
