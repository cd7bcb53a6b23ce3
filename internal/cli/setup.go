package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"earmark/internal/config"
	"earmark/internal/setup"
	"earmark/internal/title"
)

func (a *app) setupCommand() *cobra.Command {
	var yes, remove bool
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Install earmark into herdr, pi and the agents",
		Long: `Find herdr, tmux and the coding agents, show what would change, ask, and install: the herdr
plugin, the integrations that herdr needs, the pi package and the prompt hooks.
The rest of your files stays as it is. Run it again after you install another agent.`,
		Example: `  earmark setup
  earmark setup --yes
  earmark setup --remove`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.setup(cmd.Context(), yes, remove) },
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask; without this or a terminal, nothing is changed")
	cmd.Flags().BoolVar(&remove, "remove", false, "take out what setup added, and nothing else")
	return cmd
}

func (a *app) setup(ctx context.Context, yes, remove bool) error {
	exe, err := os.Executable()
	if err != nil {
		return err
	}
	settings, problems := config.Load(a.scope(""))
	_ = a.reportProblems(problems) // they do not stand in setup's way
	machine := setup.Survey(ctx, a.env, settings, exe)

	makePlan, heading := setup.Install, "Setup will add:"
	if remove {
		makePlan, heading = setup.Remove, "Setup will take out:"
	}
	plan, err := makePlan(machine)
	if err != nil {
		return err
	}
	if !remove {
		a.printf("Found: %s\n\n", title.Inert(machine.String()))
	}
	a.printPlan(heading, plan)
	faults := plan.Faults
	if len(plan.Steps) > 0 {
		if !yes && !a.confirm() {
			return failIfAny(faults)
		}
		faults = append(faults, a.applyPlan(ctx, plan)...)
	}

	if !remove {
		for _, advice := range setup.Survey(ctx, a.env, settings, exe).Advice() {
			a.printf("\n%s\n", title.Inert(advice))
		}
		if len(faults) == 0 {
			a.printf("\nStart an agent and type a prompt; restart those that are running. `earmark doctor` checks it all.\n")
		}
	}
	return failIfAny(faults)
}

func failIfAny(faults []error) error {
	if len(faults) > 0 {
		return errors.New("setup is incomplete: mend the above, and run it again")
	}
	return nil
}

func (a *app) printPlan(heading string, plan *setup.Plan) {
	if len(plan.Steps) == 0 {
		heading = "There is nothing to change."
	}
	a.printf("%s\n", a.paint(bold, heading))
	for _, step := range plan.Steps {
		a.printf("  %-21s %s\n", step.Subject, title.Inert(step.Action))
	}
	for _, gap := range plan.Gaps {
		a.printf("%s %s\n", a.paint(yellow, "Note:"), title.Inert(gap))
	}
	for _, fault := range plan.Faults {
		a.warn(fault)
	}
}

// confirm asks the user, where there is one.
func (a *app) confirm() bool {
	if !isTerminal(a.stdin) {
		a.printf("\nNothing was changed. To go ahead, run it again with --yes.\n")
		return false
	}
	// The question goes to stderr, so that it is seen when stdout is a pipe.
	fmt.Fprint(a.stderr, "\nGo ahead? [Y/n] ")
	answer, err := bufio.NewReader(a.stdin).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	if err == nil && (answer == "" || answer == "y" || answer == "yes") {
		return true
	}
	a.printf("Nothing was changed.\n")
	return false
}

// applyPlan goes on past a step that fails. Ctrl-C lets the step in hand be noted.
func (a *app) applyPlan(ctx context.Context, plan *setup.Plan) (faults []error) {
	ctx, stop := interruptible(ctx)
	defer stop()
	a.printf("\n")
	for _, step := range plan.Steps {
		if ctx.Err() != nil {
			return append(faults, ctx.Err())
		}
		if err := plan.Apply(ctx, step); err != nil {
			a.warn(fmt.Errorf("%s: %w", step.Subject, err))
			faults = append(faults, err)
		} else {
			a.printf("%s %s\n", a.paint(green, "done"), step.Subject)
		}
	}
	return faults
}
