package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"earmark/internal/ledger"
	"earmark/internal/naming"
)

func (a *app) retitleCommand() *cobra.Command {
	var flags targetFlags
	var source naming.Source
	cmd := &cobra.Command{
		Use:   "retitle [TEXT]",
		Short: "Name a session again",
		Long: `Name this pane's session again from its first prompt, from the whole conversation, or as TEXT.
As you ask for it, the name also replaces a label of your own; "earmark undo" puts that back.`,
		Example: `  earmark retitle
  earmark retitle --conversation
  earmark retitle "payroll export"`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch source.Text = strings.TrimSpace(strings.Join(args, " ")); {
			case len(args) > 0 && source.Text == "":
				return usagef("the name is blank")
			case len(args) > 0 && source.Conversation:
				return usagef("give either TEXT or --conversation")
			}
			target, err := flags.find(a)
			if err != nil {
				return err
			}
			if _, err := target.Retitle(source); err != nil {
				return err
			}
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			state, err := target.Finish(ctx)
			if err != nil {
				return err
			}
			if state.Rung == ledger.Local {
				a.warn(fmt.Errorf("this is the offline name; `%s why` gives the reason", cmd.Root().Name()))
			}
			a.printf("%s\n", state.Name.Title)
			return nil
		},
	}
	cmd.Flags().BoolVar(&source.Conversation, "conversation", false, "name it from all its prompts")
	flags.addTo(cmd)
	return cmd
}
