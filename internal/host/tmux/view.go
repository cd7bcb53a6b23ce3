package tmux

import (
	"slices"
	"strconv"
	"strings"

	"earmark/internal/agent/roster"
	"earmark/internal/host/mux"
	"earmark/internal/process"
)

// These are printable, which every tmux passes through, and in nobody's title.
const (
	separator = "\u241e\u241f"
	// dollar stands in for the sign, before which tmux 3.4 prints a backslash.
	dollar = "\u241d\u241f"
)

func exact(variable string) string { return "#{s/[$]/" + dollar + "/:" + variable + "}" }

type pane struct {
	id, dir, title, task string
	pid                  int
	// untitled says that the title is tmux's default, the host's name.
	untitled bool

	window, windowName, former string
	automatic                  bool

	// server is tmux's process id. A new server gives out the ids of the old one again.
	server string
}

// view is the server's panes at one moment, and the writes that wait to be sent.
type view struct {
	server
	panes []pane
	// automatic is the server-wide automatic-rename option.
	automatic bool
	queue     []command
}

func look(s server) (mux.View, error) {
	fields := []string{
		"#{pane_id}", "#{pane_pid}", exact("pane_current_path"), exact("pane_title"), "#{host}", exact(taskOption),
		"#{window_id}", exact("window_name"), "#{automatic-rename}", "#{" + formerOption + "}", "#{pid}",
	}
	out, err := s.run(
		command{"show-options", "-gwv", "automatic-rename"},
		command{"list-panes", "-a", "-F", strings.Join(fields, separator)})
	if err != nil {
		return nil, err
	}
	v := &view{server: s, automatic: strings.HasPrefix(out, "on")}
	for line := range strings.Lines(strings.ReplaceAll(out, dollar, "$")) {
		f := strings.Split(strings.TrimSuffix(line, "\n"), separator)
		// A window that is linked into several sessions is listed once for each.
		if len(f) != len(fields) || v.find(f[0]).id != "" {
			continue
		}
		pid, _ := strconv.Atoi(f[1])
		v.panes = append(v.panes, pane{
			id: f[0], pid: pid, dir: f[2], title: f[3], untitled: f[3] == f[4] || f[3] == "", task: f[5],
			window: f[6], windowName: f[7], automatic: f[8] == "1", former: f[9], server: f[10],
		})
	}
	return v, nil
}

func (v *view) find(id string) pane {
	if i := slices.IndexFunc(v.panes, func(p pane) bool { return p.id == id }); i >= 0 {
		return v.panes[i]
	}
	return pane{}
}

func (v *view) Panes() []mux.Pane {
	panes := make([]mux.Pane, len(v.panes))
	for i, p := range v.panes {
		panes[i] = mux.Pane{ID: p.id, Terminal: p.id + "/" + strconv.Itoa(p.pid), Agent: hookedAgent(foreground(p.pid)), Dir: p.dir}
		// Only a title of the agent's own says which session it runs.
		if !p.untitled && p.title != p.task {
			panes[i].Title = p.title
		}
	}
	return panes
}

// hookedAgent finds an agent with a prompt hook. In tmux no event would come for any other.
func hookedAgent(processes []mux.Process) string {
	for _, p := range processes {
		for _, a := range roster.All() {
			if a.Hook != nil && p.Runs(a.Name) {
				return a.Name
			}
		}
	}
	return ""
}

func (v *view) Foreground(id string) []mux.Process { return foreground(v.find(id).pid) }

// foreground lists the leader of a pane's foreground job, and what it started on the same terminal.
func foreground(shell int) []mux.Process {
	const most = 16
	root, err := process.Stat(shell)
	if err != nil {
		return nil
	}
	var found []mux.Process
	for pids := []int{root.Foreground}; len(pids) > 0 && len(found) < most; pids = pids[1:] {
		if info, err := process.Stat(pids[0]); err == nil && info.Terminal == root.Terminal {
			command, _ := process.CommandOf(pids[0])
			found = append(found, mux.Process{PID: pids[0], Name: info.Name, Args: command.Args})
			pids = append(pids, process.Children(pids[0])...)
		}
	}
	return found
}

func (v *view) Screen(id string) string {
	text, _ := v.run(command{"capture-pane", "-p", "-t", id})
	return text
}

func (v *view) Finish([]*mux.Tenant) (again bool, err error) {
	if len(v.queue) > 0 {
		_, err = v.run(v.queue...)
	}
	return false, err
}
