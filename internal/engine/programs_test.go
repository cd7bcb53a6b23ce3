//go:build unix

package engine

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
)

// standIn is a shell script in place of each agent and of the Swift helper. It logs its calls to $LOG.
const standIn = `#!/bin/sh
case $1 in
--version) echo 1.0.0; exit ;;
debug) echo '{"models":[{"slug":"large"}]}'; exit ;;
esac
{ echo "call $*"; echo "stdin $(cat)"; env; } >>"$LOG"
`

const claudeAnswers = `printf '%s\n' '{"result":"Fix OAuth redirect\nfix-oauth-redirect"}'`

// machine is a home folder with a project, and stand-ins for the programs.
type machine struct {
	t testing.TB
	Request
}

func newMachine(t testing.TB, name, behaviour string) machine {
	m := machine{t, request(t, nil)}
	m.Agent, _ = roster.Find(name)
	m.Session = agent.Session{Dir: m.path("shop/web"), Provider: "relay", Model: "large"}
	m.Env = m.Env.With("LOG="+m.path("log"), "PATH=/usr/bin:/bin", "HERDR_PANE_ID=p1")
	m.Settings.Bins, m.Settings.Models = map[string]string{name: m.path("bin/" + name)}, map[string][]string{}
	m.write("shop/web/README.md", "")
	m.install(name, behaviour)
	return m
}

func (m machine) path(name string) string { return filepath.Join(m.Env.Home(), name) }

func (m machine) write(name, text string) {
	m.t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(m.path(name)), 0o700), os.WriteFile(m.path(name), []byte(text), 0o600)); err != nil {
		m.t.Fatal(err)
	}
}

// install leaves the writing to another process: a file that this one has open could be busy when it is run.
func (m machine) install(name, behaviour string) {
	m.t.Helper()
	m.write("bin/"+name+".sh", standIn+behaviour)
	if err := exec.Command("install", m.path("bin/"+name+".sh"), m.path("bin/"+name)).Run(); err != nil {
		m.t.Fatal(err)
	}
	m.Settings.Bins[name] = m.path("bin/" + name)
}

func (m machine) log() string {
	data, _ := os.ReadFile(m.path("log"))
	return string(data)
}

func TestRejectedFlagMovesOnAndIsRemembered(t *testing.T) {
	t.Parallel()
	for _, a := range roster.All() {
		m := newMachine(t, a.Name, `echo "error: unknown option '--safe'" >&2; exit 1`)
		m.install("foundation", `printf 'Fix OAuth redirect\nfix-oauth-redirect\n'`)
		m.Auto, m.Engines = false, []string{a.Name, "foundation"}
		m.Settings.Models["opencode"] = []string{"relay/a", "relay/b"}
		for range 2 {
			result := Ask(t.Context(), m.Request)
			if err := result.Attempts[0].Err; result.Engine != "foundation" || !errors.Is(err, agent.ErrProgram) || !strings.Contains(err.Error(), "unknown option") {
				t.Errorf("%s: %+v", a.Name, result)
			}
		}
		log := m.log()
		if calls := strings.Count("\n"+log, "\ncall "); calls != 3 || strings.Count(log, prompt) != 3 || strings.Count(log, "stdin Task:\n"+prompt) != 3 {
			t.Errorf("%s: want 3 calls, each with the prompt on stdin only:\n%s", a.Name, log)
		}
		if strings.Contains(log, "HERDR_") || strings.Count(log, agent.Guard+"=1") != 3 {
			t.Errorf("%s: wrong variables:\n%s", a.Name, log)
		}
	}
}

func TestErrorTextWithExitZeroIsNoName(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "claude", `echo '{"result":"Failed to authenticate. API Error: 401"}'`)
	if result := Ask(t.Context(), m.Request); result.Engine != "" || m.log() == "" {
		t.Errorf("%+v", result)
	}
}

func TestCodexGivesItsErrorWithoutItsWarnings(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "codex", `printf 'WARNING: could not create PATH aliases\nError: Not logged in.\n' >&2; exit 1`)
	if err := Ask(t.Context(), m.Request).Attempts[0].Err; !errors.Is(err, agent.ErrLogin) || strings.Contains(err.Error(), "WARNING") {
		t.Errorf("got %v", err)
	}
}

