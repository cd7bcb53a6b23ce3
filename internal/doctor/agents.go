package doctor

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/setup"
	"earmark/internal/tool"
)

// sessions are stored sessions by agent.
type sessions map[string]agent.Session

// route is one way in which earmark hears of an agent's prompts.
type route struct {
	name, detail string
	// mend is empty when all is well.
	mend  string
	works bool
}

// checkAgent fails a broken route only if the agent has no other.
func (d *doctor) checkAgent(a setup.Agent) {
	routes := slices.Concat(d.hookRoute(a), d.packageRoute(a), d.herdrRoute(a))
	reached := slices.ContainsFunc(routes, func(r route) bool { return r.works })
	d.reached = d.reached || reached
	for _, r := range routes {
		status := Fail
		if r.mend == "" {
			status = OK
		} else if reached {
			status = Warn
		}
		d.flag(status, a.Name+" "+r.name, r.detail, r.mend)
	}
	d.checkStore(a.Agent)
}

func (d *doctor) hookRoute(a setup.Agent) []route {
	h := a.Hooks
	if h == nil {
		return nil
	}
	r, file := route{name: "hook"}, d.Env.Tilde(h.File)
	switch {
	case h.Err != nil:
		r.detail, r.mend = h.Err.Error(), "correct that file, then "+runSetup
	case len(h.Missing) > 0:
		r.detail, r.mend = file+" has none for "+strings.Join(h.Missing, ", "), runSetup
	case h.Disabled:
		r.detail, r.mend = file+" switches all hooks off", "take disableAllHooks out of it"
	case h.Unreviewed:
		r.detail, r.mend = "installed, but not trusted yet", setup.ReviewAdvice(a.Name)
	case h.Stable && d.hookProgramGone():
		r.detail, r.mend = "its program is gone", runSetup
	default:
		r.detail, r.works = file, true
	}
	return []route{r}
}

func (d *doctor) packageRoute(a setup.Agent) []route {
	if a.Name != "pi" {
		return nil
	}
	r := route{name: "package"}
	switch {
	case d.Pi.Err != nil:
		r.detail, r.mend = d.Pi.Err.Error(), "correct that file, then "+runSetup
	case d.Pi.Own == "":
		r.detail, r.mend = "not installed", d.setupFrom(d.Program.PackageRoot)
	default:
		r.detail, r.works = d.Env.Tilde(d.Pi.Own), true
	}
	return []route{r}
}

func (d *doctor) herdrRoute(a setup.Agent) []route {
	if !d.pluginWorks() {
		return nil
	}
	integration, offered := d.Herdr.Integrations[a.Name]
	_, noPython := tool.Find(d.Env, "python3")
	r := route{name: "in herdr", detail: "herdr's integration is " + integration.State, works: integration.Installed()}
	switch {
	case !offered:
		r.detail, r.works = "this herdr has no integration for it, so earmark finds its sessions itself", true
	case !integration.Current():
		r.mend = "run `herdr integration install " + a.Name + "`"
	case filepath.Ext(integration.Script) == ".sh" && noPython != nil:
		r.detail, r.mend, r.works = "herdr's integration does nothing without python3", "install python3", false
	}
	return []route{r}
}

// checkStore reads the agent's newest session as a naming job would.
func (d *doctor) checkStore(a agent.Agent) {
	name := a.Name + " sessions"
	const mend = "check that you can read the file; if so, the agent's format may be newer than this earmark"
	var count int
	var newest agent.Entry
	for entry, err := range a.Store.List(d.Env) {
		if err != nil {
			d.flag(Fail, name, err.Error(), mend)
			return
		}
		if count++; count == 1 || entry.Updated.After(newest.Updated) {
			newest = entry
		}
	}
	if count == 0 {
		d.flag(Skip, name, "none stored yet", "")
		return
	}

	session, err := a.Store.Read(d.Env, newest.Ref, "")
	if err == nil {
		for _, err = range a.Store.Prompts(d.Env, newest.Ref) {
			break
		}
	}
	if err != nil && !errors.Is(err, agent.ErrNoSession) {
		d.flag(Warn, name, "the newest cannot be read: "+err.Error(), mend)
		return
	}
	d.newest[a.Name] = session
	d.pass(name, fmt.Sprintf("%d stored, and the newest can be read", count))
}
