package cli

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"earmark/internal/config"
)

// settingFlag passes a flag's text to package config, which checks it.
type settingFlag struct {
	values     map[string]string
	name, kind string
}

func (f settingFlag) Type() string { return f.kind }

func (f settingFlag) String() string { return f.values[f.name] }

func (f settingFlag) Set(value string) error {
	if earlier, repeated := f.values[f.name]; repeated && f.kind == "list" {
		value = earlier + "," + value
	}
	f.values[f.name] = value
	return nil
}

// addSettingFlags gives cmd a flag for every setting, after its own flags.
func (a *app) addSettingFlags(cmd *cobra.Command) {
	// They are most of the tree's cost, and matter only to a command line that names cmd.
	if !slices.Contains(a.args, cmd.Name()) {
		return
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	for s, usage := range config.Usages() {
		flag := flags.VarPF(settingFlag{a.flags, s.Name, usage.Kind}, s.Name, "", s.Doc)
		flag.DefValue = usage.Default
		if usage.Kind == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
}

// scope is where a command's settings come from. An empty dir is the working folder.
func (a *app) scope(dir string) config.Scope {
	if dir == "" {
		dir, _ = os.Getwd()
	}
	return config.Scope{Env: a.env, Dir: dir, Flags: a.flags}
}

// settings loads the settings of a scope. Where a hook would go on without a bad one, a command stops.
func (a *app) settings(scope config.Scope) (config.Settings, error) {
	settings, problems := config.Load(scope)
	return settings, a.reportProblems(problems)
}

// reportProblems prints bad settings, and returns the error with which the command should end.
func (a *app) reportProblems(problems []config.Problem) (err error) {
	for _, p := range problems {
		a.warn(p)
		if p.Source == config.FlagSource {
			err = usageError{errReported}
		} else if err == nil {
			err = errReported
		}
	}
	return err
}
