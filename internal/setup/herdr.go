package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/env"
	"earmark/internal/tool"
)

// Herdr is the installed herdr, as its command line tells. That needs no running server.
type Herdr struct {
	Version string
	// Err says why herdr cannot be used. Nothing else is known then.
	Err     error
	Plugins []Plugin
	// Integrations holds, by agent, those that this herdr offers.
	Integrations map[string]Integration

	path string
	env  env.Env
}

// Plugin is a plugin that herdr has.
type Plugin struct {
	ID, Root string
	Enabled  bool
	// Linked is false for a plugin that herdr fetched, and updates, itself.
	Linked bool
}

const (
	pluginID    = "earmark"
	oldestHerdr = "0.7.4"
)

func surveyHerdr(ctx context.Context, e env.Env) *Herdr {
	// Inside herdr, its own program is the one that its server will talk to.
	program, err := tool.Find(e, cmp.Or(e.Get("HERDR_BIN_PATH"), "herdr"))
	if err != nil {
		if program, err = tool.Find(e, "herdr"); err != nil {
			return nil
		}
	}
	h := &Herdr{path: program.Path, env: e}
	h.Err = h.survey(ctx)
	return h
}

func (h *Herdr) survey(ctx context.Context) error {
	version, err := h.call(ctx, "--version")
	if err != nil {
		return err
	}
	if h.Version = strings.TrimPrefix(version, "herdr "); h.Before(oldestHerdr) {
		return fmt.Errorf("herdr %s is too old: earmark needs %s or later", h.Version, oldestHerdr)
	}
	plugins, err := h.call(ctx, "plugin", "list", "--json")
	if err != nil {
		return err
	}
	for _, p := range gjson.Get(plugins, "result.plugins").Array() {
		h.Plugins = append(h.Plugins, Plugin{
			ID: p.Get("plugin_id").Str, Root: p.Get("plugin_root").Str,
			Enabled: p.Get("enabled").Bool(), Linked: cmp.Or(p.Get("source.kind").Str, "local") == "local",
		})
	}
	status, err := h.call(ctx, "integration", "status")
	h.Integrations = parseIntegrations(status)
	return err
}

// Before reports whether herdr is older than a version. One that cannot be read counts as new.
func (h *Herdr) Before(version string) bool {
	numbers := func(version string) []int {
		var major, minor, patch int
		if _, err := fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch); err != nil {
			return nil
		}
		return []int{major, minor, patch}
	}
	own := numbers(h.Version)
	return own != nil && slices.Compare(own, numbers(version)) < 0
}

// Plugin returns earmark's plugin, if there is a herdr that has it.
func (h *Herdr) Plugin() (Plugin, bool) {
	if h != nil {
		for _, p := range h.Plugins {
			if p.ID == pluginID {
				return p, true
			}
		}
	}
	return Plugin{}, false
}

// Whole reports whether the plugin's manifest and program are both there.
func (p Plugin) Whole() bool {
	return p.Root != "" && exists(filepath.Join(p.Root, "herdr-plugin.toml")) && exists(programIn(p.Root))
}

func (h *Herdr) call(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, h.path, args...)
	cmd.Env, cmd.WaitDelay = h.env, time.Second
	out, err := cmd.Output()
	text := strings.TrimSpace(string(out))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		said := cmp.Or(strings.TrimSpace(string(exit.Stderr)), text)
		err = errors.New(cmp.Or(gjson.Get(said, "error.message").Str, said, exit.Error()))
	}
	if err != nil {
		return "", fmt.Errorf("`herdr %s`: %w", strings.Join(args, " "), cmp.Or(ctx.Err(), err))
	}
	return text, nil
}
