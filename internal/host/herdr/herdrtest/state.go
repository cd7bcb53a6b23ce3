package herdrtest

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"earmark/internal/host/herdr/api"
)

// state is a herdr session. The api values inside it hold what is stored; the view methods add what is derived.
type state struct {
	workspaces    []*workspace
	focused       *pane
	lastWorkspace int
	lastTerminal  int
}

type workspace struct {
	metadata
	number            int
	openedIn          string
	label             *string // nil while automatic
	worktree          api.Worktree
	tabs              []*tab
	lastTab, lastPane int
}

type tab struct {
	id        string
	workspace *workspace
	label     *string // nil while automatic
	panes     []*pane
}

type pane struct {
	metadata
	stored        api.Pane
	tab           *tab
	formerIDs     []string
	presentations []presentation // oldest first, one for each source
	departed      string         // the agent that has left, until another comes
	resuming      bool           // after a restart, until the agent runs again
	screen        string
	processes     api.ProcessInfo
}

// serial writes a counter as herdr's ids have it, with letters after 9.
func serial(n int) string { return strings.ToUpper(strconv.FormatInt(int64(n), 36)) }

func (w *workspace) id() string { return "w" + serial(w.number) }

func (s *state) tabs() (all []*tab) {
	for _, w := range s.workspaces {
		all = append(all, w.tabs...)
	}
	return all
}

func (s *state) panes() (all []*pane) {
	for _, t := range s.tabs() {
		all = append(all, t.panes...)
	}
	return all
}

func find[T any](list []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return nil
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

func (s *state) workspace(id string) *workspace {
	return find(s.workspaces, func(w *workspace) bool { return w.id() == id })
}

func (s *state) tab(id string) *tab { return find(s.tabs(), func(t *tab) bool { return t.id == id }) }

func (s *state) pane(id string) *pane {
	return find(s.panes(), func(p *pane) bool { return p.stored.ID == id || slices.Contains(p.formerIDs, id) })
}

func (w *workspace) addTab() *tab {
	w.lastTab++
	t := &tab{id: w.id() + ":t" + serial(w.lastTab), workspace: w}
	w.tabs = append(w.tabs, t)
	return t
}

func (w *workspace) newPaneID() string {
	w.lastPane++
	return w.id() + ":p" + serial(w.lastPane)
}

func (s *state) newTerminalID() string {
	s.lastTerminal++
	return "term_" + strconv.Itoa(s.lastTerminal)
}

func (s *state) addPane(t *tab, cwd string) api.Pane {
	p := &pane{tab: t, stored: api.Pane{ID: t.workspace.newPaneID(), TerminalID: s.newTerminalID(), Status: "unknown", Cwd: cwd, ForegroundCwd: cwd}}
	t.panes = append(t.panes, p)
	s.focused = cmp.Or(s.focused, p)
	return s.viewPane(p)
}

// prune closes tabs with no pane and workspaces with no tab, and keeps the focus on a live pane.
func (s *state) prune() {
	for _, w := range s.workspaces {
		w.tabs = slices.DeleteFunc(w.tabs, func(t *tab) bool { return len(t.panes) == 0 })
	}
	s.workspaces = slices.DeleteFunc(s.workspaces, func(w *workspace) bool { return len(w.tabs) == 0 })
	if panes := s.panes(); !slices.Contains(panes, s.focused) {
		s.focused = cmp.Or(panes...)
	}
}

func (w *workspace) cwd() string { return w.tabs[0].panes[0].stored.Cwd }

func (w *workspace) view() api.Workspace {
	view := api.Workspace{ID: w.id(), Label: w.automaticLabel(), Tokens: maps.Clone(w.tokens), Worktree: w.worktree}
	if w.label != nil {
		view.Label = *w.label
	}
	return view
}

// automaticLabel is as with no client attached, when herdr looks for no new checkout after a cd.
func (w *workspace) automaticLabel() string {
	if w.cwd() == w.openedIn {
		return filepath.Base(checkout(w.openedIn))
	}
	return filepath.Base(w.cwd())
}

// checkout returns the root of the git checkout that holds dir, or else dir.
func checkout(dir string) string {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
			return root
		}
	}
	return dir
}

func (t *tab) view() api.Tab {
	view := api.Tab{ID: t.id, WorkspaceID: t.workspace.id(), Label: strconv.Itoa(slices.Index(t.workspace.tabs, t) + 1)}
	if t.label != nil {
		view.Label = *t.label
	}
	return view
}

func (s *state) viewPane(p *pane) api.Pane {
	view := p.stored
	view.TabID, view.WorkspaceID, view.Focused = p.tab.id, p.tab.workspace.id(), p == s.focused
	view.Title, view.DisplayAgent = p.shown()
	view.TerminalTitleStripped = withoutSpinner(view.TerminalTitle)
	view.Tokens = maps.Clone(p.tokens)
	return view
}

func withoutSpinner(title string) string {
	title = strings.TrimSpace(title)
	first, rest, _ := strings.Cut(title, " ")
	if glyph := []rune(first); len(glyph) == 1 && (strings.ContainsRune("·✢✳✶✻✽◐◓◑◒", glyph[0]) || glyph[0]&^0xff == '\u2800') {
		return strings.TrimSpace(rest)
	}
	return title
}
