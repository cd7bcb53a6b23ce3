package grok

import (
	"errors"
	"iter"
	"path/filepath"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/agent/jsonl"
	"earmark/internal/agent/stored"
	"earmark/internal/env"
)

const (
	inputWord = `"user_message_chunk"`
	textPath  = "params.update.content.text"
	timePath  = "params._meta.agentTimestampMs"
)

func (store) Prompts(_ env.Env, ref agent.Ref) iter.Seq2[agent.Prompt, error] {
	return stored.Prompts(func(emit func(agent.Prompt) bool) error {
		sum, err := readSummary(ref.Path)
		if err != nil {
			return err
		}
		titles := !sum.isFork() && sum.manual() == ""
		inputs, prompts := 0, 0
		return eachInput(ref.Path, func(r jsonl.Record) bool {
			p := agent.Prompt{Text: r.Text(textPath), At: r.Time(timePath)}
			// A shell command too is titled, if it comes first.
			if inputs++; inputs == 1 && isFallback(sum.generated(), p.Text) {
				titles = false
			}
			if r.Get("params.update.content._meta.bash_command").Exists() {
				return true
			}
			prompts++
			p.Inherited = sum.isFork() && p.At.Before(sum.Time("created_at"))
			p.Titled = titles && (inputs == 1 || prompts <= refreshedThrough(ref.Path))
			return emit(p)
		})
	})
}

// refreshedThrough returns how many prompts the title was last made from. Grok
// makes it again when the second and the fifth turn end, which is too late to wait for.
func refreshedThrough(dir string) int {
	count, err := stored.ReadJSON(filepath.Join(dir, refreshFile))
	switch {
	case errors.Is(err, agent.ErrNoSession) || count.Int() == 1:
		return 2
	case count.Int() > 1:
		return 5
	}
	return 0
}

// eachInput visits the prompts and shell commands that the user typed, until visit returns false.
func eachInput(dir string, visit func(jsonl.Record) bool) error {
	f, _, err := stored.Open(filepath.Join(dir, updatesFile), "Grok", func(first jsonl.Record) bool { return first.Get("params").IsObject() })
	if errors.Is(err, agent.ErrNoSession) {
		return nil
	} else if err != nil {
		return err
	}
	defer f.Close()
	for r := range f.Forward(0, f.Size(), inputWord) {
		if isInput(r) && !visit(r) {
			break
		}
	}
	return f.Err()
}

func isInput(r jsonl.Record) bool {
	update := r.Get("params.update")
	for _, meta := range []gjson.Result{update.Get("_meta"), update.Get("content._meta")} {
		if meta.Get("hideFromScrollback").Bool() || meta.Get("hostTurn").Bool() {
			return false
		}
	}
	return update.Get("sessionUpdate").Str == "user_message_chunk" && update.Get("content.text").Exists()
}
