package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"earmark/internal/env"
)

// Paths under the test's home folder. The session works in repo/app.
const (
	userFile    = ".config/earmark/config.toml"
	renamerDir  = ".config/herdr/plugins/config/herdr-plugin-renamer/"
	pluginDir   = ".config/herdr/plugins/config/earmark/"
	piSettings  = ".pi/agent/settings.json"
	piNames     = ".pi/agent/session-name.json"
	projectFile = "repo/.earmark.toml"
	projectPi   = "repo/app/.pi/session-name.json"
)

type texts = map[string]string

func writeFiles(t testing.TB, dir string, files texts) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

type loadCase struct {
	name   string
	host   Host
	files  texts
	env    string
	flags  texts
	merged string
	// want holds every value that is not the default.
	want texts
	// problems holds a part of each problem's message.
	problems []string
}

func (c loadCase) scope(t *testing.T) Scope {
	home := t.TempDir()
	writeFiles(t, home, texts{"repo/.git/HEAD": "", "repo/app/main.go": ""})
	writeFiles(t, home, c.files)
	return Scope{
		Env: env.Env{"HOME=" + home}.With(strings.Fields(c.env)...), Host: c.host,
		Dir: filepath.Join(home, "repo", "app"), Flags: c.flags, PiSettings: []byte(c.merged),
	}
}

func runCases(t *testing.T, cases []loadCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			scope := c.scope(t)
			entries, problems := Explain(scope)
			defaults, _ := Explain(Scope{Env: env.Env{"HOME=" + t.TempDir()}, Host: c.host})
			var got texts
			for i, entry := range entries {
				if entry.Value != defaults[i].Value {
					if got == nil {
						got = texts{}
					}
					got[entry.Name] = strings.ReplaceAll(entry.Value, scope.Env.Home(), "~")
				}
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("settings (-want +got):\n%s", diff)
			}
			if len(problems) != len(c.problems) {
				t.Fatalf("problems = %v, want %q", problems, c.problems)
			}
			for i, p := range problems {
				if !strings.Contains(p.Error(), c.problems[i]) {
					t.Errorf("problem %q lacks %q", p, c.problems[i])
				}
			}
		})
	}
}

func TestEverySettingReachesItsField(t *testing.T) {
	t.Parallel()
	got, problems := Load(loadCase{files: texts{userFile: `
enabled = false
engine = ["native", "pi"]
style = "pt_BR"
instructions = "be witty"
max-length = 40
label-length = 10
max-source = 500
timeout = 1.5
retries = 1
targets = "pane, agent"
rename-branch = "no"
branch-prefix = "/me/"
pi-models = ["a/b:low", "Current"]
opencode-models = "c/d,default"
claude-model = "haiku"
codex-model = "mini"
grok-model = "fast"
pi-bin = "/p"
opencode-bin = "opencode2"
claude-bin = "/c"
codex-bin = "/x"
grok-bin = "/g"
foundation-bin = "/f"
http-url = "http://localhost:11434/v1"
http-model = "qwen:1b"
http-key-env = "$MY_KEY"
grok-dir = "/grok"
local-only = ["/a/", "/b c"]
follow = true
debug = 1`}}.scope(t))
	want := Settings{
		Engine: []string{"native", "pi"}, Style: "pt-br", Instructions: "be witty",
		MaxLength: 40, LabelLength: 10, MaxSource: 500, Timeout: 1500 * time.Millisecond, Retries: 1,
		Targets: []string{"pane", "agent"}, BranchPrefix: "me",
		Models: map[string][]string{
			"pi": {"a/b:low", "current"}, "opencode": {"c/d", "default"},
			"claude": {"haiku"}, "codex": {"mini"}, "grok": {"fast"}, "http": {"qwen:1b"},
		},
		Bins:    texts{"pi": "/p", "opencode": "opencode2", "claude": "/c", "codex": "/x", "grok": "/g", "foundation": "/f"},
		HTTPURL: "http://localhost:11434/v1", HTTPKeyEnv: "MY_KEY", GrokDir: "/grok",
		LocalOnly: []string{"/a", "/b c"}, Follow: true, Debug: true,
	}
	if diff := cmp.Diff(want, got); diff != "" || problems != nil {
		t.Errorf("problems %v; settings (-want +got):\n%s", problems, diff)
	}
}

