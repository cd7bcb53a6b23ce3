package claude

import (
	"errors"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/agent"
	"earmark/internal/agent/stored"
	"earmark/internal/disk"
	"earmark/internal/env"
)

// identify goes by the file that each Claude Code process keeps about itself,
// since the host's claim misses forks and can be a background session's.
func identify(e env.Env, p agent.Pane) (agent.Ref, error) {
	for _, pid := range p.PIDs {
		r, err := stored.ReadJSON(filepath.Join(Home(e), "sessions", strconv.Itoa(pid)+".json"))
		if errors.Is(err, agent.ErrNoSession) {
			continue
		} else if err != nil { // It is being rewritten.
			return stored.Keep(p)
		}
		id := r.Text("sessionId")
		if stored.CheckID(id) != nil || isHeadless(r.Text("entrypoint")) || stored.Outlived(p, r.Time("startedAt")) {
			continue
		}
		if id == p.Previous.ID && disk.Exists(p.Previous.Path) {
			return p.Previous, nil
		}
		ref, _ := store{}.Locate(e, agent.Ref{ID: id, Path: filepath.Join(projects(e), folderName(r.Text("cwd")), id+".jsonl")})
		return ref, nil
	}
	return stored.Claimed(p)
}

// folderName is the name under projects that Claude Code gives all but very long paths.
func folderName(dir string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, dir)
}

// terminalTitle reads "✳ TITLE", where the mark becomes a spinner during a turn.
func terminalTitle(raw string) string {
	mark, text, _ := strings.Cut(raw, " ")
	if r, size := utf8.DecodeRuneInString(mark); size != len(mark) || r < utf8.RuneSelf || unicode.IsLetter(r) || text == "Claude Code" {
		return ""
	}
	return strings.TrimSpace(text)
}
