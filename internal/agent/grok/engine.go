package grok

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
	"earmark/internal/env"
	"earmark/internal/tool"
)

// engine runs Grok in a home of its own. In the user's it would save a session,
// and load hooks, MCP servers and rules: Claude Code's too.
type engine struct{}

// wideAt stands for "@", which makes Grok attach the file named after it. No switch stops that.
const wideAt = "＠"

func (engine) Escape(prompt string) string { return strings.ReplaceAll(prompt, "@", wideAt) }

func (engine) Models(_ context.Context, s agent.Setup) ([]agent.Model, error) {
	p, err := tool.Find(s.Env, cmp.Or(s.Bin, "grok"))
	if err != nil {
		return nil, err
	}
	settings, err := endpointSettings(s.Env)
	if err != nil {
		return nil, err
	}
	own := cmp.Or(s.Session.Model, route.LastFlag(s.Args, "-m", "--model"))
	if s.Own {
		if own == "" {
			return nil, route.ErrNoModel
		}
		if err := route.Forbid(s.Args, "--leader-socket", "--cli-chat-proxy-base-url", "--xai-api-base-url"); err != nil {
			return nil, err
		}
	}
	// In Grok each model has its own endpoint and login. One without a table is xAI's.
	endpoint := func(id string) string {
		return settings.Table("model").Table(id).Where(func(key string) bool { return route.Concerns(key) || key == "env_key" }).JSON()
	}
	key := route.Key(p, settings, loginFile(s.Env))
	return route.Choose(s, s.Chosen, own, func(id string) agent.Model {
		return agent.Model{ID: id, Route: key, Elsewhere: endpoint(id) != endpoint(own)}
	}), nil
}

// endpointSettings returns the user's settings for models and logins. A project can set none.
func endpointSettings(e env.Env) (route.Settings, error) {
	settings, err := route.Read(filepath.Join(Home(e), "managed_config.toml"), filepath.Join(Home(e), "config.toml"))
	return settings.Only("model", "models", "model_providers", "endpoints", "auth", "auth_provider", "grok_com_config", "privacy"), err
}

func loginFile(e env.Env) string {
	return cmp.Or(e.Get("GROK_AUTH_PATH"), filepath.Join(Home(e), "auth.json"))
}

func (engine) Ask(ctx context.Context, c agent.Call) (string, error) {
	p, err := tool.Find(c.Env.Without("GROK_AGENT=", "GROK_SESSION_ID=", "GROK_HOOK_", "GROK_LOG_FILE="), cmp.Or(c.Bin, "grok"))
	if err != nil {
		return "", err
	}
	settings, err := endpointSettings(c.Env)
	if err != nil {
		return "", err
	}
	// Grok would send the prompt again, to title this run. A model with no address stops it.
	settings.Merge(route.Settings{
		"models": route.Settings{"session_summary": "nowhere"},
		"model":  route.Settings{"nowhere": route.Settings{"model": "nowhere", "base_url": "none:", "api_key": "none"}},
	})
	scratch := run.NewScratch(c.Env)
	defer scratch.Close()
	home := filepath.Dir(scratch.Write("home/.grok/config.toml", settings.TOML()))
	if policy, err := os.ReadFile(filepath.Join(Home(c.Env), "requirements.toml")); err == nil {
		scratch.Write("home/.grok/requirements.toml", string(policy))
	}
	source := "/dev/stdin"
	if runtime.GOOS == "windows" {
		source = scratch.Write("task.txt", c.Prompt)
	}
	// An empty --tools means all of them, so allow one and then take it away.
	args := []string{
		"--tools", "read_file", "--disallowed-tools", "read_file,search_tool,use_tool,Agent", "--disable-web-search",
		"--permission-mode", "dontAsk", "--max-turns", "1", "--verbatim", "--output-format", "json",
		"--system-prompt-override", c.System, "--prompt-file", source,
	}
	if c.Model != "" {
		args = append(args, "--model", c.Model)
	}
	if !c.Omits(agent.OptionReasoning) {
		args = append(args, "--reasoning-effort", "low")
	}
	// The reply is an indented object, and Grok can linger for seconds after it.
	out, err := scratch.Run(ctx, run.Command{
		Program: p, Args: args, Stdin: c.Prompt,
		Vars: []string{
			"HOME=" + scratch.Path("home"), "USERPROFILE=" + scratch.Path("home"), "GROK_HOME=" + home, "GROK_AUTH_PATH=" + loginFile(c.Env),
			"GROK_TURN_SUMMARY=0", "GROK_WORKFLOWS=0", "GROK_MEMORY=0", "GROK_DISABLE_AUTOUPDATER=1",
			"GROK_TELEMETRY_ENABLED=0", "GROK_TELEMETRY_TRACE_UPLOAD=0", "GROK_MAX_RETRIES=0", "GROK_TURN_TRANSIENT_RETRY=0",
		},
		Watch: func(line string) bool { return strings.HasPrefix(line, "}") || gjson.Get(line, "type").Str == "error" },
	})
	reply := gjson.Parse(out.Stdout)
	if reply.Get("type").Str == "error" {
		return "", agent.Failure(reply.Get("message").Str)
	}
	return strings.ReplaceAll(reply.Get("text").Str, wideAt, "@"), err
}
