package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/config"
	"earmark/internal/engine"
	"earmark/internal/title"
	"earmark/internal/tool"
)

// probePrompt is all that doctor sends to a model.
const probePrompt = "The login page redirects to a blank screen after the password reset. Please fix the redirect."

// checkEngines calls each engine that some host's settings could call, once.
func (d *doctor) checkEngines(ctx context.Context, byHost []config.Settings) {
	name, _ := title.Offline(probePrompt, byHost[0].Names())
	d.pass("engine local", fmt.Sprintf("named the test prompt %q", name.Title))

	for i, s := range byHost {
		s.LocalOnly = nil // the prompt comes from no folder
		if s.Auto() {
			d.probeOwnAgents(ctx, s, d.hosts()[i])
		} else {
			d.probeList(ctx, s)
		}
	}
}

// probeOwnAgents asks each agent as auto would for its newest session, had it been started from this shell.
func (d *doctor) probeOwnAgents(ctx context.Context, s config.Settings, host config.Host) {
	for _, a := range d.Agents {
		session, used := d.newest[a.Name]
		if !used {
			session.Dir = d.dir
		}
		// Inside pi, the models that the user set come first on any provider.
		asSet := host == config.Pi && a.Name == "pi" && len(s.Models[a.Name]) > 0
		check, sent := d.probe(ctx, a.Name, engine.Request{Auto: !asSet, Engines: []string{a.Name}, Agent: a.Agent, Session: session, EnvKnown: true, Settings: s})
		switch {
		case check.Status == OK:
		case sent:
			check.Status = Warn // the agent's own title, or the offline name, still comes
		case used:
			check.Status, check.Detail, check.Mend = Skip, "auto would make no call: "+check.Detail, ""
		default:
			check.Status, check.Detail, check.Mend = Skip, "auto asks a session's own model, and there is no session yet", ""
		}
		d.report(check)
	}
}

// probeList fails the listed engines only if none of them answers.
func (d *doctor) probeList(ctx context.Context, s config.Settings) {
	var checks []Check
	for _, name := range s.ModelEngines() {
		check, _ := d.probe(ctx, name, engine.Request{Engines: []string{name}, Settings: s})
		checks = append(checks, check)
	}
	answered := slices.ContainsFunc(checks, func(c Check) bool { return c.Status == OK })
	for _, check := range checks {
		if check.Status == Fail && answered {
			check.Status = Warn
		}
		d.report(check)
	}
}

// probe makes one call for all the hosts whose settings agree on it.
func (d *doctor) probe(ctx context.Context, name string, r engine.Request) (check Check, sent bool) {
	r.Prompt, r.Env, r.StateDir, r.Probe = probePrompt, d.Env, d.Env.StateDir(), true
	key := fmt.Sprintln(name, r.Auto, r.Settings.Models[name], r.Settings.Bins[name], r.Settings.HTTPURL)
	result, made := d.probed[key]
	if !made {
		result = engine.Ask(ctx, r)
		d.probed[key] = result
	}

	check = Check{Name: "engine " + name, Status: OK}
	var outcomes []string
	for _, attempt := range result.Attempts {
		outcome := fmt.Sprintf("answered %q in %d ms", result.Answer.Title, attempt.Took.Milliseconds())
		if check.Millis += attempt.Took.Milliseconds(); attempt.Err != nil {
			outcome = attempt.Err.Error()
		}
		if attempt.Model != "" {
			outcome = attempt.Model + ": " + outcome
		}
		outcomes = append(outcomes, outcome)
		if result.Engine == "" {
			check.Status, check.Mend = Fail, mendEngine(name, attempt.Err)
		}
	}
	check.Detail = strings.Join(slices.Compact(outcomes), "; ")
	return check, result.Sent != ""
}

func mendEngine(name string, err error) string {
	model := name + "-model"
	if _, unknown := config.Find(model); unknown != nil {
		model += "s"
	}
	switch {
	case strings.Contains(err.Error(), "FreeTierError"):
		return "this provider refuses calls without tools, and earmark never switches them on: set " + model + " to another provider's model"
	case errors.Is(err, agent.ErrTimeout):
		return "check the network, or raise `timeout`"
	case name == "http":
		return "check http-url, http-model and http-key-env in `earmark config`"
	case name == "foundation":
		return "it needs a Mac with Apple Intelligence and the helper at foundation-bin; elsewhere take it out of `engine`"
	case errors.Is(err, tool.ErrMissing):
		return "install " + name + ", or run `earmark config set " + name + "-bin PATH`"
	case errors.Is(err, agent.ErrLogin):
		return "start " + name + " and log in"
	case errors.Is(err, agent.ErrProgram):
		return "update " + name + " and earmark, or choose another `engine`"
	}
	return "choose another model with `earmark config set " + model + " MODEL`, or another `engine`"
}