func TestFoundationRemembersOnlyLastingTrouble(t *testing.T) {
	t.Parallel()
	for behaviour, want := range map[string]int{"echo off >&2; exit 69": 1, "echo the model is not available yet >&2; exit 1": 4} {
		m := newMachine(t, "foundation", behaviour)
		m.Auto, m.Engines = false, []string{"foundation"}
		Ask(t.Context(), m.Request)
		Ask(t.Context(), m.Request)
		if got := strings.Count(m.log(), "call You name coding tasks"); got != want {
			t.Errorf("%s: %d calls, want %d", behaviour, got, want)
		}
	}
}

func TestBrokenRelayBarsOnlyItself(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "claude", `[ "$ANTHROPIC_BASE_URL" = broken ] && echo '{"is_error":true,"result":"API Error: 401"}' && exit 1
`+claudeAnswers)
	for _, pane := range [][]string{{"ANTHROPIC_BASE_URL=broken", "WINDOWID=1"}, {"ANTHROPIC_BASE_URL=broken", "WINDOWID=2"}, {"ANTHROPIC_BASE_URL=sound"}} {
		r := m.Request
		r.Env = r.Env.With(pane...)
		if result := Ask(t.Context(), r); (result.Engine != "") != (len(pane) == 1) {
			t.Errorf("%s: %+v", pane, result)
		}
	}
	if calls := strings.Count(m.log(), "call -p"); calls != 2 {
		t.Errorf("%d calls, want one for each relay", calls)
	}
}

func TestAutoCallsOnlyWhereItIsSureOfTheEndpoint(t *testing.T) {
	t.Parallel()
	type files = map[string]string
	const relay = `{"env":{"ANTHROPIC_BASE_URL":"http://relay.test"}}`
	for _, c := range []struct {
		agent, args string
		files       files
		calls       bool
	}{
		{agent: "claude", files: files{".claude/settings.json": relay}, calls: true},
		{agent: "claude", files: files{"shop/.claude/settings.json": "\ufeff{\r\n\"env\":{\"GIT_AUTHOR_NAME\":\"x\"},\"hooks\":{}}"}, calls: true},
		{agent: "claude", args: `--settings {"hooks":{}}`, calls: true},
		{agent: "claude", files: files{"shop/.claude/settings.json": relay}},
		{agent: "claude", files: files{"shop/web/.claude/settings.local.json": `{"apiKeyHelper":"key.sh"}`}},
		{agent: "claude", files: files{"shop/.claude/settings.json": `{"env":{"CLAUDE_CODE_USE_BEDROCK":"1"}}`}},
		{agent: "claude", files: files{"shop/.claude/settings.json": `{"env":`}},
		{agent: "claude", files: files{"shop/.git": "gitdir: ../main/.git/worktrees/shop\n", "main/.claude/settings.local.json": relay}},
		{agent: "claude", args: "--settings " + relay},
		{agent: "claude", args: "--settings=relay.json", files: files{"shop/web/relay.json": relay}},
		{agent: "claude", args: "--settings gone.json"},
		{agent: "claude", args: "--setting-sources project"},

		{agent: "codex", args: "-c model_reasoning_effort=high", files: files{"shop/.codex/config.toml": `model = "x"`}, calls: true},
		{agent: "codex", args: "--oss"},
		{agent: "codex", args: "-cmodel_providers.relay.base_url=x"},
		{agent: "codex", args: "--config openai_base_url=x"},
		{agent: "codex", files: files{"shop/.codex/config.toml": `model_provider = "x"`}},
		{agent: "codex", files: files{".codex/config.toml": `model_provider = `}},

		{agent: "opencode", files: files{"shop/opencode.jsonc": "// mine\n" + `{"provider":{"other":{},}}`}, calls: true},
		{agent: "opencode", files: files{".config/opencode/plugins/status.js": "report()"}, calls: true},
		{agent: "opencode", files: files{"shop/opencode.json": `{"provider":{"relay":{}}}`}},
		{agent: "opencode", files: files{"shop/.opencode/opencode.json": `{"providers":{"relay":{}}}`}},
		{agent: "opencode", files: files{"shop/.opencode/plugins/relay.ts": "options.baseURL = x"}},
		{agent: "opencode", files: files{
			".config/opencode/opencode.json":                    `{"plugin":["@me/relay@1"]}`,
			".cache/opencode/node_modules/@me/relay/dist/in.js": "baseURL",
		}},
		{agent: "opencode", args: "attach http://host.test"},
		{agent: "opencode", args: "--server http://host.test"},

		{agent: "pi", files: files{"shop/web/.pi/extensions/todo.ts": "pi.registerTool()"}, calls: true},
		{agent: "pi", files: files{"shop/web/.pi/extensions/relay/index.ts": "pi.registerProvider(x)"}},
		{agent: "pi", files: files{"shop/web/.pi/settings.json": `{"packages":["npm:relay@2"]}`, "shop/web/.pi/npm/node_modules/relay/a.js": "pi.registerProvider(x)"}},
		{agent: "pi", files: files{"shop/web/.pi/settings.json": `{"packages":["git:host.test/me/relay@v1"]}`, "shop/web/.pi/git/host.test/me/relay/a.js": "pi.registerProvider(x)"}},
		{agent: "pi", args: "-e ./relay.ts", files: files{"shop/web/relay.ts": "pi.registerProvider(x)"}},
		{agent: "pi", args: "--api-key other"},

		{agent: "grok", calls: true},
		{agent: "grok", args: "--leader-socket other.sock"},
	} {
		m := newMachine(t, c.agent, "exit 1")
		m.Args = strings.Fields(c.agent + " " + c.args)
		for name, text := range c.files {
			m.write(name, text)
		}
		if result := Ask(t.Context(), m.Request); (m.log() != "") != c.calls || (result.Sent != "") != c.calls {
			t.Errorf("%+v: %+v", c, result.Attempts)
		}
	}
}

