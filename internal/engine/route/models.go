package route

import (
	"errors"
	"slices"
	"strings"

	"earmark/internal/agent"
)

// Models lists, for an agent with one endpoint, the models that the user chose.
// Without any, it lists the first of the defaults, with the others as stand-ins.
func Models(key string, chosen []string, defaults ...string) (models []agent.Model) {
	ids := chosen
	if len(chosen) == 0 {
		ids = slices.Compact(defaults)
	}
	for i, id := range ids {
		models = append(models, agent.Model{ID: id, Route: key, Fallback: len(chosen) == 0 && i > 0})
	}
	return models
}

// Choose lists the chosen models of an agent with several providers, where on describes one.
// The session's own follows if none was chosen, or if auto would pass them all over.
func Choose(s agent.Setup, chosen []string, own string, on func(id string) agent.Model) (models []agent.Model) {
	for _, id := range chosen {
		if model := on(id); !slices.Contains(models, model) {
			models = append(models, model)
		}
	}
	if !slices.ContainsFunc(models, func(m agent.Model) bool { return !s.Own || !m.Elsewhere }) {
		models = append(models, on(own))
	}
	return models
}

// OnProvider describes a model whose id is PROVIDER/MODEL.
func OnProvider(s agent.Setup, key, id string) agent.Model {
	provider, _, _ := strings.Cut(id, "/")
	return agent.Model{ID: id, Route: key + provider, Elsewhere: provider != s.Session.Provider}
}

// ErrNoModel is the reason for making no call through an agent in which the model chooses the endpoint.
var ErrNoModel = errors.New("the session's model is unknown, so its provider is too")
