package claude

import (
	"cmp"
	"path/filepath"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

const (
	// headLimit is how far into a transcript its first prompt is looked for.
	headLimit = 4 << 20
	// titleBlock is how far before the last title record the other kind is looked for. Claude Code repeats both.
	titleBlock = 256 << 10
	titleWord  = `Title"`
	renameWord = `/rename<`
)

// memo is what Read has learnt up to Offset. Titles are kept as the places of
// their records, so that it holds none of their text.
type memo struct {
	Offset int64 `json:"at"`
	// Settled says that the first prompt was there, so the facts before it are final.
	Settled    bool   `json:"settled,omitempty"`
	Dir        string `json:"dir,omitempty"`
	Unattended bool   `json:"unattended,omitempty"`
	Fork       bool   `json:"fork,omitempty"`
	// Inherited is the hash of a name that came from the session before.
	Inherited string `json:"inherited,omitempty"`
	// Native and Manual are one more than the offsets of the last title records.
	Native int64  `json:"native,omitempty"`
	Manual int64  `json:"manual,omitempty"`
	Model  string `json:"model,omitempty"`
}

func (store) Read(_ env.Env, ref agent.Ref, last string) (agent.Session, error) {
	f, err := open(ref.Path)
	if err != nil {
		return agent.Session{}, err
	}
	defer f.Close()

	m := stored.Recall[memo](last)
	if !m.Settled || m.Offset > f.Size() {
		m = readHead(f, filepath.Dir(ref.Path))
		m.readTail(f)
	} else {
		for r := range f.Forward(m.Offset, f.Size(), titleWord, renameWord) {
			m.note(r, true)
		}
	}
	m.readModel(f)
	m.Offset = f.Complete()

	s := agent.Session{Ref: ref, Dir: m.Dir, Unattended: m.Unattended, Model: m.Model, Memo: stored.Memo(m)}
	if m.Native > 0 && !m.Fork {
		s.Native = strings.TrimSpace(f.At(m.Native - 1).Text("aiTitle"))
	}
	if m.Manual > 0 {
		name := strings.TrimSpace(f.At(m.Manual - 1).Text("customTitle"))
		if stored.Hash(name) != m.Inherited && (!m.Fork || !isBranchName(name)) {
			s.Manual = name
		}
	}
	return s, f.Err()
}

// readHead reads as far as the first prompt.
func readHead(f *jsonl.File, folder string) memo {
	var (
		m        memo
		line     lineage
		name     string
		anyInput bool
		prompted bool
	)
	for r := range f.Forward(0, headLimit, `"user"`, titleWord, renameWord) {
		m.note(r, !r.Get("forkedFrom").Exists())
		if !r.Is("type", "user") {
			if !anyInput && r.Is("type", "custom-title") {
				name = strings.TrimSpace(r.Text("customTitle"))
				m.Inherited = stored.Hash(name)
			}
			continue
		}
		anyInput, m.Dir = true, cmp.Or(m.Dir, r.Text("cwd"))
		m.Unattended = r.Get("isSidechain").Bool() || isHeadless(r.Text("entrypoint"))
		if text, _ := line.typed(r); text != "" || m.Unattended {
			m.Fork = line.copied(f, r)
			m.Settled, prompted = !line.unsure, true
			break
		}
	}
	m.Settled = m.Settled || f.Size() > headLimit
	// /clear carries the name over before it records itself, so only the first prompt tells.
	if prompted && !line.cleared && (!m.Fork || lacksName(folder, line.parent, name)) {
		m.Inherited = "" // It was given with --name, or by a hook.
	}
	return m
}

// readTail finds the last titles, searching from the end.
func (m *memo) readTail(f *jsonl.File) {
	from := f.Size() - stored.SearchLimit
	for r := range f.Backward(from, f.Size(), titleWord) {
		if r.Is("type", "ai-title") || r.Is("type", "custom-title") {
			for near := range f.Forward(r.Start-titleBlock, r.End+titleBlock, titleWord, renameWord) {
				m.note(near, !m.Fork)
			}
			return
		}
	}
}

// note takes in a title record. If own is set, a /rename makes the name this session's, whatever it is.
func (m *memo) note(r jsonl.Record, own bool) {
	switch r.Text("type") {
	case "ai-title":
		m.Native = max(m.Native, r.Start+1)
	case "custom-title":
		m.Manual = max(m.Manual, r.Start+1)
	case "system":
		if own && strings.HasPrefix(r.Text("content"), "<command-name>/rename<") {
			m.Inherited = ""
		}
	}
}

// readModel finds the model of the latest request, if one lies near the end.
func (m *memo) readModel(f *jsonl.File) {
	for r := range f.Backward(max(m.Offset, f.Size()-replyWithin), f.Size(), `"assistant"`, `"api-request"`, `"modelId"`) {
		model := cmp.Or(r.Text("message.model"), r.Text("attachment.identity.modelId"))
		if r.Is("querySource", "repl_main_thread") {
			model = r.Text("params.model")
		}
		if model != "" && model != "<synthetic>" {
			m.Model = model
			return
		}
	}
}

// lacksName reports that a fork's parent is at hand and never had the name.
func lacksName(folder, parent, name string) bool {
	if name == "" || stored.CheckID(parent) != nil {
		return false
	}
	f, err := open(filepath.Join(folder, parent+".jsonl"))
	if err != nil {
		return false
	}
	defer f.Close()
	for r := range f.Backward(f.Size()-stored.SearchLimit, f.Size(), `customTitle"`) {
		if strings.TrimSpace(r.Text("customTitle")) == name {
			return false
		}
	}
	return true
}

// isBranchName reports whether /branch made the name: "… (Branch)" or "… (Branch 2)".
func isBranchName(name string) bool {
	name, closed := strings.CutSuffix(name, ")")
	return closed && strings.HasSuffix(strings.TrimRight(name, " 0123456789"), " (Branch")
}

// isHeadless tells `claude -p` and the SDKs from an interactive session.
func isHeadless(entrypoint string) bool { return strings.HasPrefix(entrypoint, "sdk") }
