package setup

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Plan is what setup would do.
type Plan struct {
	Steps []Step
	// Gaps say what will stay unnamed, and how to mend that.
	Gaps []string
	// Faults are what is wrong, and keeps a step out of the plan.
	Faults []error

	machine Machine
	note    *note
}

// Step is one change to the machine.
type Step struct {
	// Subject is what the step adds or takes out; Action says how.
	Subject, Action string
	// do records in c whatever it changes, even if it then fails.
	do func(ctx context.Context, c *change) error
}

// Install plans what is missing. With nothing missing, it has no steps.
func Install(m Machine) (*Plan, error) {
	p, err := newPlan(m)
	if err != nil {
		return nil, err
	}
	p.addProgram()
	p.addPlugin()
	for _, a := range m.Agents {
		p.addIntegration(a)
		p.addHooks(a)
	}
	p.addPiPackage()
	if len(m.Agents) == 0 {
		p.gapf("No coding agent was found. Run `earmark setup` again once one is installed.")
	}
	if m.Herdr == nil && !m.Tmux {
		p.gapf("Neither herdr nor tmux was found, so names will show only in pi and in `earmark list`.")
	}
	return p, nil
}

// Remove plans the reversal of every change that setup has noted, last first.
func Remove(m Machine) (*Plan, error) {
	p, err := newPlan(m)
	if err != nil {
		return nil, err
	}
	p.adoptHooks()
	for _, c := range slices.Backward(p.note.Changes) {
		p.add(c.Subject, c.describeUndo(m.Env), func(ctx context.Context, c *change) error { return c.undo(ctx, m) })
	}
	return p, nil
}

func newPlan(m Machine) (*Plan, error) {
	if m.Env.Home() == "" {
		return nil, errors.New("HOME is not set, so there is nowhere to install")
	}
	n, err := loadNote(m.Env)
	return &Plan{machine: m, note: n}, err
}

// Apply makes one of the plan's steps, and notes what it changed.
func (p *Plan) Apply(ctx context.Context, step Step) error {
	c := p.note.change(step.Subject)
	// A change that could not be noted could not be removed either.
	if err := p.note.save(); err != nil {
		return err
	}
	err := step.do(ctx, c)
	p.note.Changes = slices.DeleteFunc(p.note.Changes, (*change).empty)
	return errors.Join(err, p.note.save())
}

func (p *Plan) add(subject, action string, do func(context.Context, *change) error) {
	p.Steps = append(p.Steps, Step{subject, action, do})
}

func (p *Plan) gapf(format string, args ...any) {
	p.Gaps = append(p.Gaps, fmt.Sprintf(format, args...))
}

// short makes a path easier to read.
func (p *Plan) short(path string) string { return p.machine.Env.Tilde(path) }
