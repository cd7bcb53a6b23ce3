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
	free := !s.Own && len(ids) == 0
	switch {
	case s.Own:
		ids, err = ownModels(s, ids)
	case free:
		ids, err = cache.Through(cache.Dir(s.CacheDir), "opencode free models "+p.Stamp(), listLife,
			func() ([]string, error) { return p.freeModels(ctx, s) })
		if err == nil && len(ids) == 0 {
			err = errors.New("opencode lists no free model; set opencode-models")
		}
	}
	key := route.Key(p.Program, p.settings, filepath.Join(s.Env.DataHome(), "opencode", "auth.json"))
	var models []agent.Model
	for i, id := range ids {
		provider, _, _ := strings.Cut(id, "/")
		models = append(models, agent.Model{ID: id, Route: key + provider, Fallback: free && i >= freeTries})
	}
	return models, err
}

// ownModels returns the chosen models that are on the session's provider, or else the session's model.
func ownModels(s agent.Setup, chosen []string) ([]string, error) {
	if s.Session.Provider == "" || s.Session.Model == "" {
		return nil, errors.New("the session's model is unknown, so its provider is too")
	}
	if err := checkOwnEndpoint(s); err != nil {
		return nil, err
	}
	prefix := s.Session.Provider + "/"
	if chosen = slices.DeleteFunc(chosen, func(id string) bool { return !strings.HasPrefix(id, prefix) }); len(chosen) > 0 {
		return chosen, nil
	}
	return []string{prefix + s.Session.Model}, nil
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
