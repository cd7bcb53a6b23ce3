package herdrtest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"earmark/internal/host/herdr/api"
)

const (
	maxText         = 80
	maxKey          = 32
	maxTokensInCall = 16
	maxTokens       = 32

	lowerWord = "abcdefghijklmnopqrstuvwxyz0123456789_-"
	word      = lowerWord + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// metadata is what panes and workspaces both keep of reports.
type metadata struct {
	tokens map[string]string
	seqs   map[string]uint64 // by source
}

// presentation is what one source shows on a pane.
type presentation struct{ source, agent, title, displayAgent string }

func spelledWith(text, alphabet string, limit int) bool {
	return text != "" && len(text) <= limit && strings.Trim(text, alphabet) == ""
}

func cleanText(text string) string {
	runes := slices.DeleteFunc([]rune(strings.TrimSpace(text)), unicode.IsControl)
	return strings.TrimSpace(string(runes[:min(len(runes), maxText)]))
}

// accept checks a report and patches the tokens, unless its seq is stale.
func (m *metadata) accept(params gjson.Result) (fresh bool, refusal *api.Error) {
	source, patch := params.Get("source").Str, params.Get("tokens").Map()
	if !spelledWith(source, word+":.", maxText) {
		return false, refuse("invalid_metadata_source", source)
	}
	if len(patch) > maxTokensInCall {
		return false, refuse("invalid_metadata_token", "too many in one report")
	}
	tokens := map[string]string{}
	maps.Copy(tokens, m.tokens)
	for key, value := range patch {
		if !spelledWith(key, word, maxKey) {
			return false, refuse("invalid_metadata_token", key)
		}
		if tokens[key] = cleanText(value.Str); tokens[key] == "" {
			delete(tokens, key)
		}
	}
	seq := params.Get("seq")
	if last, ok := m.seqs[source]; ok && seq.Exists() && seq.Uint() <= last {
		return false, nil
	}
	if len(tokens) > maxTokens {
		return false, refuse("metadata_token_limit", "too many tokens")
	}
	if m.tokens = tokens; len(tokens) == 0 {
		m.tokens = nil
	}
	if seq.Exists() {
		if m.seqs == nil {
			m.seqs = map[string]uint64{}
		}
		m.seqs[source] = seq.Uint()
	}
	return true, nil
}

func (p *pane) report(params gjson.Result) *api.Error {
	next := presentation{
		source:       params.Get("source").Str,
		agent:        params.Get("agent").Str,
		title:        cleanText(params.Get("title").Str),
		displayAgent: cleanText(params.Get("display_agent").Str),
	}
	clearTitle, clearDisplayAgent := params.Get("clear_title").Bool(), params.Get("clear_display_agent").Bool()
	presents := next.title != "" || next.displayAgent != "" || clearTitle || clearDisplayAgent
	switch {
	case clearTitle && params.Get("title").Exists(), clearDisplayAgent && params.Get("display_agent").Exists():
		return refuse("invalid_metadata_request", "a field is both set and cleared")
	case !presents && len(params.Get("tokens").Map()) == 0:
		return refuse("invalid_metadata_request", "nothing to set or clear")
	case next.agent != "" && next.agent == p.departed:
		return nil
	}
	if fresh, refusal := p.accept(params); !fresh || !presents {
		return refusal
	}
	var old presentation
	if i := slices.IndexFunc(p.presentations, func(old presentation) bool { return old.source == next.source }); i >= 0 {
		old = p.presentations[i]
		p.presentations = slices.Delete(p.presentations, i, i+1)
	}
	// A clear flag makes the report a patch; without one it replaces the source's last.
	if clearTitle && !clearDisplayAgent {
		next.displayAgent = cmp.Or(next.displayAgent, old.displayAgent)
	}
	if clearDisplayAgent && !clearTitle {
		next.title = cmp.Or(next.title, old.title)
	}
	if clearTitle || clearDisplayAgent {
		next.agent = cmp.Or(next.agent, old.agent)
	}
	p.presentations = append(p.presentations, next)
	return nil
}

// shown takes each field from the latest report that has it and whose guard holds.
func (p *pane) shown() (title, displayAgent string) {
	for _, r := range p.presentations {
		if r.agent == "" || r.agent == p.stored.Agent {
			title, displayAgent = cmp.Or(r.title, title), cmp.Or(r.displayAgent, displayAgent)
		}
	}
	return title, displayAgent
}

// releaseAgent forgets all that was the departing agent's, which the tokens are not.
func (p *pane) releaseAgent() {
	p.departed = p.stored.Agent
	p.presentations = slices.DeleteFunc(p.presentations, func(r presentation) bool {
		if r.agent == p.departed {
			delete(p.seqs, r.source)
		}
		return r.agent == p.departed
	})
	p.stored.Agent, p.stored.AgentName, p.stored.Status, p.stored.Session = "", "", "unknown", api.AgentSession{}
}