func TestLaterSourcesWin(t *testing.T) {
	t.Parallel()
	c := loadCase{host: Herdr, files: texts{".earmark.toml": `style = "xx"`}}
	for _, step := range []struct {
		want string
		add  func()
	}{
		{"auto", func() {}}, // that file is outside the repository
		{"de", func() { c.files[userFile] = `style = "de"` }},
		{"es", func() { c.files[renamerDir+"style"] = "es" }},
		{"fr", func() { c.files[pluginDir+"style"] = "fr" }},
		{"it", func() { c.files[projectFile] = `style = "it"` }},
		{"ja", func() { c.files["repo/app/.earmark.toml"] = `style = "ja"` }},
		{"ko", func() { c.env = "HERDR_NAMING_STYLE=ko" }},
		{"ru", func() { c.env = "EARMARK_STYLE=ru HERDR_NAMING_STYLE=ko" }},
		{"zh", func() { c.flags = texts{"style": "zh"} }},
	} {
		step.add()
		if got, _ := Load(c.scope(t)); got.Style != step.want {
			t.Errorf("style = %q, want %q", got.Style, step.want)
		}
	}
}

func TestHerdrSources(t *testing.T) {
	t.Parallel()
	engine := texts{renamerDir + "engine": "pi,opencode\n"}
	runCases(t, []loadCase{
		{name: "not outside herdr", files: engine, env: "HERDR_NAMING_STYLE=zh"},
		{name: "in a pane", files: engine, env: "HERDR_ENV=1", want: texts{"engine": "pi,opencode"}},
		{name: "the renamer's tab", host: Herdr, files: texts{renamerDir + "targets": "pane,Tab"}, want: texts{"targets": "workspace,pane,tab"}},
		{name: "the variable's tab", host: Herdr, env: "HERDR_NAMING_TARGETS=tab", want: texts{"targets": "workspace,tab"}},
		{name: "our tab", host: Herdr, files: texts{pluginDir + "targets": "tab"}, want: texts{"targets": "tab"}},
		{name: "empty prefix", host: Herdr, files: texts{renamerDir + "branch-prefix": "me"}, env: "HERDR_NAMING_BRANCH_PREFIX="},
		{name: "other empty values", host: Herdr, files: texts{renamerDir + "style": "zh", pluginDir + "style": "\n"}, env: "HERDR_NAMING_STYLE=", want: texts{"style": "zh"}},
		{name: "one model", host: Herdr, files: texts{renamerDir + "opencode-model": "default"}, want: texts{"opencode-models": "default"}},
		{
			name: "the plural file wins", host: Herdr, want: texts{"opencode-models": "c/d,e/f"},
			files: texts{renamerDir + "opencode-model": "a/b", renamerDir + "opencode-models": "# free\nc/d\ne/f\n", renamerDir + "engine.bak": "x"},
		},
		{name: "one model's variable", host: Herdr, env: "HERDR_NAMING_OPENCODE_MODEL=a/b", want: texts{"opencode-models": "a/b"}},
		{name: "the plural variable wins", host: Herdr, env: "HERDR_NAMING_OPENCODE_MODELS=c/d HERDR_NAMING_OPENCODE_MODEL=a/b", want: texts{"opencode-models": "c/d"}},
		{name: "the renamer's pi models, inside pi", host: Pi, files: texts{renamerDir + "pi-models": "cloud/a"}, env: "HERDR_ENV=1 HERDR_NAMING_PI_MODELS=cloud/b"},
		{
			name: "do not displace pi's own", host: Pi, files: texts{piNames: `{"model":"own/a"}`},
			env: "HERDR_ENV=1 HERDR_NAMING_PI_MODELS=cloud/b", want: texts{"pi-models": "own/a"},
		},
		{
			name: "and count once pi is listed", host: Pi, files: texts{renamerDir + "pi-models": "cloud/a"},
			env: "HERDR_ENV=1 EARMARK_ENGINE=pi", want: texts{"engine": "pi", "pi-models": "cloud/a"},
		},
		{name: "paths", host: Herdr, env: "HERDR_NAMING_CODEX_BIN=~/bin/codex HERDR_NAMING_GROK_DIR=~/g", want: texts{"codex-bin": "~/bin/codex", "grok-dir": "~/g"}},
	})
}

