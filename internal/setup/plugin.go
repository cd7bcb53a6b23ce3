package setup

import (
	"context"
	"fmt"

	"earmark/internal/disk"
)

func (p *Plan) addPlugin() {
	h, root := p.machine.Herdr, p.machine.Program.PluginRoot
	if h == nil {
		return
	}
	plugin, present := h.Plugin()
	elsewhere := present && root != "" && !disk.Same(plugin.Root, root)
	switch {
	case h.Err != nil:
		p.Faults = append(p.Faults, fmt.Errorf("no herdr plugin: %w", h.Err))
	case present && !plugin.Enabled:
		p.gapf("herdr has earmark's plugin, but it is disabled. Run `herdr plugin enable %s`.", pluginID)
	case present && !plugin.Linked, plugin.Whole() && !elsewhere:
	case root == "" || p.machine.Program.transient:
		p.gapf("No herdr plugin: this program has no herdr-plugin.toml beside its bin folder. %s", rootMend)
	default:
		action := "link " + p.short(root)
		if elsewhere {
			action += ", in place of " + p.short(plugin.Root)
		}
		p.add("herdr plugin", action, func(ctx context.Context, c *change) error {
			_, err := h.call(ctx, "plugin", "link", root)
			if err == nil {
				c.Plugin = root
			} else if h.Before("0.7.5") {
				err = fmt.Errorf("%w (run setup inside herdr: this version keeps plugins for each session)", err)
			}
			return err
		})
	}
}

const rootMend = "Run `bin/earmark setup` in a release archive or a built checkout."

// hasPlugin reports whether herdr has the plugin, or will have once the plan is made.
func (p *Plan) hasPlugin() bool {
	h := p.machine.Herdr
	_, present := h.Plugin()
	return h != nil && h.Err == nil && (present || p.machine.Program.PluginRoot != "")
}

func (c *change) unlinkPlugin(ctx context.Context, h *Herdr) error {
	if h != nil && h.Err != nil {
		return h.Err
	}
	if plugin, ok := h.Plugin(); !ok || !plugin.Linked || plugin.Root != c.Plugin && !disk.Same(plugin.Root, c.Plugin) {
		return nil
	}
	// Unlike unlink, uninstall needs no server. It deletes no linked folder.
	_, err := h.call(ctx, "plugin", "uninstall", pluginID)
	return err
}
