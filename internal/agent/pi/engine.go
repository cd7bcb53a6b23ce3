package pi

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
	"earmark/internal/tool"
)

// engine asks through `pi --print`. Inside pi, earmark's extension stands in for it.
type engine struct{}

func (engine) Models(_ context.Context, s agent.Setup) ([]agent.Model, error) {
	p, err := tool.Find(s.Env, cmp.Or(s.Bin, "pi"))
	if err != nil {
		return nil, err
	}
	home := Home(s.Env)
	settings, err := route.Read(filepath.Join(home, "settings.json"))
	if err != nil {
		return nil, err
	}
	current := modelID(s.Session.Provider, s.Session.Model)
	if s.Own {
		if current == "" {
			return nil, route.ErrNoModel
		}
		if err := checkOwnEndpoint(s); err != nil {
			return nil, err
		}
	}
	// The default is spelled out: left to itself, pi silently takes another provider when it lacks that one.
	usual := modelID(settings.Text("defaultProvider"), settings.Text("defaultModel"))
	providers, _ := os.ReadFile(filepath.Join(home, "models.json"))
	key := route.Key(p, []any{home, string(providers), settings.Only("packages", "extensions")},
		filepath.Join(home, "auth.json"), filepath.Join(home, "extensions"))
	return route.Choose(s, s.Chosen, "current", func(id string) agent.Model {
		switch id {
		case "current":
			id = cmp.Or(current, usual)
		case "default":
			id = usual
		}
		return route.OnProvider(s, key, id)
	}), nil
}

func modelID(provider, model string) string {
	if provider == "" || model == "" {
		return ""
	}
	return provider + "/" + model
}

func (engine) Ask(ctx context.Context, c agent.Call) (string, error) {
	p, err := tool.Find(c.Env, cmp.Or(c.Bin, "pi"))
	if err != nil {
		return "", err
	}
	extensions, err := providerExtensions(c.Setup)
	if err != nil {
		return "", err
	}
	scratch := run.NewScratch(c.Env)
	defer scratch.Close()
	args := []string{
		"--print", "--mode", "json", "--offline", "--no-session", "--no-tools", "--no-extensions", "--no-skills",
		"--no-prompt-templates", "--no-themes", "--no-context-files", "--no-approve",
		"--system-prompt", scratch.Write("system.txt", c.System), "--append-system-prompt", "",
	}
	for _, path := range extensions {
		args = append(args, "--extension", path)
	}
	args = append(args, modelArgs(c)...)
	// The first reply ends the run, before pi can retry an error or answer a tool call.
	var reply gjson.Result
	_, err = scratch.Run(ctx, run.Command{Program: p, Args: args, Stdin: c.Prompt, Watch: func(line string) bool {
		if event := gjson.Parse(line); event.Get("type").Str == "message_end" && event.Get("message.role").Str == "assistant" {
			reply = event.Get("message")
		}
		return reply.Exists()
	}})
	switch stop := reply.Get("stopReason").Str; {
	case err != nil:
		return "", err
	case stop == "error":
		return "", agent.Failure(reply.Get("errorMessage").Str)
	case stop != "stop":
		return "", fmt.Errorf("pi gave no whole answer (%s)", cmp.Or(stop, "no reply"))
	}
	var text strings.Builder
	for _, part := range reply.Get(`content.#(type=="text")#.text`).Array() {
		text.WriteString(part.Str)
	}
	return text.String(), nil
}

// modelArgs names the provider apart from the model, as --model alone is matched loosely across providers.
func modelArgs(c agent.Call) []string {
	id, thinking := SplitThinking(c.Model)
	if c.Omits(agent.OptionReasoning) {
		thinking = "low"
	}
	thinking = cmp.Or(thinking, "off")
	args := []string{"--thinking", thinking}
	if provider, model, ok := strings.Cut(id, "/"); ok {
		return append(args, "--provider", provider, "--model", model)
	} else if id != "" {
		return append(args, "--model", id)
	}
	return args
}
