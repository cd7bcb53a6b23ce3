package engine

import (
	"errors"
	"fmt"
	"time"

	"earmark/internal/agent"
	"earmark/internal/engine/cache"
)

// lasting lists the failures that are not retried, and for how long each is remembered.
// A changed program, login or setting is a new route, and is tried at once.
func lasting() []lastingFailure {
	return []lastingFailure{
		{agent.ErrProgram, time.Hour},
		{agent.ErrModel, time.Hour},
		{agent.ErrLogin, 10 * time.Minute},
		{agent.ErrTimeout, time.Minute},
	}
}

type lastingFailure struct {
	kind error
	life time.Duration
}

// omitLife is how long a refused option stays out of a model's calls.
const omitLife = 7 * 24 * time.Hour

// health is what all processes remember of one model on one route.
type health struct {
	facts                       cache.Dir
	routeKey, modelKey, omitKey string
}

// record is a remembered failure.
type record struct {
	Kind   string    `json:"kind"`
	Reason string    `json:"reason"`
	Until  time.Time `json:"until"`
}

func newHealth(facts cache.Dir, engine string, m agent.Model) health {
	route := engine + "\x00" + m.Route
	model := route + "\x00" + m.ID
	return health{facts, "route\x00" + route, "model\x00" + model, "omit\x00" + model}
}

// failure returns the failure that is remembered, or nil.
func (h health) failure() error {
	var r record
	if !h.facts.Get(h.routeKey, &r) && !h.facts.Get(h.modelKey, &r) {
		return nil
	}
	for _, f := range lasting() {
		if f.kind.Error() == r.Kind {
			return &cleanError{fmt.Sprintf("skipped until %s: %s", r.Until.Local().Format("15:04"), r.Reason), f.kind}
		}
	}
	return nil
}

// failed remembers err, which holds no secret, and reports whether it is a lasting failure.
func (h health) failed(err error) bool {
	key := h.modelKey
	if errors.Is(err, agent.ErrProgram) {
		key = h.routeKey
	}
	for _, f := range lasting() {
		if errors.Is(err, f.kind) {
			h.facts.Put(key, record{f.kind.Error(), err.Error(), time.Now().Add(f.life)}, f.life)
			return true
		}
	}
	return false
}

// omitted returns the options that the model is known to refuse.
func (h health) omitted() (options []string) {
	h.facts.Get(h.omitKey, &options)
	return options
}

// worked clears the failures, and remembers which options had to be left out.
func (h health) worked(omit []string) {
	h.facts.Forget(h.routeKey)
	h.facts.Forget(h.modelKey)
	if len(omit) > len(h.omitted()) {
		h.facts.Put(h.omitKey, omit, omitLife)
	}
}
