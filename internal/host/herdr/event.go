package herdr

import (
	"github.com/tidwall/gjson"

	"earmark/internal/env"
	"earmark/internal/host/mux"
)

// Event serves one event, or the startup hook.
func Event(e env.Env) error {
	host, _, ok := Here(e)
	if !ok {
		return errNoSocket
	}
	return host.Sync(noteOf(e.Get("HERDR_PLUGIN_EVENT"), gjson.Get(e.Get("HERDR_PLUGIN_EVENT_JSON"), "data")))
}

func noteOf(event string, data gjson.Result) mux.Note {
	switch event {
	case "startup":
		return mux.Note{Kind: mux.Restarted}
	case "pane.agent_status_changed", "pane.agent_detected":
		if data.Get("agent_status").Str == working {
			return mux.Note{Kind: mux.Started, Pane: data.Get("pane_id").Str}
		}
		return mux.Note{Kind: mux.Stirred, Pane: data.Get("pane_id").Str}
	case "tab.renamed":
		return mux.Note{Kind: mux.Renamed, Surface: tabLabel, ID: data.Get("tab_id").Str, Label: data.Get("label").Str}
	case "workspace.renamed":
		return mux.Note{Kind: mux.Renamed, Surface: workspaceLabel, ID: data.Get("workspace_id").Str, Label: data.Get("label").Str}
	}
	return mux.Note{}
}
