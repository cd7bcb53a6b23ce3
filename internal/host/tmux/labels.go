package tmux

import (
	"slices"
	"strings"

	"earmark/internal/host/mux"
)

// Users' text reaches tmux only as the value of an option, which tmux neither
// parses nor expands. Commands and conditions refer to it by name.
const (
	// taskOption holds the title on each pane, for the user's own formats.
	taskOption = "@task"
	// formerOption holds the name that a window had before ours.
	formerOption = "@earmark_former"
	// automaticMark is there in its place if the window had automatic-rename on, against the server's setting.
	automaticMark = "earmark-automatic"
	seenOption    = "@earmark_seen"
	textOption    = "@earmark_text"
)

func (v *view) Labels(tenants []*mux.Tenant) []mux.Label {
	inWindow := map[string][]*mux.Tenant{}
	var labels []mux.Label
	for _, t := range tenants {
		p := v.find(t.ID)
		inWindow[p.window] = append(inWindow[p.window], t)
		labels = append(labels, v.paneTitle(p, t), v.paneTask(p, t))
	}
	seen := map[string]bool{}
	for _, p := range v.panes {
		if !seen[p.window] {
			seen[p.window] = true
			labels = slices.Insert(labels, 0, v.windowName(p, inWindow[p.window]))
		}
	}
	return labels
}

// plain keeps text from being drawn as a style, which tmux does after it has expanded a format.
func plain(text string) string { return strings.ReplaceAll(text, "#[", "# [") }

// unescape takes out the backslashes that tmux adds to a window's name: before
// each backslash, and up to version 3.4 before a dollar sign.
func unescape(name string) string { return strings.NewReplacer(`\\`, `\`, `\$`, `$`).Replace(name) }

// lasting makes a window's or a pane's id unique beyond the life of the server.
func (p pane) lasting(id string) string { return id + " of server " + p.server }

func (v *view) windowName(p pane, tenants []*mux.Tenant) mux.Label {
	label := mux.Label{
		Surface: "window", ID: p.lasting(p.window), Tenants: tenants,
		Free: p.automatic || p.windowName == "" || len(tenants) > 0 && !v.automatic && v.neverNamed(p.window),
		Text: func(t *mux.Tenant) string {
			if !slices.Contains(t.Job.Settings.Targets, "tab") {
				return ""
			}
			return plain(t.Name.Label)
		},
	}
	if !label.Free {
		label.Current = unescape(p.windowName)
	}
	label.Write = func(text string, _ bool) error {
		set := func(flags, words string) string { return "set-option -w" + flags + " -t " + p.window + " " + words }
		rename := func(option string) string { return "rename-window -t " + p.window + " -- '#{" + option + "}'" }
		unchanged, then := same("window_name"), []string{rename(textOption)}
		if p.automatic {
			unchanged = "#{automatic-rename}"
		}
		switch {
		case text == "" && p.former == automaticMark:
			then = []string{set("", "automatic-rename on"), set("u", formerOption)}
		case text == "":
			then = []string{rename(formerOption), set("u", "automatic-rename"), set("u", formerOption)}
		case p.automatic && !v.automatic:
			then = append(then, set("", formerOption+" "+automaticMark))
		case label.Free:
			then = slices.Insert(then, 0, set("F", formerOption+" '#{window_name}'"))
		}
		v.queueIf(p.window, unchanged, p.windowName, text, strings.Join(then, " ; "))
		return nil
	}
	return label
}

// neverNamed is for users who have turned automatic-rename off everywhere:
// naming a window sets the option on the window itself.
func (v *view) neverNamed(window string) bool {
	out, err := v.run(command{"show-options", "-w", "-t", window, "automatic-rename"})
	return err == nil && out == ""
}

// paneTitle is ours only while no program has set it. Most agents set their own.
func (v *view) paneTitle(p pane, t *mux.Tenant) mux.Label {
	label := mux.Label{
		Surface: "pane title", ID: p.lasting(p.id), Free: p.untitled, Tenants: []*mux.Tenant{t},
		Text: func(t *mux.Tenant) string { return plain(t.Name.Title) }, Sheltered: true,
		Write: func(text string, _ bool) error {
			value := textOption
			if text == "" {
				value = "host"
			}
			v.queueIf(p.id, same("pane_title"), p.title, text, "select-pane -t "+p.id+" -T '#{"+value+"}'")
			return nil
		},
	}
	if !p.untitled {
		label.Current = p.title
	}
	return label
}

func (v *view) paneTask(p pane, t *mux.Tenant) mux.Label {
	return mux.Label{
		Surface: "pane " + taskOption, ID: p.lasting(p.id), Current: p.task, Free: p.task == "", Tenants: []*mux.Tenant{t},
		Text: func(t *mux.Tenant) string { return plain(t.Name.Title) },
		Write: func(text string, _ bool) error {
			if text == "" {
				v.queue = append(v.queue, command{"set-option", "-pqu", "-t", p.id, taskOption})
			} else {
				v.queue = append(v.queue, command{"set-option", "-pq", "-t", p.id, "--", taskOption, text})
			}
			return nil
		},
	}
}

func same(variable string) string { return "#{==:#{" + variable + "},#{" + seenOption + "}}" }

// queueIf has tmux itself compare and write in one step, so no rename of the user's can come between.
func (v *view) queueIf(target, condition, seen, text, then string) {
	v.queue = append(v.queue,
		command{"set-option", "-g", "--", seenOption, seen},
		command{"set-option", "-g", "--", textOption, text},
		command{"if-shell", "-F", "-t", target, condition, then},
		command{"set-option", "-gu", seenOption},
		command{"set-option", "-gu", textOption})
}
