package codex

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
	"earmark/internal/tool"
)

// engine asks through `codex exec`.
type engine struct{}

func (engine) Models(ctx context.Context, s agent.Setup) ([]agent.Model, error) {
	p, err := tool.Find(s.Env, cmp.Or(s.Bin, "codex"))
	if err != nil {
		return nil, err
	}
	if s.Own {
		if err := checkOwnEndpoint(s); err != nil {
			return nil, err
		}
	}
	user, err := userSettings(s)
	if err != nil {
		return nil, err
	}
	models, err := toolFreeCatalog(ctx, p, s.CacheDir)
	if err != nil {
		return nil, err
	}
	own := user.Text("model")
	if s.Own {
		own = cmp.Or(s.Session.Model, route.LastFlag(s.Args, "-m", "--model"), own)
	}
	defaults := []string{own}
	// A relay that serves another family could hand the fast model's requests to another provider.
	if fast := models.fast(); fast != "" && (own == "" || models.has(own)) {
		defaults = []string{fast, own}
	}
	key := route.Key(p, user.Where(route.Concerns), filepath.Join(Home(s.Env), "auth.json"), filepath.Join(Home(s.Env), ".env"))
	return route.Models(key, s.Chosen, defaults...), nil
}

func (engine) Ask(ctx context.Context, c agent.Call) (string, error) {
	p, err := tool.Find(c.Env, cmp.Or(c.Bin, "codex"))
	if err != nil {
		return "", err
	}
	user, err := userSettings(c.Setup)
	if err != nil {
		return "", err
	}
	models, err := toolFreeCatalog(ctx, p, c.CacheDir)
	if err != nil {
		return "", err
	}
	scratch := run.NewScratch(c.Env)
	defer scratch.Close()
	lean := leanSettings(user)
	lean["model_instructions_file"] = scratch.Write("system.txt", c.System)
	lean["model_catalog_json"] = scratch.Write("models.json", route.Settings{"models": models}.JSON())
	if !c.Omits(agent.OptionReasoning) {
		lean["model_reasoning_effort"] = "low"
	}

	var t turn
	command := run.Command{
		Program: p, Stdin: c.Prompt, Watch: t.watch,
		Args: []string{"exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only", "--json"},
	}
	if c.Model != "" {
		command.Args = append(command.Args, "--model", c.Model)
	}
	if home, ok := newPrivateHome(scratch, Home(c.Env), user, lean); ok {
		defer home.keepLogin()
		command.Vars = []string{"CODEX_HOME=" + home.dir}
	} else {
		command.Args = append(command.Args, overrides(c.Setup, user, lean)...)
	}
	command.Args = append(command.Args, "-")
	_, err = scratch.Run(ctx, command)
	if exit, ok := errors.AsType[*run.ExitError](err); ok {
		// Codex first warns at length of its home in a temporary folder, which does no harm.
		if _, cause, found := strings.Cut(exit.Stderr, "\nError"); found {
			exit.Stderr = "Error" + cause
		}
	}
	return t.text, cmp.Or(err, t.err)
}

// turn follows the events of a run up to its answer or its first error, so that Codex retries nothing.
type turn struct {
	text string
	err  error
}

func (t *turn) watch(line string) bool {
	event := gjson.Parse(line)
	message := cmp.Or(event.Get("message").Str, event.Get("error.message").Str)
	switch kind := event.Get("type").Str; {
	case kind == "item.completed" && event.Get("item.type").Str == "agent_message":
		t.text = event.Get("item.text").Str
	case kind == "turn.completed":
		return true
	case kind == "turn.failed", kind == "error" && !strings.Contains(message, "WebSocket"): // after that one, Codex tries HTTPS
		t.err = agent.Failure(message)
	case !event.IsObject() && strings.Contains(line, "codex_core::tools"):
		t.err = errors.New("the model called a tool, which it does not have")
	}
	return t.err != nil
}
