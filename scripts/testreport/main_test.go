package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReport(t *testing.T) {
	const in = `﹣ builds (0.1ms) # no Go
{"Action":"output","Package":"a","Test":"TestQuiet","Output":"    a_test.go:5: chatter\n"}
{"Action":"pass","Package":"a","Test":"TestQuiet"}
{"Action":"output","Package":"a","Test":"TestReal","Output":"=== RUN   TestReal\n"}
{"Action":"output","Package":"a","Test":"TestReal","Output":"    a_test.go:9: herdr is not on PATH\n"}
{"Action":"output","Package":"a","Test":"TestReal","Output":"--- SKIP: TestReal (0.00s)\n"}
{"Action":"skip","Package":"a","Test":"TestReal"}
{"Action":"output","Package":"a","Output":"PASS\n"}
{"Action":"output","Package":"a","Output":"ok  \ta\t0.1s\n"}
{"Action":"output","Package":"b","Test":"TestWrong","Output":"--- FAIL: TestWrong (0.00s)\n"}
{"Action":"fail","Package":"b","Test":"TestWrong"}
{"Action":"output","Package":"b","Test":"TestHangs","Output":"panic: test timed out\n"}
{"Action":"output","Package":"b","Output":"FAIL\tb\t9s\n"}
{"Action":"build-output","ImportPath":"c","Output":"c.go:1: undefined: x\n"}
`
	const want = `﹣ builds (0.1ms) # no Go
ok  	a	0.1s
--- FAIL: TestWrong (0.00s)
panic: test timed out
FAIL	b	9s
c.go:1: undefined: x

Skipped tests: 2
  node builds (0.1ms) # no Go
  a TestReal: herdr is not on PATH
`
	var got strings.Builder
	run(strings.NewReader(in), &got)
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}
