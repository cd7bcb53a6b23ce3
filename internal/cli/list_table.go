package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"time"

	"earmark/internal/catalog"
	"earmark/internal/title"
)

func (a *app) printSessionLines(sessions []catalog.Session) error {
	out, now := bufio.NewWriter(a.stdout), time.Now()
	for _, s := range sessions {
		_, _ = fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", s.Name, s.Agent, a.shortDir(s.Dir), age(now.Sub(s.Updated)), s.Resume)
	}
	return out.Flush()
}

// printSessionTable aligns the columns. Where the commands do not fit beside them, each gets a line of its own.
func (a *app) printSessionTable(sessions []catalog.Session, total, columns int) {
	if total == 0 {
		a.printf("No sessions found.\n")
		return
	}
	rows := [][]string{{"NAME", "AGENT", "FOLDER", "AGE", "RESUME"}}
	for _, s := range sessions {
		rows = append(rows, []string{title.Fit(s.Name, nameColumns), s.Agent, fitEnd(a.shortDir(s.Dir), folderColumns), age(time.Since(s.Updated)), s.Resume})
	}
	var widths [5]int
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], title.Width(cell)+2)
		}
	}
	oneLine := widths[0]+widths[1]+widths[2]+widths[3]+widths[4]-2 <= columns

	for n, row := range rows {
		line := ""
		for i, cell := range row[:4] {
			line += cell + strings.Repeat(" ", widths[i]-title.Width(cell))
		}
		switch {
		case n == 0 && oneLine:
			line = a.paint(bold, line+row[4])
		case n == 0:
			line = a.paint(bold, strings.TrimRight(line, " "))
		case oneLine:
			line += a.paint(dim, row[4])
		default:
			line = strings.TrimRight(line, " ") + "\n  " + a.paint(dim, row[4])
		}
		a.printf("%s\n", line)
	}
	if total > len(sessions) {
		a.printf("%d older: narrow the list with words, or see all with --limit 0\n", total-len(sessions))
	}
}

// shortDir writes the home folder as ~, and leaves nothing that could break a line or drive a terminal.
func (a *app) shortDir(dir string) string {
	return title.Printable(a.env.Tilde(dir))
}

// fitEnd shortens a path from the front, as its end tells the most.
func fitEnd(path string, columns int) string {
	for i := range len(path) {
		if i == 0 && title.Width(path) <= columns {
			return path
		}
		if os.IsPathSeparator(path[i]) && title.Width(path[i:]) < columns {
			return "…" + path[i:]
		}
	}
	return title.Fit(path[strings.LastIndexAny(path, `/\`)+1:], columns)
}

func age(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "now"
	case d < time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d < day:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d < 365*day:
		return fmt.Sprintf("%dd", d/day)
	}
	return fmt.Sprintf("%dy", d/(365*day))
}
