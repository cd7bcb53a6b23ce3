package stored

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"earmark/internal/agent"
)

// compared is how many bytes of the end of a long prompt are looked for on the screen.
const compared = 300

// Candidate is a session that a pane may hold.
type Candidate struct {
	Ref     agent.Ref
	Created time.Time
	// LastPrompt is called only when the screen has to tell.
	LastPrompt func() string
}

// Choose picks among candidates that fit a pane's terminal title equally well.
func Choose(p agent.Pane, candidates []Candidate) (agent.Ref, error) {
	if len(candidates) > 1 {
		if shown := OnScreen(p, candidates); len(shown) > 0 {
			candidates = shown
		}
	}
	return Only(p, candidates)
}

// Only settles a tie that the screen cannot: for the last answer, or for the
// one session that is no older than the pane's agent.
func Only(p agent.Pane, candidates []Candidate) (agent.Ref, error) {
	if i := slices.IndexFunc(candidates, func(c Candidate) bool { return c.Ref.ID == p.Previous.ID }); i >= 0 {
		return candidates[i].Ref, nil
	}
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(c Candidate) bool { return c.Created.Before(p.Since) })
	}
	if len(candidates) != 1 {
		return agent.Ref{}, agent.ErrUnsettled
	}
	return candidates[0].Ref, nil
}

// OnScreen returns the candidates whose last prompt is the lowest on the pane's screen.
func OnScreen(p agent.Pane, candidates []Candidate) []Candidate {
	if p.Screen == nil || len(candidates) == 0 {
		return nil
	}
	s := readScreen(p.Screen())
	var (
		best  []Candidate
		place []int
	)
	for _, c := range candidates {
		end, length := s.find(c.LastPrompt())
		switch order := slices.Compare([]int{end, length}, place); {
		case length == 0:
		case order > 0:
			best, place = []Candidate{c}, []int{end, length}
		case order == 0:
			best = append(best, c)
		}
	}
	return best
}

// screen is visible text less all but its letters and digits, so that frames,
// markers and wrapping do not count.
type screen struct {
	text string
	// breaks are the offsets in text at which lines start and end.
	breaks []int
}

func readScreen(visible string) screen {
	var text strings.Builder
	breaks := []int{0}
	for line := range strings.Lines(visible) {
		text.WriteString(squeeze(line))
		breaks = append(breaks, text.Len())
	}
	return screen{text.String(), slices.Compact(breaks)}
}

// find returns where a prompt last ends and how much of it was compared, or
// zeros. It must fill whole lines, or a short one would be found inside any reply.
func (s screen) find(prompt string) (end, length int) {
	whole := squeeze(prompt)
	tail := whole[max(0, len(whole)-compared):]
	for _, end := range slices.Backward(s.breaks) {
		if strings.HasSuffix(s.text[:end], tail) && (tail != whole || slices.Contains(s.breaks, end-len(tail))) {
			return end, len(tail)
		}
	}
	return 0, 0
}

func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// Fits reports whether a terminal title shows the text, perhaps cut short with dots.
func Fits(shown, text string) bool {
	start, cut := Uncut(shown)
	start, text = visible(start), visible(text[:min(len(text), 4<<10)])
	return start != "" && (text == visible(shown) || cut && strings.HasPrefix(text, start))
}

// Uncut takes the dots off the end of a title that was cut short.
func Uncut(shown string) (start string, cut bool) {
	if start, cut = strings.CutSuffix(shown, "..."); cut {
		return start, true
	}
	return strings.CutSuffix(shown, "…")
}

// visible drops the blanks and invisible characters that terminal titles lose or fold.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, text)
}
