package codex

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/engine/cache"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
	"earmark/internal/tool"
)

// catalog is Codex's list of models. It gives each its built-in tools, which no setting takes away.
type catalog []route.Settings

// toolFreeCatalog returns the program's own catalog, less the tools and the instructions.
func toolFreeCatalog(ctx context.Context, p tool.Program, cacheDir string) (catalog, error) {
	return cache.Through(cache.Dir(cacheDir), "codex catalog "+p.Stamp(), 24*time.Hour, func() (catalog, error) {
		stdout, err := run.Read(ctx, p, "debug", "models", "--bundled")
		if err != nil {
			return nil, err
		}
		var bundled struct{ Models catalog }
		if json.Unmarshal([]byte(stdout), &bundled) != nil || len(bundled.Models) == 0 {
			return nil, fmt.Errorf("%w: this Codex lists no models, so their tools cannot be removed", agent.ErrProgram)
		}
		for _, model := range bundled.Models {
			for _, key := range []string{"model_messages", "tool_mode", "multi_agent_version", "default_service_tier"} {
				delete(model, key)
			}
			model.Merge(route.Settings{
				"base_instructions": "", "shell_type": "disabled", "apply_patch_tool_type": nil,
				"experimental_supported_tools": []string{}, "supports_search_tool": false,
			})
		}
		return bundled.Models, nil
	})
}

// fast returns the first model on offer that Codex describes as the cheap one, or "".
func (c catalog) fast() string {
	for _, model := range c {
		description := strings.ToLower(model.Text("description"))
		if model.Text("visibility") == "list" && (strings.Contains(description, "affordable") || strings.Contains(description, "cheap")) {
			return model.Text("slug")
		}
	}
	return ""
}

func (c catalog) has(slug string) bool {
	return slices.ContainsFunc(c, func(model route.Settings) bool { return model.Text("slug") == slug })
}
