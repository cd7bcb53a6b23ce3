package naming

import (
	"cmp"
	"slices"

	"earmark/internal/ledger"
)

// stage is a part of the engine setting: the agent's own title, or a run of models.
type stage struct {
	native bool
	// auto stands for the session's own agent and provider.
	auto    bool
	engines []string
}

// plan lists the stages above the offline name, in the order they are tried.
func (l ladder) plan(r *ledger.Record) []stage {
	if l.Offline(cmp.Or(l.dir, r.Seen.Dir)) || l.Offline(cmp.Or(r.Seen.Dir, l.dir)) {
		return nil
	}
	plan := []stage{{native: true}, {auto: true}}
	if !l.Auto() {
		plan = stages(l.Engine)
	}
	// Whoever asks for another name has seen the agent's title already.
	if i := slices.IndexFunc(plan, func(s stage) bool { return s.native }); i >= 0 && r.Climb.Asked {
		plan = append(slices.Delete(plan, i, i+1), stage{native: true})
	}
	return plan
}

func stages(engines []string) []stage {
	var plan []stage
	for _, name := range engines {
		switch last := len(plan) - 1; {
		case name == ledger.Local:
			return plan
		case name == ledger.Native:
			plan = append(plan, stage{native: true})
		case last >= 0 && !plan[last].native:
			plan[last].engines = append(plan[last].engines, name)
		default:
			plan = append(plan, stage{engines: []string{name}})
		}
	}
	return plan
}

// modelStage returns the models to ask now. After the final name they are
// asked once more, if a branch needs a slug that could not be made offline.
func (l ladder) modelStage(r *ledger.Record) (stage, bool) {
	plan := l.plan(r)
	if !r.Final {
		plan = plan[min(r.Climb.Stage, len(plan)):]
	} else if !l.needSlug || !r.Name.Rough || r.Climb.SlugTried || r.Prompt == "" || r.Branch != (ledger.Branch{}) {
		return stage{}, false
	}
	i := slices.IndexFunc(plan, func(s stage) bool { return !s.native })
	if i < 0 || !r.Live || r.Turn == 0 || r.Climb.Calls >= maxCalls {
		return stage{}, false
	}
	return plan[i], true
}
