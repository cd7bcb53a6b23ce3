package title

import (
	"slices"

	"earmark/internal/title/phrase"
	"earmark/internal/title/prose"
)

// promptsToDrift is how many prompts in a row must be about something else.
const promptsToDrift = 3

// Drifted reports whether the recent prompts, oldest first, have left the topic for one new topic,
// and gives the prompt that opened it. Prompts with no subject of their own, such as "run the tests", do not count.
func Drifted(topic string, recent []string) (prompt string, ok bool) {
	type turn struct {
		prompt   string
		subjects []string
	}
	old := Keywords(topic)
	var away []turn // since the last prompt on the old topic
	for _, prompt := range recent {
		subjects := subjectsOf(prompt)
		if len(subjects) == 0 {
			continue
		}
		// One word in common is chance when the prompt has many others.
		if away = append(away, turn{prompt, subjects}); 4*countShared(subjects, old) >= min(len(subjects), 8) {
			away = nil
		}
	}
	if len(away) < promptsToDrift {
		return "", false
	}
	for i, first := range away[:len(away)-promptsToDrift+1] {
		// The new topic holds when later prompts keep coming back to it, up to the latest ones.
		subjects, returns, last := first.subjects, 0, 0
		for j, later := range away[i+1:] {
			if countShared(later.subjects, subjects) > 0 {
				subjects, returns, last = slices.Concat(subjects, later.subjects), returns+1, i+1+j
			}
		}
		if returns > 0 && 2*(returns+1) > min(len(away)-i, 2*promptsToDrift-1) && last >= len(away)-promptsToDrift {
			return first.prompt, true
		}
	}
	return "", false
}

// subjectsOf gives the stems of the words that say what a prompt is about.
func subjectsOf(prompt string) []string {
	var subjects []string
	for _, w := range phrase.Subjects(prose.Read(prompt)) {
		subjects = append(subjects, stems(w)...)
	}
	slices.Sort(subjects)
	return slices.Compact(subjects)
}

func countShared(keys, others []string) int {
	n := 0
	for _, key := range keys {
		if slices.Contains(others, key) {
			n++
		}
	}
	return n
}
