package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"earmark/internal/catalog"
	"earmark/internal/env"
)

func TestSessionTable(t *testing.T) {
	t.Parallel()
	sessions := []catalog.Session{
		{Name: "手机验证码登录", Agent: "pi", Dir: "/home/kim/shop", Updated: time.Now().Add(-90 * time.Minute), Resume: "pi --session a"},
		{Name: "CSV export", Agent: "codex", Dir: "/home/kimberly/worktrees/reports/\x1bexport", Updated: time.Now().Add(-50 * time.Hour), Resume: "codex resume b"},
	}
	for columns, want := range map[int]string{
		80: `
NAME            AGENT  FOLDER                      AGE  RESUME
手机验证码登录  pi     ~/shop                      1h   pi --session a
CSV export      codex  …/worktrees/reports/export  2d   codex resume b
`,
		60: `
NAME            AGENT  FOLDER                      AGE
手机验证码登录  pi     ~/shop                      1h
  pi --session a
CSV export      codex  …/worktrees/reports/export  2d
  codex resume b
`,
	} {
		var out strings.Builder
		(&app{env: env.Env{"HOME=/home/kim"}, stdout: &out}).printSessionTable(sessions, 5, columns)
		if diff := cmp.Diff(want[1:]+"3 older: narrow the list with words, or see all with --limit 0\n", out.String()); diff != "" {
			t.Errorf("%d columns (-want +got):\n%s", columns, diff)
		}
	}
}
