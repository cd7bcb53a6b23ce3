package main

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// samples are measurements in one unit. Times are in milliseconds.
type samples []float64

func (s *samples) add(d time.Duration) { *s = append(*s, float64(d)/float64(time.Millisecond)) }

// quantile is by nearest rank. With no samples it is NaN, as is all that is worked out from it.
func (s samples) quantile(q float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(s))[int(math.Ceil(q*float64(len(s))))-1]
}

func (s samples) median() float64 { return s.quantile(0.5) }
func (s samples) worst() float64  { return s.quantile(1) }

// row is one figure. A figure that was not taken is NaN.
type row struct {
	what, unit  string
	ours, peers float64
	// aim is the most that ours may be, and reason how that follows from the peer's.
	aim    float64
	reason string
}

func figure(what string, ours float64, unit string) row {
	return row{what: what, unit: unit, ours: ours, peers: math.NaN(), aim: math.NaN()}
}

func (r row) atMost(aim float64) row { r.aim = aim; return r }

func (r row) beside(peers float64) row { r.peers = peers; return r }

// better sets the target at a fraction of the peer's figure.
func (r row) better(times, peers float64) row {
	if r.peers, r.aim, r.reason = peers, peers/times, "the peer's"; times != 1 {
		r.reason = fmt.Sprintf("1/%g of the peer's", times)
	}
	return r
}

func (r row) cells() []string {
	target, verdict := r.show(r.aim), "met"
	if r.reason != "" {
		target = strings.TrimPrefix(target+", "+r.reason, ", ")
	}
	switch {
	case math.IsNaN(r.ours):
		verdict = "not run"
	case math.IsNaN(r.aim):
		verdict = ""
	case r.ours > r.aim:
		verdict = "**missed**"
	}
	return []string{r.what, r.show(r.ours), r.show(r.peers), target, verdict}
}

func (r row) show(value float64) string {
	if math.IsNaN(value) {
		return ""
	}
	scale := 1.0
	if math.Abs(value) < 20 {
		scale = 10
	}
	return strings.TrimSpace(strconv.FormatFloat(math.Round(value*scale)/scale, 'f', -1, 64) + " " + r.unit)
}

type table []row

// String is Markdown, with its columns lined up for a terminal.
func (t table) String() string {
	lines := [][]string{{"Figure", "earmark", "Peer", "Target, at most", "Verdict"}, slices.Repeat([]string{"---"}, 5)}
	for _, r := range t {
		lines = append(lines, r.cells())
	}
	widths := make([]int, len(lines[0]))
	for _, cells := range lines {
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for _, cells := range lines {
		for i, cell := range cells {
			fmt.Fprintf(&text, "| %-*s ", widths[i], cell)
		}
		text.WriteString("|\n")
	}
	return text.String()
}

// replaceIn puts the table in place of the one that an earlier run left in a page.
func (t table) replaceIn(path string) error {
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	old := regexp.MustCompile(`(?m)^\| Figure .*\n(\|.*\n)*`)
	if !old.Match(page) {
		return fmt.Errorf("%s has no table of figures", path)
	}
	return os.WriteFile(path, old.ReplaceAllLiteral(page, []byte(t.String())), 0o600)
}
