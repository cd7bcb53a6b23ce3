package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"earmark/internal/doctor"
	"earmark/internal/title"
)

func (a *app) doctorCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that naming works, and say how to mend what does not",
		Long: `Check the settings, herdr, each agent's hooks and stored sessions, and each engine that
your settings could call. An engine gets one real call, with a fixed prompt and nothing of yours.
The exit code is 1 when naming would not work; warnings leave it 0.`,
		Example: `  earmark doctor
  earmark doctor --engine local     call no model
  earmark doctor --engine http --http-url http://localhost:11434/v1 --http-model qwen3:4b`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			exe, err := os.Executable()
			if err != nil {
				return err
			}
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			result := struct {
				OK     bool           `json:"ok"`
				Checks []doctor.Check `json:"checks"`
			}{OK: true}
			doctor.Run(ctx, a.scope(""), exe, func(check doctor.Check) {
				result.OK = result.OK && check.Status != doctor.Fail
				result.Checks = append(result.Checks, check)
				if !asJSON {
					a.printCheck(check)
				}
			})
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case asJSON:
				err = a.printJSON(result)
			case result.OK:
				a.printf("\nNaming works.\n")
			default:
				a.printf("\nNaming will not work as set up until each failure is mended.\n")
			}
			if err == nil && !result.OK {
				return errReported
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the checks as JSON")
	a.addSettingFlags(cmd)
	return cmd
}

func (a *app) printCheck(check doctor.Check) {
	look := map[doctor.Status]style{doctor.OK: green, doctor.Skip: dim, doctor.Warn: yellow, doctor.Fail: red}[check.Status]
	const nameWidth = 18
	a.printf("%s %-*s %s\n", a.paint(look, fmt.Sprintf("%-5s", check.Status)), nameWidth, check.Name, title.Inert(check.Detail))
	if check.Mend != "" {
		a.printf("%*s %s %s\n", nameWidth+6, "", a.paint(bold, "mend:"), title.Inert(check.Mend))
	}
}
