package doctor

import (
	"os"
	"slices"
	"strings"

	"earmark/internal/agent/roster"
	"earmark/internal/setup"
)

func (d *doctor) checkHerdr() {
	if d.Tmux {
		d.pass("tmux", "found; the prompt hooks name its windows")
	}
	h := d.Herdr
	switch {
	case h == nil:
		d.flag(Skip, "herdr", "not installed", "")
		return
	case h.Err != nil:
		d.flag(Fail, "herdr", h.Err.Error(), "update herdr, and restart its server")
		return
	}
	d.pass("herdr", "version "+h.Version)

	const name = "herdr plugin"
	switch plugin, present := h.Plugin(); {
	case !present:
		d.flag(Fail, name, "not installed", d.setupFrom(d.Program.PluginRoot))
	case !plugin.Enabled:
		d.flag(Fail, name, "disabled", "run `herdr plugin enable earmark`")
	case !plugin.Whole() && plugin.Linked:
		d.flag(Fail, name, d.Env.Tilde(plugin.Root)+" lacks the manifest or bin/earmark", "run `make build` there, or "+d.setupFrom(d.Program.PluginRoot))
	case !plugin.Whole():
		d.flag(Fail, name, d.Env.Tilde(plugin.Root)+" lacks the manifest or bin/earmark", "install it again with `herdr plugin install`")
	default:
		d.pass(name, d.Env.Tilde(plugin.Root))
	}
}

// setupFrom says how to install something that setup takes from the given folder.
func (d *doctor) setupFrom(root string) string {
	if root == "" {
		return "run `bin/earmark setup` in a release archive or a built checkout"
	}
	return runSetup
}

func (d *doctor) pluginWorks() bool {
	plugin, _ := d.Herdr.Plugin()
	return plugin.Enabled && plugin.Whole()
}

// checkHookProgram looks for what a hook keeps quiet about: a program that is gone.
func (d *doctor) checkHookProgram() {
	if !slices.ContainsFunc(d.Agents, func(a setup.Agent) bool { return a.Hooks != nil && a.Hooks.Stable }) {
		return
	}
	const name = "hook program"
	path := d.Env.Tilde(setup.StablePath(d.Env))
	switch {
	case d.hookProgramGone():
		d.flag(Fail, name, path+" is gone, so the prompt hooks do nothing", runSetup)
	case !d.Program.Current:
		d.flag(Warn, name, path+" is another earmark than this one", runSetup)
	default:
		d.pass(name, path)
	}
}

func (d *doctor) hookProgramGone() bool {
	_, err := os.Stat(setup.StablePath(d.Env))
	return err != nil
}

func (d *doctor) checkReach() {
	switch {
	case len(d.Agents) == 0:
		d.flag(Fail, "agents", "no coding agent was found", "put one of "+strings.Join(roster.Names(), ", ")+" on PATH, then "+runSetup)
	case !d.reached:
		d.flag(Fail, "agents", "nothing tells earmark of any agent's prompts", "see the failures above; opencode is named only inside herdr")
	}
}