func TestPiSources(t *testing.T) {
	t.Parallel()
	const global = `{"session":{"titleGeneration":{"enabled":false,"model":"a/b:low","retries":0,"maxLength":50,"timeoutMs":900}}}`
	fromGlobal := texts{"enabled": "false", "pi-models": "a/b:low", "retries": "1", "max-length": "50", "timeout": "900ms"}
	runCases(t, []loadCase{
		{name: "only in pi", files: texts{piSettings: global}, env: "PI_AUTO_TITLE_DEBUG=1"},
		{name: "settings.json", host: Pi, files: texts{piSettings: global}, merged: global, want: fromGlobal},
		{
			name: "session-name.json", host: Pi, want: texts{"enabled": "false", "instructions": "terse"},
			files: texts{piNames: `{"autoFire":false,"promptStyle":"witty","model":null}`, projectPi: `{"promptStyle":"terse"}`},
		},
		{
			name: "variables", host: Pi, files: texts{piSettings: global},
			env: "PI_AUTO_TITLE_ENABLED=On PI_AUTO_TITLE_MODEL=auto PI_AUTO_TITLE_RETRIES=3 PI_AUTO_TITLE_MAX_CHARS=96 " +
				"PI_AUTO_TITLE_MAX_SOURCE_CHARS=1000 PI_AUTO_TITLE_TIMEOUT_MS=999999 PI_AUTO_TITLE_DEBUG=yes",
			want: texts{"pi-models": "current", "retries": "3", "max-length": "96", "max-source": "1000", "timeout": "1m0s", "debug": "true"},
		},
	})
	if got, _ := Load(loadCase{host: Pi}.scope(t)); got.MaxLength != 64 {
		t.Errorf("max-length in pi = %d, want 64", got.MaxLength)
	}
}

