package pi

import (
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	piagent "earmark/internal/agent/pi"
	"earmark/internal/env"
	"earmark/internal/title"
)

// view is the session as the extension holds it. It stands in for pi's store,
// whose file does not exist yet at the first prompt, and never with --no-session.
type view struct {
	agent.Store

	ref     agent.Ref
	dir     string
	prompts []agent.Prompt
	// name is the session's name, and manual says that earmark may not replace it unasked.
	name   string
	manual bool
	// claim is the last one made in this very session.
	claim claim
	// showClaim has Read pass the claim on. The ladder only follows a claimed session, so it is off while naming.
	showClaim bool
}

func newView(e env.Env, s start) (*view, error) {
	entries := gjson.ParseBytes(s.Entries).Array()
	if len(entries) == 0 || entries[0].Get("id").Str == "" {
		return nil, errors.New("the pi extension sent no session header")
	}
	header := entries[0]
	v := &view{Store: piagent.Agent().Store, ref: agent.Ref{ID: header.Get("id").Str, Path: s.File}, dir: header.Get("cwd").Str}
	parent := header.Get("parentSession").Str

	// announced is the claim that the next name may be the one of.
	var announced claim
	var racedUs bool
	for _, entry := range entries[1:] {
		switch entry.Get("type").Str {
		case "message":
			v.prompts = append(v.prompts, piagent.Prompt(jsonl.Record{Result: header}, jsonl.Record{Result: entry}))
		case "custom":
			announced = claim{}
			_ = json.Unmarshal([]byte(entry.Get("data").Raw), &announced) // what cannot be read claims no name
			if announced.Session == v.ref.ID {
				v.claim = announced
			}
		case "session_info":
			racedUs = v.name == "" && v.claim == claim{Session: v.ref.ID}
			v.name = strings.TrimSpace(entry.Get("name").Str)
			v.manual = v.name != "" && v.name != announced.Title && v.name != announced.Placeholder
			announced = claim{}
		}
	}

	switch {
	case !v.manual:
	case s.Web && racedUs && len(v.prompts) > 0 && isWebFallback(v.name, v.prompts[0].Text):
		v.manual = false
	case parent != "" && isWebForkName(v.name):
		// Such a name is as much the user's as the parent's was.
		source, err := v.Store.Read(e, agent.Ref{Path: parent}, "")
		v.manual = err != nil || source.Manual != ""
	}
	// A command has to go by something, and the whole of a fork's conversation includes what it copied.
	if s.Command == summarize || s.Command == retitle && !slices.ContainsFunc(v.prompts, isOwnTask) {
		for i := range v.prompts {
			v.prompts[i].Inherited = false
		}
	}
	return v, nil
}

func isOwnTask(p agent.Prompt) bool { return !p.Inherited && !title.Trivial(p.Text) }

func (v *view) Locate(env.Env, agent.Ref) (agent.Ref, error) { return v.ref, nil }

// Stamp is empty, so that the ladder reads the view at every step.
func (*view) Stamp(env.Env, agent.Ref) string { return "" }

func (v *view) Read(env.Env, agent.Ref, string) (agent.Session, error) {
	session := agent.Session{Ref: v.ref, Dir: v.dir}
	if v.manual {
		session.Manual = v.name
	}
	if v.showClaim {
		session.Claim = &v.claim.Claim
	}
	return session, nil
}

func (v *view) Prompts(env.Env, agent.Ref) iter.Seq2[agent.Prompt, error] {
	return func(yield func(agent.Prompt, error) bool) {
		for _, prompt := range v.prompts {
			if !yield(prompt, nil) {
				return
			}
		}
	}
}
