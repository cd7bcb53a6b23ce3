package setup

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/agent/roster"
	"earmark/internal/env"
	"earmark/internal/setup/splice"
)

// Hooks is the state of earmark's hooks in one agent.
type Hooks struct {
	File string
	// Err says why the file cannot be read. Nothing else is known then.
	Err error
	// Missing lists the events that do not run earmark.
	Missing []string
	// Stable says that a hook runs StablePath, as setup's do.
	Stable bool
	// Unreviewed says that the agent has yet to be told to trust a hook.
	Unreviewed bool
	// Disabled says that the file turns all hooks off.
	Disabled bool
}

func surveyHooks(e env.Env, a agent.Agent) *Hooks {
	if a.Hook == nil {
		return nil
	}
	h := &Hooks{File: a.Hook.File(e)}
	doc, err := readFile(h.File)
	if h.Err = err; err != nil {
		return h
	}
	h.Disabled = gjson.Get(doc, "disableAllHooks").Bool()
	for _, event := range a.Hook.Events {
		groups, err := splice.Elements(doc, "hooks", event)
		if err != nil {
			return &Hooks{File: h.File, Err: fmt.Errorf("%s: %w", e.Tilde(h.File), err)}
		}
		i := slices.IndexFunc(groups, func(group string) bool { return runsEarmark(group, a.Name) })
		if i < 0 {
			h.Missing = append(h.Missing, event)
		}
		h.Stable = h.Stable || holds(doc, hookEntry(e, a, event))
		if a.Hook.Reviewed != nil && (i < 0 || !a.Hook.Reviewed(e, event, i)) {
			h.Unreviewed = true
		}
	}
	return h
}

// runsEarmark also recognises a hook that the user wrote by hand.
func runsEarmark(group, name string) bool {
	return slices.ContainsFunc(gjson.Get(group, "hooks.#.command").Array(), func(command gjson.Result) bool {
		program, _, found := strings.Cut(command.Str, " hook "+name)
		return found && strings.Contains(program, "earmark")
	})
}

// hookEntry is the addition that makes an agent's event run earmark.
func hookEntry(e env.Env, a agent.Agent, event string) splice.Edit {
	type hook struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Async   bool   `json:"async,omitempty"`
	}
	// An agent shows a failed hook to the user, and blocks the prompt on exit code 2.
	// Neither may happen, even once the program is gone.
	program := "'" + strings.ReplaceAll(filepath.ToSlash(StablePath(e)), "'", `'\''`) + "'"
	command := program + " hook " + a.Name + " 2>/dev/null || true"
	// The last hook has to finish before the agent exits, and Codex warns at every start if it is async.
	group := map[string][]hook{"hooks": {{"command", command, a.Hook.Async && event != "SessionEnd"}}}
	return splice.Edit{Path: []string{"hooks", event}, Value: splice.Encode(group)}
}

func hookSubject(a agent.Agent) string { return a.Name + " prompt hook" }

func (p *Plan) addHooks(a Agent) {
	switch {
	case a.Hooks == nil:
	case a.Hooks.Err != nil:
		p.Faults = append(p.Faults, fmt.Errorf("no %s: %w", hookSubject(a.Agent), a.Hooks.Err))
	case len(a.Hooks.Missing) > 0:
		p.add(hookSubject(a.Agent), "add to "+p.short(a.Hooks.File), func(_ context.Context, c *change) error {
			var additions []splice.Edit
			for _, event := range a.Hooks.Missing {
				additions = append(additions, hookEntry(p.machine.Env, a.Agent, event))
			}
			return c.addEntries(a.Hooks.File, additions)
		})
	}
}

// adoptHooks notes the hooks that only setup can have written, for when its note has been lost.
func (p *Plan) adoptHooks() {
	for _, a := range roster.All() {
		if a.Hook == nil || p.note.has(hookSubject(a)) {
			continue
		}
		file := a.Hook.File(p.machine.Env)
		doc, _ := readFile(file)
		for _, event := range a.Hook.Events {
			if ours := hookEntry(p.machine.Env, a, event); holds(doc, ours) {
				ours.Made = 1
				c := p.note.change(hookSubject(a))
				c.Entries = append(c.Entries, entry{File: file, Edit: ours})
			}
		}
	}
}

// holds reports whether doc has the edit's value in its place.
func holds(doc string, edit splice.Edit) bool {
	elements, _ := splice.Elements(doc, edit.Path...)
	return slices.ContainsFunc(elements, func(element string) bool { return splice.Equal(element, edit.Value) })
}
