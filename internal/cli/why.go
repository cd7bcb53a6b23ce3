package cli

import "github.com/spf13/cobra"

func (a *app) whyCommand() *cobra.Command {
	var flags targetFlags
	cmd := &cobra.Command{
		Use:   "why",
		Short: "Explain a session's name, or that it has none",
		Long: `Show the prompt that this pane's session was named from, each rung with its time and verdict,
the exact text sent to a model, and what became of each surface. Nothing is changed.`,
		Example: `  earmark why
  earmark why --pane w1:p2
  earmark why --agent claude --session 5f0c1b9e-3a47-4d0e-9d52-8c1f6e2a7b34`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			target, err := flags.find(a)
			if err != nil {
				return err
			}
			text, err := target.Why()
			a.printf("%s", text)
			return err
		},
	}
	flags.addTo(cmd)
	return cmd
}