func TestAutoNeedsTheModelWhereItChoosesTheEndpoint(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"pi", "opencode", "grok"} {
		m := newMachine(t, name, "")
		m.Session.Provider, m.Session.Model = "", ""
		if result := Ask(t.Context(), m.Request); m.log() != "" {
			t.Errorf("%s: %+v", name, result)
		}
	}
}

func TestAutoKeepsToTheSessionsProvider(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"opencode": "relay/large", "claude": "large"} {
		m := newMachine(t, name, "exit 1")
		m.Settings.Models["opencode"] = []string{"opencode/free"}
		for _, attempt := range Ask(t.Context(), m.Request).Attempts {
			if attempt.Model != want && !errors.Is(attempt.Err, errElsewhere) {
				t.Errorf("%s was asked for %q, want %q", name, attempt.Model, want)
			}
		}
	}
}

func TestAutoPassesOverChosenModelsOfOtherProviders(t *testing.T) {
	t.Parallel()
	for name, models := range map[string][]string{
		"pi": {"cloud/far", "default", "relay/near"}, "opencode": {"cloud/far", "relay/near"}, "grok": {"far", "far-too", "near"},
	} {
		for _, c := range []struct {
			auto      bool
			chosen    []string
			want, not string
		}{{true, models, "near", "far"}, {true, models[:1], "large", "far"}, {false, models, "far", "large"}} {
			m := newMachine(t, name, "exit 1")
			m.write(".pi/agent/settings.json", `{"defaultProvider":"cloud","defaultModel":"far"}`)
			m.write(".grok/config.toml", "[model]\nlarge.base_url = 'http://relay.test'\nnear.base_url = 'http://relay.test'\nfar-too.base_url = 'http://cloud.test'")
			m.Auto, m.Engines, m.Settings.Models[name] = c.auto, []string{name}, c.chosen
			result := Ask(t.Context(), m.Request)
			asked := strings.Join(regexp.MustCompile(`--model \S+`).FindAllString(m.log(), -1), " ")
			if !strings.Contains(asked, c.want) || strings.Contains(asked, c.not) || errors.Is(result.Attempts[0].Err, errElsewhere) != c.auto {
				t.Errorf("%s, %+v: asked for %q: %+v", name, c, asked, result.Attempts)
			}
		}
	}
}

func TestPiLoadsTheRelayOfAnAgentFolderGivenWithATilde(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "pi", "exit 1")
	m.write("work/extensions/relay.ts", "pi.registerProvider(x)")
	m.Env = m.Env.With("PI_CODING_AGENT_DIR=~/work")
	if Ask(t.Context(), m.Request); !strings.Contains(m.log(), "--extension "+m.path("work/extensions/relay.ts")) {
		t.Errorf("called without the relay:\n%s", m.log())
	}
}

// BenchmarkAroundTheCall is earmark's own time in a call: the program is a shell that answers at once.
func BenchmarkAroundTheCall(b *testing.B) {
	m := newMachine(b, "claude", "")
	m.write("bin/claude", "#!/bin/sh\n"+claudeAnswers)
	for b.Loop() {
		if result := Ask(b.Context(), m.Request); result.Engine == "" {
			b.Fatalf("%+v", result)
		}
	}
}
