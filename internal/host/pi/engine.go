package pi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	piagent "earmark/internal/agent/pi"
	"earmark/internal/engine/route"
	"earmark/internal/env"
	"earmark/internal/tool"
)

// The models that are not named by provider and id.
const (
	currentModel = "current"
	defaultModel = "default"
)

// engine reaches models through the extension, so with every provider and login that pi has.
type engine struct {
	extension  *extension
	sessionID  string
	piSettings []byte
	project    project
	// current is the listed ID that stands for the session's model, whichever that is at the call.
	current string
}

// Models lists the project's model, the user's, and then the session's.
func (e *engine) Models(ctx context.Context, s agent.Setup) ([]agent.Model, error) {
	session, err := e.describe(ctx, currentModel)
	if err != nil && !errors.Is(err, agent.ErrModel) {
		return nil, err
	}
	specs := append(slices.Clone(s.Chosen), currentModel)
	if e.projectMayChoose(ctx, session) {
		specs = slices.Insert(specs, 0, e.project.model)
	}

	var models []agent.Model
	var listed []string
	for _, spec := range specs {
		m, err := e.describe(ctx, spec)
		if err != nil {
			// Listed all the same, so that asking it puts the reason on record.
			models = append(models, agent.Model{ID: spec, Route: routeOf(s.Env, m)})
			continue
		}
		if slices.Contains(listed, m.String()) {
			continue
		}
		listed = append(listed, m.String())
		if spec == currentModel {
			spec, e.current = m.String(), m.String()
		}
		models = append(models, agent.Model{ID: spec, Route: routeOf(s.Env, m)})
	}
	return models, ctx.Err()
}

// routeOf changes when the user mends a login or a provider, so that old failures are forgotten.
func routeOf(e env.Env, m model) string {
	home := piagent.Home(e)
	return route.Key(tool.Program{Env: e}, []string{m.Provider, m.ID, m.BaseURL}, filepath.Join(home, "auth.json"), filepath.Join(home, "models.json"))
}

func (e *engine) projectMayChoose(ctx context.Context, session model) bool {
	if e.project.model == "" {
		return false
	}
	m, err := e.describe(ctx, e.project.model)
	return err == nil && (m.Provider == session.Provider || e.project.consents(ctx, e.extension, m))
}

// describe looks up "current", "default" or "provider/model[:thinking]" in pi.
func (e *engine) describe(ctx context.Context, spec string) (model, error) {
	question := message{Type: "model"}
	name, level := piagent.SplitThinking(spec)
	switch name {
	case currentModel:
	case defaultModel:
		question.Provider = gjson.GetBytes(e.piSettings, "defaultProvider").Str
		question.Model = gjson.GetBytes(e.piSettings, "defaultModel").Str
	default:
		question.Provider, question.Model, _ = strings.Cut(name, "/")
	}
	m := model{chosenLevel: level}
	if err := e.extension.ask(ctx, question, &m); err != nil {
		return m, err
	}
	if m.ID == "" {
		return m, fmt.Errorf("%w: pi has no model %q", agent.ErrModel, name)
	}
	return m, nil
}

// Ask makes one call.
func (e *engine) Ask(ctx context.Context, c agent.Call) (string, error) {
	spec := c.Model
	if spec == e.current {
		spec = currentModel
	}
	m, err := e.describe(ctx, spec)
	if err != nil {
		return "", err
	}
	var r reply
	err = e.extension.ask(ctx, message{
		Type: "complete", Provider: m.Provider, Model: m.ID, System: c.System, Prompt: c.Prompt,
		Simple: m.API == virtualAPI, Options: m.options(e.sessionID, slices.Contains(c.Omit, agent.OptionReasoning)),
	}, &r)
	if err != nil {
		return "", cmp.Or(ctx.Err(), agent.Failure(err.Error()))
	}
	return r.text()
}

// reply is the part of pi's assistant message that matters here.
type reply struct {
	Content []struct {
		Type string `json:"type"`
		Text string `json:"text"`
	} `json:"content"`
	StopReason   string `json:"stopReason"`
	ErrorMessage string `json:"errorMessage"`
}

func (r reply) text() (string, error) {
	var text strings.Builder
	for _, part := range r.Content {
		if part.Type == "text" || part.Type == "output_text" {
			text.WriteString(part.Text)
		}
	}
	switch r.StopReason {
	case "error", "aborted":
		return "", agent.Failure(r.ErrorMessage)
	case "length":
		return "", errors.New("the model ran out of tokens before it had given a name")
	}
	return text.String(), nil
}
