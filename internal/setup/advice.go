package setup

import (
	"fmt"
	"path/filepath"
	"strings"

	"earmark/internal/config"
)

// Rival is another namer, which would fight earmark for the same labels.
type Rival struct {
	Name string
	// Removal is the command that takes it out of the way.
	Removal string
}

// Rivals lists the other namers in herdr and in pi.
func (m Machine) Rivals() []Rival {
	var rivals []Rival
	if m.Herdr != nil {
		for _, plugin := range m.Herdr.Plugins {
			if plugin.Enabled && soundsLikeANamer(plugin.ID) {
				rivals = append(rivals, Rival{plugin.ID, "herdr plugin disable " + plugin.ID})
			}
		}
	}
	if m.Pi != nil {
		for _, source := range m.Pi.Packages {
			if name := packageName(source); soundsLikeANamer(name) {
				rivals = append(rivals, Rival{name, "pi remove " + source})
			}
		}
	}
	return rivals
}

func soundsLikeANamer(name string) bool {
	name = strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
	for sign := range strings.FieldsSeq("namer autotitle autoname autorename automaticrename sessionnam sessiontitle tabrename smartrename") {
		if strings.Contains(name, sign) {
			return true
		}
	}
	return false
}

// ReviewAdvice tells the user how to let an agent run earmark's hooks. Setup never does it for them.
func ReviewAdvice(agent string) string {
	return fmt.Sprintf(`start %s and, at "Hooks need review", trust earmark's hooks`, agent)
}

// Advice returns what is left for the user to do or know, once setup has run.
func (m Machine) Advice() []string {
	var advice []string
	for _, a := range m.Agents {
		if a.Hooks != nil && a.Hooks.Unreviewed && len(a.Hooks.Missing) == 0 {
			advice = append(advice, fmt.Sprintf("%s runs no new hook until you agree: %s.", a.Name, ReviewAdvice(a.Name)))
		}
	}
	for _, rival := range m.Rivals() {
		advice = append(advice, fmt.Sprintf("%s names sessions too. To leave that to earmark, run `%s`.", rival.Name, rival.Removal))
	}
	if plugin, _ := m.Herdr.Plugin(); plugin.Enabled {
		advice = append(advice,
			"To name the sessions that are open in herdr now, run `herdr plugin action invoke earmark.name-all`.",
			"herdr needs no settings. For whole titles in its sidebar, and for keys, you can add this to\n"+
				m.Env.Tilde(filepath.Join(config.HerdrDir(m.Env), "config.toml"))+":\n\n"+m.Herdr.suggestedConfig())
	}
	return advice
}

// suggestedConfig binds keys that herdr leaves free.
func (h *Herdr) suggestedConfig() string {
	task := `{ token = "$task", bold = true, dim = false }`
	if h.Before("0.7.5") {
		task = `"$task"` // a style is an error there
	}
	text := `[ui.sidebar.agents]
rows = [["state_icon", "workspace", "agent"], [` + task + `]]

[ui.sidebar.spaces]
rows = [["state_icon", "workspace"], ["$task"], ["branch", "git_status"]]
`
	for _, binding := range [][2]string{{"t", "retitle"}, {"m", "summarize"}, {"u", "undo"}, {"y", "why"}} {
		text += fmt.Sprintf("\n[[keys.command]]\nkey = \"prefix+%s\"\ntype = \"plugin_action\"\ncommand = \"%s.%s\"\n", binding[0], pluginID, binding[1])
	}
	return "    " + strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    "), "    \n", "\n")
}