func TestBadValuesNeverSendMore(t *testing.T) {
	t.Parallel()
	offline, stopped := texts{"engine": "local"}, texts{"engine": "local", "rename-branch": "false"}
	user := func(text string) texts { return texts{userFile: text} }
	runCases(t, []loadCase{
		{name: "engine", files: user(`engine = "locl"`), want: offline, problems: []string{`config.toml: engine: "locl" is not one of`}},
		{name: "engine over a good one", files: user(`engine = "pi"`), env: "EARMARK_ENGINE=pi,auto", want: offline, problems: []string{"environment: EARMARK_ENGINE"}},
		{name: "a later good engine", files: user(`engine = "locl"`), flags: texts{"engine": "pi"}, want: texts{"engine": "pi"}, problems: []string{"locl"}},
		{name: "enabled", env: "EARMARK_ENABLED=flase", flags: texts{"engine": "pi"}, want: stopped, problems: []string{"no model is called"}},
		{name: "max-source", files: user(`max-source = "1OO"`), want: offline, problems: []string{"whole number"}},
		{name: "relative folder", files: user(`local-only = "work"`), env: "EARMARK_LOCAL_ONLY=/a", want: texts{"engine": "local", "local-only": "/a"}, problems: []string{"full path"}},
		{name: "pattern", files: user(`local-only = "~/work/*"`), want: offline, problems: []string{"pattern"}},
		{name: "model", files: user(`pi-models = "ollama"`), want: offline, problems: []string{"provider/model"}},
		{name: "url", files: user(`http-url = "localhost:8080"`), want: offline, problems: []string{"http://"}},
		{name: "unknown key", files: user(`locl-only = "/a"`), want: stopped, problems: []string{"locl-only: no such setting"}},
		{name: "table", files: user("[engine]\nname = 'local'"), want: offline, problems: []string{"must be text"}},
		{name: "syntax", files: user("\nengine = local"), env: "EARMARK_ENGINE=pi", want: stopped, problems: []string{"line 2"}},
		{name: "folder for a file", files: texts{userFile + "/x": ""}, want: stopped, problems: []string{"not a regular file"}},
		{name: "huge file", files: user(strings.Repeat("#", maxFile+1)), want: stopped, problems: []string{"limit"}},
		{name: "pi's JSON", host: Pi, files: texts{piNames: "{\n\"autoFire\": false,}"}, want: offline, problems: []string{"session-name.json: line 2"}},
		{name: "herdr's file", host: Herdr, files: texts{pluginDir + "engine": "off"}, want: offline, problems: []string{"earmark/engine"}},
		{name: "prefix", files: user(`branch-prefix = "my name"`), want: texts{"rename-branch": "false"}, problems: []string{"git allows no"}},
		{name: "template", files: user(`branch-prefix = "{ticket}"`), want: texts{"rename-branch": "false"}, problems: []string{"needs {slug}"}},
		{name: "a harmless one is skipped", files: user("max-length = 2\nstyle = 'zh'"), want: texts{"style": "zh"}, problems: []string{"from 8 to 200"}},
	})
}

func TestProjectCannotWiden(t *testing.T) {
	t.Parallel()
	const refused = "not a project's"
	both := func(user, project string) texts { return texts{userFile: user, projectFile: project} }
	cases := []loadCase{
		{
			name: "tightens", files: both(`local-only = "/a"`, "engine = 'native'\nenabled = false\nmax-source = 100\nlocal-only = ['app']"),
			want: texts{"engine": "native", "enabled": "false", "max-source": "100", "local-only": "/a,~/repo/app"},
		},
		{name: "repeats the default", files: both("", "engine = 'auto'\nenabled = true")},
		{name: "another engine", files: both("", `engine = "opencode"`), want: texts{"engine": "local"}, problems: []string{refused}},
		{name: "back to auto", files: both(`engine = "local"`, `engine = "auto"`), want: texts{"engine": "local"}, problems: []string{refused}},
		{name: "re-enables", files: both("enabled = false", "enabled = true"), want: texts{"enabled": "false"}, problems: []string{refused}},
		{name: "re-enables in pi", host: Pi, files: texts{piNames: `{"autoFire":false}`, projectPi: `{"autoFire":true}`}, want: texts{"enabled": "false"}, problems: []string{refused}},
		{name: "empties local-only", files: both(`local-only = "/a"`, "local-only = []"), want: texts{"local-only": "/a"}},
		{name: "mends a doubt", files: both(`engine = "locl"`, `engine = "auto"`), want: texts{"engine": "local"}, problems: []string{"locl"}},
	}
	for _, line := range []string{
		"max-source = 9000", "retries = 5", "follow = true", "pi-bin = './x'", "claude-model = 'opus'",
		"opencode-models = 'a/b'", "http-url = 'http://localhost'", "http-key-env = 'KEY'", "grok-dir = '.'",
	} {
		cases = append(cases, loadCase{name: line, files: both("", line), problems: []string{refused}})
	}
	runCases(t, cases)
}

