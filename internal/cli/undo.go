package cli

import (
	"github.com/spf13/cobra"

	"earmark/internal/title"
)

func (a *app) undoCommand() *cobra.Command {
	var flags targetFlags
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Put back what a session's name replaced",
		Long: `Put back the labels and the branch of this pane's session, unless they were changed or pushed since.
The session is then left alone until "earmark retitle".`,
		Example: `  earmark undo
  earmark undo --pane w1:p2`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			target, err := flags.find(a)
			if err != nil {
				return err
			}
			lines, err := target.Undo()
			for _, line := range lines {
				a.printf("%s\n", title.Inert(line))
			}
			return err
		},
	}
	flags.addTo(cmd)
	return cmd
}
