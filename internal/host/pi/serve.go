// Package pi is the host side of earmark's pi extension. The extension starts
// `earmark pi-job` when a session may need a name; the job climbs the ladder,
// and has the extension make each model call and set each name.
package pi

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"earmark/internal/agent"
	piagent "earmark/internal/agent/pi"
	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

// Serve runs one job for the extension at the other end of stdin and stdout.
func Serve(ctx context.Context, e env.Env, stdin io.Reader, stdout io.Writer) error {
	in := json.NewDecoder(stdin)
	var s start
	if err := in.Decode(&s); err != nil {
		return fmt.Errorf("pi-job is run by the pi extension, which sends it JSON: %w", err)
	}
	if s.Version != protocolVersion || !slices.Contains([]string{auto, retitle, summarize}, s.Command) {
		return fmt.Errorf("the pi extension and the program differ in version (%d and %d): update both, and restart pi", s.Version, protocolVersion)
	}
	session, err := newView(e, s)
	if err != nil {
		return err
	}
	x, ctx, hangUp := connect(ctx, in, stdout)
	defer hangUp()

	state := ledger.Open(e)
	settings, problems := config.Load(config.Scope{Env: e, Host: config.Pi, Dir: session.dir, PiSettings: s.Settings})
	for _, problem := range problems {
		state.Log("pi: %v", problem)
		x.notice("warning", "earmark: "+problem.Error())
	}
	pi := piagent.Agent()
	pi.Store = session
	pi.Engine = &engine{
		extension: x, sessionID: session.ref.ID, piSettings: s.Settings,
		project: project{dir: session.dir, model: settings.ProjectModel, stateDir: state.Dir},
	}
	j := &job{extension: x, view: session, start: s, Job: naming.Job{
		Agent: pi, Ref: agent.Ref{ID: session.ref.ID}, Env: e, EnvKnown: true,
		Dir: session.dir, Settings: settings, Ledger: state, Prompted: true,
	}}
	j.run(ctx)
	return nil
}
