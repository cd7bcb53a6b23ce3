package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"earmark/internal/config"
	"earmark/internal/redact"
	"earmark/internal/title"
)

func (a *app) configCommand() *cobra.Command {
	var asJSON bool
	var host string
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show every setting with its value and source",
		Long: `Show every setting as it stands in this folder, and where its value comes from.
Inside a herdr pane, herdr's files count too. A bad value is reported, and the exit code is 1.`,
		Example: `  earmark config
  earmark config --host pi
  earmark config set engine local`,
		Args: needs(cobra.NoArgs, "config shows every setting; to change one, use `config set` or `config unset`"),
		RunE: func(*cobra.Command, []string) error {
			scope := a.scope("")
			switch strings.ToLower(host) {
			case "":
			case "herdr":
				scope.Host = config.Herdr
			case "pi":
				scope.Host = config.Pi
			default:
				return usagef("--host is herdr or pi, not %q", host)
			}
			entries, problems := config.Explain(scope)
			for i := range entries {
				if entries[i].Name == "http-url" {
					entries[i].Value = redact.Secrets(entries[i].Value)
				}
			}
			if !asJSON {
				a.printSettings(entries)
			} else if err := a.printJSON(entries); err != nil {
				return err
			}
			return a.reportProblems(problems)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print name, value and source as JSON")
	cmd.Flags().StringVar(&host, "host", "", "show the settings as this `host` reads them: herdr or pi")
	a.addSettingFlags(cmd)
	cmd.AddCommand(a.configSetCommand(), a.configUnsetCommand())
	return cmd
}

func (a *app) printSettings(entries []config.Entry) {
	const nameWidth, valueWidth = 16, 24
	for _, entry := range entries {
		value := title.Inert(strings.Join(strings.Fields(entry.Value), " "))
		if value == "" {
			value = "-"
		}
		padding := strings.Repeat(" ", max(0, valueWidth-title.Width(value)))
		line := fmt.Sprintf("%-*s %s%s  %s", nameWidth, entry.Name, value, padding, title.Inert(a.env.Tilde(entry.Source)))
		if entry.Source == config.DefaultSource {
			line = a.paint(dim, line)
		}
		a.printf("%s\n", line)
	}
}

func (a *app) configSetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set KEY VALUE...",
		Short: "Save a setting in your config.toml",
		Long:  "Check a value and save it in your config.toml. The rest of the file stays as it is.",
		Example: `  earmark config set engine pi,opencode
  earmark config set local-only ~/work/client-a ~/private
  earmark config set branch-prefix 'feat/{ticket}-{slug}'`,
		Args:              needs(cobra.MinimumNArgs(2), "give a setting and its value; `earmark config` shows them all"),
		ValidArgsFunction: completeSetting,
		RunE: func(_ *cobra.Command, args []string) error {
			s, err := config.Find(args[0])
			if err != nil {
				return usageError{err}
			}
			line, err := s.Line(a.scope(""), args[1:])
			if err != nil {
				return usagef("%s: %w", s.Name, err)
			}
			return a.saveSetting(s, line)
		},
	}
	cmd.Flags().SetInterspersed(false) // a value may start with a dash
	return cmd
}

func (a *app) configUnsetCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "unset KEY",
		Short:             "Take a setting out of your config.toml",
		Example:           "  earmark config unset engine",
		Args:              needs(cobra.ExactArgs(1), "give one setting; `earmark config` shows them all"),
		ValidArgsFunction: completeSetting,
		RunE: func(_ *cobra.Command, args []string) error {
			s, err := config.Find(args[0])
			if err != nil {
				return usageError{err}
			}
			return a.saveSetting(s, "")
		},
	}
}

// saveSetting writes a setting's line, and says so if another source still wins.
func (a *app) saveSetting(s *config.Setting, line string) error {
	file := config.File(a.env)
	if !filepath.IsAbs(file) {
		return errors.New("set HOME or XDG_CONFIG_HOME to a full path, for the settings to be kept under")
	}
	if err := s.Save(file, line); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if line == "" {
		a.printf("%s is not set in %s\n", s.Name, a.env.Tilde(file))
	} else {
		a.printf("%s: %s\n", a.env.Tilde(file), title.Inert(redact.Secrets(line)))
	}

	scope := a.scope("")
	scope.Host = config.Herdr
	entries, problems := config.Explain(scope)
	entry := entries[slices.IndexFunc(entries, func(e config.Entry) bool { return e.Name == s.Name })]
	if entry.Source != config.DefaultSource && !strings.HasPrefix(entry.Source, file) {
		a.warn(fmt.Errorf("%s wins over that file: %s is %s", a.env.Tilde(entry.Source), s.Name, redact.Secrets(entry.Value)))
	}
	_ = a.reportProblems(problems) // this setting is saved, whatever else is wrong
	return nil
}

func completeSetting(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var names []string
	for s := range config.All() {
		names = append(names, cobra.CompletionWithDesc(s.Name, s.Doc))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