func TestProjectModelIsOnlyProposed(t *testing.T) {
	t.Parallel()
	for want, cases := range map[string][]loadCase{
		"far/m": {
			{files: texts{projectPi: `{"model":"far/m"}`}},
			{files: texts{projectFile: `pi-models = "far/m"`}},
			{files: texts{}, merged: `{"session":{"titleGeneration":{"model":"far/m"}}}`},
		},
		"": {{files: texts{projectPi: `{"model":"far/m"}`}, env: "PI_AUTO_TITLE_MODEL=own/m"}},
	} {
		for _, c := range cases {
			c.host = Pi
			c.files[piNames] = `{"model":"own/m"}`
			got, problems := Load(c.scope(t))
			if got.ProjectModel != want || !cmp.Equal(got.Models["pi"], []string{"own/m"}) || problems != nil {
				t.Errorf("%v: project model %q, models %q, problems %v", c, got.ProjectModel, got.Models["pi"], problems)
			}
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	utf16 := func(s string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return encoded
	}
	var cases []loadCase
	for name, save := range map[string]func(string) string{
		"crlf":   func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"bom":    func(s string) string { return "\ufeff" + s },
		"utf-16": utf16,
		"blanks": func(s string) string { return "\n\n " + strings.ReplaceAll(s, "\n", " \t\n\n  ") },
		"pasted": strings.NewReplacer(" = ", "\u00a0=\u3000", "true", "true\u00a0", "pi\n", "pi\u00a0\n").Replace,
		"case":   strings.NewReplacer("max-length", "Max_Length", "true", "TRUE", "pi", "Pi", "autoFire", "AutoFire").Replace,
	} {
		cases = append(cases, loadCase{
			name: name, host: Pi, env: "HERDR_ENV=1",
			files: texts{
				userFile:             save("max-length = 40\nfollow = true\n"),
				pluginDir + "engine": save("pi\nclaude\n"),
				piNames:              save("{\n\"autoFire\": false\n}\n"),
			},
			want: texts{"max-length": "40", "follow": "true", "engine": "pi,claude", "enabled": "false"},
		})
	}
	runCases(t, cases)
}

func TestProblemsQuoteNoKey(t *testing.T) {
	t.Parallel()
	_, problems := Load(loadCase{env: "EARMARK_HTTP_KEY_ENV=sk-hunter2 EARMARK_HTTP_URL=me:hunter2@host"}.scope(t))
	if len(problems) != 2 || strings.Contains(problems[0].Error()+problems[1].Error(), "hunter2") {
		t.Errorf("problems = %v", problems)
	}
}

func TestOffline(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	writeFiles(t, home, texts{
		"secret/repo/.git/worktrees/w/HEAD": "",
		"worktrees/w/.git":                  "gitdir: " + filepath.Join(home, "secret/repo/.git/worktrees/w") + "\n",
		"secrets/x":                         "",
	})
	for link, target := range map[string]string{"shortcut": "secret/repo", "alias": "secret"} {
		if err := os.Symlink(target, filepath.Join(home, link)); err != nil {
			t.Fatal(err)
		}
	}
	for _, folder := range []string{"secret", "alias"} {
		s := Defaults()
		s.LocalOnly = []string{filepath.Join(home, folder)}
		for dir, want := range map[string]bool{
			"secret": true, "secret/repo/gone": true, "shortcut": true, "worktrees/w/src": true, "secrets": false, ".": false,
		} {
			if got := s.Offline(filepath.Join(home, dir)); got != want {
				t.Errorf("with %s local-only, Offline(%s) = %v", folder, dir, got)
			}
		}
		if !s.Offline("") {
			t.Error("an unknown folder may be local-only")
		}
	}
	if Defaults().Offline("") || !(Settings{Engine: []string{"local", "pi"}}).Offline(home) {
		t.Error("only a list that starts with local is offline everywhere")
	}
}

func BenchmarkLoadWithNoFiles(b *testing.B) {
	home := b.TempDir()
	writeFiles(b, home, texts{"repo/.git/HEAD": ""})
	scope := Scope{Env: env.Env{"HOME=" + home}, Host: Herdr, Dir: filepath.Join(home, "repo")}
	for b.Loop() {
		Load(scope)
	}
}
