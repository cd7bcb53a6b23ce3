package opencode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/engine/cache"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
	"earmark/internal/tool"
)

// engine asks through opencode, whose two major versions share a name and little else.
type engine struct{}

// program is an installed opencode, with the user's settings for providers.
type program struct {
	tool.Program
	major    int
	settings route.Settings
}

const (
	// listLife is how long a version or a list of free models is trusted.
	listLife = 24 * time.Hour
	// freeTries is how many free models get a turn. The rest stand in for those that are gone.
	freeTries = 3
)

func findProgram(ctx context.Context, s agent.Setup) (program, error) {
	found, err := tool.Find(s.Env, cmp.Or(s.Bin, "opencode"))
	if err != nil {
		return program{}, err
	}
	p := program{Program: found}
	if p.settings, err = userSettings(s); err != nil {
		return p, err
	}
	p.major, err = cache.Through(cache.Dir(s.CacheDir), "opencode version "+p.Stamp(), listLife, func() (int, error) {
		stdout, err := run.Read(ctx, found, "--version")
		if err != nil {
			return 0, err
		}
		number, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(stdout), "opencode v"), ".")
		if major, err := strconv.Atoi(number); err == nil && major > 0 {
			return major, nil
		}
		return 0, fmt.Errorf("%w: unknown opencode version %q", agent.ErrProgram, stdout)
	})
	return p, err
}

func (engine) Models(ctx context.Context, s agent.Setup) ([]agent.Model, error) {
	p, err := findProgram(ctx, s)
	if err != nil {
		return nil, err
	}
	ids := slices.Clone(s.Chosen)
	for i, id := range ids {
		if id == "default" {
			ids[i] = p.settings.Text("model")
		}
	}
	key := route.Key(p.Program, p.settings, filepath.Join(Home(s.Env), "auth.json"))
	on := func(id string) agent.Model { return route.OnProvider(s, key, id) }
	switch {
	case s.Own && (s.Session.Provider == "" || s.Session.Model == ""):
		return nil, route.ErrNoModel
	case s.Own:
		if err := checkOwnEndpoint(s); err != nil {
			return nil, err
		}
	case len(ids) == 0:
		ids, err = cache.Through(cache.Dir(s.CacheDir), "opencode free models "+p.Stamp(), listLife,
			func() ([]string, error) { return p.freeModels(ctx, s) })
		if len(ids) == 0 {
			return nil, cmp.Or(err, errors.New("opencode lists no free model; set opencode-models"))
		}
	}
	models := route.Choose(s, ids, s.Session.Provider+"/"+s.Session.Model, on)
	for i := range models {
		models[i].Fallback = len(s.Chosen) == 0 && i >= freeTries
	}
	return models, err
}

// freeModels asks opencode which of its own models cost nothing today.
func (p program) freeModels(ctx context.Context, s agent.Setup) ([]string, error) {
	var listed []gjson.Result
	var err error
	if p.major == 1 {
		listed, err = p.listModels(ctx)
	} else {
		err = p.withServer(ctx, s, func(v server) (err error) {
			listed, err = v.listModels(ctx)
			return err
		})
	}
	var ids []string
	for _, model := range listed {
		cost := model.Get("cost")
		if cost.IsArray() {
			cost = cost.Get("0")
		}
		free := cost.Exists() && cost.Get("input").Num == 0 && cost.Get("output").Num == 0
		chat := cmp.Or(model.Get("type").Str, "chat") == "chat"
		if free && chat && model.Get("providerID").Str == "opencode" && model.Get("status").Str != "deprecated" {
			ids = append(ids, "opencode/"+model.Get("id").Str)
		}
	}
	return ids, err
}

func (engine) Ask(ctx context.Context, c agent.Call) (reply string, err error) {
	p, err := findProgram(ctx, c.Setup)
	if err != nil {
		return "", err
	}
	if p.major == 1 {
		return p.runOnce(ctx, c)
	}
	err = p.withServer(ctx, c.Setup, func(v server) (err error) {
		reply, err = v.generate(ctx, c)
		return err
	})
	return reply, err
}
