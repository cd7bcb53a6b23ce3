package claude

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/disk"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
	"earmark/internal/env"
	"earmark/internal/tool"
)

// engine asks through `claude -p`, which keeps the user's login, relay and key helper.
type engine struct{}

func (engine) Models(_ context.Context, s agent.Setup) ([]agent.Model, error) {
	p, err := tool.Find(s.Env, cmp.Or(s.Bin, "claude"))
	if err != nil {
		return nil, err
	}
	if s.Own {
		if err := checkOwnEndpoint(s); err != nil {
			return nil, err
		}
	}
	home := Home(s.Env)
	settings, err := route.Read(filepath.Join(home, "settings.json"))
	if err != nil {
		return nil, err
	}
	key := route.Key(p, []any{home, settings.Only("env", "apiKeyHelper")}, filepath.Join(home, ".credentials.json"))

	const fastVariable = "ANTHROPIC_DEFAULT_HAIKU_MODEL"
	own := cmp.Or(s.Session.Model, route.LastFlag(s.Args, "--model"))
	defaults := []string{"haiku", own, ""}
	// A relay that serves another family could hand Haiku's requests to another provider.
	if foreign(cmp.Or(own, s.Env.Get("ANTHROPIC_MODEL"))) && cmp.Or(s.Env.Get(fastVariable), settings.Table("env").Text(fastVariable)) == "" {
		defaults = []string{own}
	}
	return route.Models(key, s.Chosen, defaults...), nil
}

func foreign(model string) bool {
	return model != "" && !slices.ContainsFunc([]string{"claude", "opus", "sonnet", "haiku", "default"},
		func(family string) bool { return strings.Contains(model, family) })
}

// checkOwnEndpoint looks for settings that the session has and a call in an empty folder lacks.
func checkOwnEndpoint(s agent.Setup) error {
	if err := route.Forbid(s.Args, "--setting-sources", "--bare"); err != nil {
		return err
	}
	for _, value := range route.Flag(s.Args, "--settings") {
		data := []byte(value)
		if !strings.HasPrefix(strings.TrimSpace(value), "{") {
			data, _ = os.ReadFile(disk.Resolve(s.Session.Dir, value))
		}
		if settings, err := route.Parse(data, false); len(data) == 0 || err != nil || movesEndpoint(settings) {
			return route.Unsure("its --settings flag")
		}
	}
	if err := route.CheckProject(s.Session.Dir, nil, movesEndpoint, ".claude/settings.local.json"); err != nil {
		return err
	}
	return route.CheckProject(s.Session.Dir, route.UserDirs(s, Home(s.Env), ".claude"), movesEndpoint, ".claude/settings.json")
}

func movesEndpoint(settings route.Settings) bool {
	return len(settings.Where(route.Concerns))+len(settings.Table("env").Where(route.Concerns)) > 0
}

func (engine) Ask(ctx context.Context, c agent.Call) (string, error) {
	p, err := tool.Find(callEnv(c.Setup), cmp.Or(c.Bin, "claude"))
	if err != nil {
		return "", err
	}
	scratch := run.NewScratch(c.Env)
	defer scratch.Close()
	args := []string{
		"-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence",
		"--max-turns", "1", "--output-format", "json", "--system-prompt-file", scratch.Write("system.txt", c.System),
	}
	// Even without tools, an @path in the prompt would attach that file.
	vars := []string{
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", "CLAUDE_CODE_MAX_RETRIES=0", "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK=1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
	if c.Model != "" {
		args = append(args, "--model", c.Model)
	}
	if !c.Omits(agent.OptionReasoning) {
		args = append(args, "--effort", "low")
		vars = append(vars, "CLAUDE_CODE_DISABLE_THINKING=1", "CLAUDE_CODE_EFFORT_LEVEL=low")
	}
	// The "env" of the user's settings beats the environment, and --settings beats both.
	pinned := route.Settings{}
	for _, entry := range vars {
		name, value, _ := strings.Cut(entry, "=")
		pinned[name] = value
	}
	args = append(args, "--settings", scratch.Write("settings.json", route.Settings{"env": pinned}.JSON()))
	out, err := scratch.Run(ctx, run.Command{Program: p, Args: args, Vars: vars, Stdin: c.Prompt})
	return result(out.Stdout, err)
}

// result reads the JSON reply, in which an error looks much like an answer.
func result(stdout string, err error) (string, error) {
	reply := gjson.Parse(stdout)
	if reply.IsArray() { // the user's "verbose" setting prints every message
		reply = reply.Get(`#(type=="result")`)
	}
	switch text := reply.Get("result"); {
	case reply.Get("is_error").Bool():
		return "", agent.Failure(cmp.Or(text.Str, reply.Get("subtype").Str))
	case err != nil:
		return "", err
	case !text.Exists():
		return "", errors.New("claude printed no result")
	default:
		return text.Str, nil
	}
}

// callEnv drops what ties a process to the running session, and a key that the session does not use.
func callEnv(s agent.Setup) env.Env {
	e := s.Env.Without("CLAUDECODE=", "CLAUDE_PID=", "CLAUDE_CODE_SESSION_ID=", "CLAUDE_CODE_ENTRYPOINT=",
		"CLAUDE_CODE_SSE_PORT=", "CLAUDE_PROJECT_DIR=", "CLAUDE_ENV_FILE=")
	if key := e.Get("ANTHROPIC_API_KEY"); key != "" && declined(e, key) {
		return e.Without("ANTHROPIC_API_KEY=")
	}
	return e
}

// declined reports whether the user told Claude Code to keep to the subscription
// rather than use this key. A headless run would bill the key regardless.
func declined(e env.Env, key string) bool {
	const kept = 20 // characters of the key's end
	state, _ := os.ReadFile(filepath.Join(e.Dir("CLAUDE_CONFIG_DIR"), ".claude.json"))
	return slices.ContainsFunc(gjson.GetBytes(state, "customApiKeyResponses.rejected").Array(),
		func(end gjson.Result) bool { return end.Str == key[max(0, len(key)-kept):] })
}
