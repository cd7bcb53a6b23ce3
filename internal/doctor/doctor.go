// Package doctor checks every link of the chain from a prompt to its name, and
// says how to mend each broken one.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"earmark/internal/config"
	"earmark/internal/engine"
	"earmark/internal/redact"
	"earmark/internal/setup"
)

// Status is the outcome of a check.
type Status string

// The outcomes. Only Fail means that naming would not work.
const (
	OK   Status = "ok"
	Skip Status = "skip"
	Warn Status = "warn"
	Fail Status = "fail"
)

// Check is one finding.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	// Mend is what to do about a warning or a failure.
	Mend string `json:"mend,omitempty"`
	// Millis is how long an engine's call took.
	Millis int64 `json:"ms,omitempty"`
}

// Run reports each check as it ends, since engines can take seconds. exe is the running program.
func Run(ctx context.Context, scope config.Scope, exe string, report func(Check)) {
	settings, _ := config.Load(scope)
	d := &doctor{Machine: setup.Survey(ctx, scope.Env, settings, exe), dir: scope.Dir, sink: report, newest: sessions{}, probed: map[string]engine.Result{}}
	byHost := d.checkSettings(scope)
	d.checkState()
	d.checkHerdr()
	d.checkHookProgram()
	for _, a := range d.Agents {
		d.checkAgent(a)
	}
	d.checkReach()
	for _, rival := range d.Rivals() {
		d.flag(Warn, "rival", rival.Name+" names sessions too, and earmark leaves its labels alone", "run `"+rival.Removal+"`")
	}
	d.checkEngines(ctx, byHost)
}

type doctor struct {
	setup.Machine

	dir      string
	sink     func(Check)
	reported []Check
	probed   map[string]engine.Result
	// reached says that the sessions of some agent get their names.
	reached bool
	// newest holds each agent's latest session, whose model auto would ask.
	newest sessions
}

const runSetup = "run `earmark setup`"

// report drops a finding that another host's settings have already led to.
func (d *doctor) report(check Check) {
	if !slices.Contains(d.reported, check) {
		d.reported = append(d.reported, check)
		d.sink(check)
	}
}

func (d *doctor) pass(name, detail string) { d.flag(OK, name, detail, "") }

func (d *doctor) flag(status Status, name, detail, mend string) {
	d.report(Check{Name: name, Status: status, Detail: redact.Secrets(detail), Mend: mend})
}

// hosts lists the installed hosts.
func (d *doctor) hosts() []config.Host {
	hosts := []config.Host{config.Plain}
	if d.Herdr != nil {
		hosts = append(hosts, config.Herdr)
	}
	if d.Pi != nil {
		hosts = append(hosts, config.Pi)
	}
	return hosts
}

// checkSettings returns the settings as each of the hosts reads them.
func (d *doctor) checkSettings(scope config.Scope) []config.Settings {
	var byHost []config.Settings
	valid := true
	for _, scope.Host = range d.hosts() {
		settings, problems := config.Load(scope)
		byHost = append(byHost, settings)
		for _, p := range problems {
			valid = false
			d.flag(Fail, "settings", d.Env.Tilde(p.Error()), "correct or remove it; `earmark config` shows the result")
		}
	}

	const switchOn = "set `enabled` to true where `earmark config --host herdr` or `--host pi` shows it to be false"
	off := func(s config.Settings) bool { return !s.Enabled }
	switch {
	case !slices.ContainsFunc(byHost, func(s config.Settings) bool { return s.Enabled }):
		d.flag(Fail, "settings", "automatic naming is switched off", "set `enabled` to true where `earmark config` shows it to be false")
	case slices.ContainsFunc(byHost, off):
		d.flag(Warn, "settings", "automatic naming is switched off in some hosts", switchOn)
	case valid:
		d.pass("settings", "all valid")
	}
	return byHost
}

func (d *doctor) checkState() {
	dir := d.Env.StateDir()
	if err := tryWriting(dir); err != nil {
		d.flag(Fail, "state", err.Error(), fmt.Sprintf("make %s writable, with space to spare, or set XDG_STATE_HOME", d.Env.Tilde(dir)))
		return
	}
	d.pass("state", d.Env.Tilde(dir)+" is writable; hooks give their reasons in its log")
}

func tryWriting(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, "doctor")
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n")
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}
