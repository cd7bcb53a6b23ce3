package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"earmark/internal/agent/roster"
	"earmark/internal/catalog"
)

const (
	// terminalRows is how many sessions a terminal gets by default, so that the newest stay in view.
	terminalRows = 20
	// maxListWarnings is how many unreadable sessions are named.
	maxListWarnings = 3
	nameColumns     = 48
	folderColumns   = 30
)

type listOptions struct {
	agents       []string
	here, asJSON bool
	limit        int
}

func (a *app) listCommand() *cobra.Command {
	var o listOptions
	cmd := &cobra.Command{
		Use:   "list [WORDS]",
		Short: "List the sessions of all agents by name, newest first",
		Long: `List the sessions of all agents, newest first, each with the command that resumes it.
Each of WORDS must occur in the name, the agent or the folder, or be the start of the id.
Headless runs, subagents and sessions with no task are left out.

A terminal gets a table of the newest 20. A pipe gets them all, one a line, with tabs between
name, agent, folder, age and command.`,
		Example: `  earmark list oauth redirect
  earmark list --here --agent codex
  eval "$(earmark list | fzf --delimiter '\t' --with-nth 1..4 | cut -f5)"`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, words []string) error {
			if !cmd.Flags().Changed("limit") && !o.asJSON && isTerminal(a.stdout) {
				o.limit = terminalRows
			}
			return a.list(words, o)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&o.agents, "agent", nil, "only these `agents`: "+strings.Join(roster.Names(), ", "))
	flags.BoolVar(&o.here, "here", false, "only sessions in this folder or below it")
	flags.IntVarP(&o.limit, "limit", "n", 0, "at most this `number` of sessions; 0 for all")
	flags.BoolVar(&o.asJSON, "json", false, "print name, source, agent, id, dir, updated and resume as JSON")
	completeAgents(cmd)
	return cmd
}

func (a *app) list(words []string, o listOptions) error {
	if o.limit < 0 {
		return usagef("--limit cannot be negative")
	}
	query := catalog.Query{Words: words}
	wanted := map[string]bool{}
	for _, name := range o.agents {
		found, err := findAgent(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		wanted[found.Name] = true
	}
	for _, candidate := range roster.All() {
		if len(wanted) == 0 || wanted[candidate.Name] {
			query.Agents = append(query.Agents, candidate)
		}
	}
	scope := a.scope("")
	if o.here {
		query.Under = scope.Dir
	}
	settings, err := a.settings(scope)
	if err != nil {
		return err
	}

	sessions, problems := catalog.List(a.env, settings, query)
	total := len(sessions)
	if o.limit > 0 {
		sessions = sessions[:min(total, o.limit)]
	}
	switch {
	case o.asJSON:
		err = a.printJSON(append(make([]catalog.Session, 0, len(sessions)), sessions...))
	case isTerminal(a.stdout):
		columns, _, _ := term.GetSize(int(a.stdout.(*os.File).Fd()))
		a.printSessionTable(sessions, total, columns)
	default:
		err = a.printSessionLines(sessions)
	}
	for i, problem := range problems {
		if i == maxListWarnings {
			a.warn(fmt.Errorf("%d more could not be read", len(problems)-i))
			break
		}
		a.warn(problem)
	}
	if err == nil && total == 0 && len(problems) > 0 {
		return errReported
	}
	return err
}
