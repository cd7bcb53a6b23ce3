package setup

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/setup/splice"
	"earmark/internal/userfile"
)

// Integration is the hook through which herdr learns an agent's session id.
type Integration struct {
	// State is herdr's own word, such as "current (v8)".
	State string
	// Script is the file that herdr installs.
	Script string
}

// Installed reports whether any version is there.
func (i Integration) Installed() bool { return i.State != "not installed" }

// Current reports whether the version that this herdr expects is there.
func (i Integration) Current() bool { return strings.HasPrefix(i.State, "current") }

// parseIntegrations reads lines such as "claude: current (v8) (/path/to/script)".
func parseIntegrations(status string) map[string]Integration {
	found := map[string]Integration{}
	for line := range strings.Lines(status) {
		name, rest, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(line), ")"), ": ")
		for i := range len(rest) {
			if script, ok := strings.CutPrefix(rest[i:], " ("); ok && filepath.IsAbs(script) {
				found[name] = Integration{State: rest[:i], Script: script}
				break
			}
		}
	}
	return found
}

func (p *Plan) addIntegration(a Agent) {
	if !p.hasPlugin() || a.Hooks != nil && a.Hooks.Err != nil {
		return
	}
	h := p.machine.Herdr
	if integration, offered := h.Integrations[a.Name]; offered && !integration.Installed() {
		p.add(a.Name+" integration", "run `herdr integration install "+a.Name+"`", func(ctx context.Context, c *change) error {
			return c.installIntegration(ctx, h, a, integration.Script)
		})
	}
}

func (c *change) installIntegration(ctx context.Context, h *Herdr, a Agent, script string) error {
	// herdr refuses an agent that has never run, and so has no folder yet.
	if err := c.makeFolder(filepath.Dir(script)); err != nil {
		return err
	}
	var hooks, settings snapshot
	if a.Hooks != nil {
		hooks = takeSnapshot(a.Hooks.File)
	}
	if a.HerdrEdits != "" {
		settings = takeSnapshot(filepath.Join(filepath.Dir(script), a.HerdrEdits))
	}

	if _, err := h.call(ctx, "integration", "install", a.Name); err != nil {
		return err
	}
	c.Integration, c.Rewrite = a.Name, settings.rewriteSince()
	// herdr sorts and reformats some hook files. Its entries go into the user's text instead.
	if added := addedHooks(hooks.text, takeSnapshot(hooks.file).text); len(added) > 0 {
		return c.writeEntries(hooks.file, hooks.text, hooks.absent, added)
	}
	return nil
}

func (c *change) uninstallIntegration(ctx context.Context, h *Herdr) error {
	if h == nil {
		return errors.New("herdr was not found, and only it knows all the files of its integration")
	}
	restore := c.Rewrite.reversal()
	var hooks snapshot
	if len(c.Entries) > 0 {
		hooks = takeSnapshot(c.Entries[0].File)
	}

	if _, err := h.call(ctx, "integration", "uninstall", c.Integration); err != nil {
		return err
	}
	// The user's text comes back, unless herdr took out entries other than those that are noted to go.
	if removed := addedHooks(takeSnapshot(hooks.file).text, hooks.text); len(removed) > 0 && !slices.ContainsFunc(removed, c.unnoted) {
		if err := userfile.Write(hooks.file, []byte(hooks.text)); err != nil {
			return err
		}
	}
	return restore()
}

func (c *change) unnoted(edit splice.Edit) bool {
	return !slices.ContainsFunc(c.Entries, func(e entry) bool { return splice.Equal(e.Value, edit.Value) })
}

// addedHooks returns the hook groups that are in after and not in before.
func addedHooks(before, after string) []splice.Edit {
	var added []splice.Edit
	for event, groups := range gjson.Get(after, "hooks").ForEach {
		for _, group := range groups.Array() {
			if edit := (splice.Edit{Path: []string{"hooks", event.Str}, Value: group.Raw}); !holds(before, edit) {
				added = append(added, edit)
			}
		}
	}
	return added
}
