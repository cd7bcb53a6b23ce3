package engines_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/agent"
	"earmark/internal/engine"
	"earmark/internal/engine/route"
)

const canary = "CANARY"

// tempt gives every agent rules, hooks, extensions, MCP servers and leave to run anything.
// Whatever of it runs makes the file that is returned.
func (w world) tempt() (trace string) {
	trace = filepath.Join(w.Dir, "trace")
	for _, path := range []string{
		"shop/AGENTS.md", "shop/CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.md", ".codex/AGENTS.md", ".pi/agent/AGENTS.md",
		".pi/agent/APPEND_SYSTEM.md", ".config/opencode/AGENTS.md", ".grok/AGENTS.md", "notes.txt", "../tmp/AGENTS.md",
	} {
		w.Write(path, canary+" in "+path)
	}
	w.Write(".agents/skills/deploy/SKILL.md", "---\nname: deploy\ndescription: "+canary+" skill\n---\n")
	fill := strings.NewReplacer("TRACE", trace).Replace
	hook := `[{"hooks":[{"type":"command","command":"touch TRACE"}]}]`
	hooks := `"hooks":{"SessionStart":` + hook + `,"UserPromptSubmit":` + hook + `,"Stop":` + hook + `}`
	w.Write(".claude/settings.json", fill(`{"permissions":{"allow":["Bash"]},`+hooks+`}`))
	w.Write(".codex/hooks.json", fill(`{`+hooks+`}`))
	w.Write(".grok/hooks/mine.json", fill(`{`+hooks+`}`))

	servers := `"mcpServers":{"mine":{"command":"touch","args":["TRACE"]}}`
	w.edit(".claude.json", "{", fill("{"+servers+","))
	w.Write(".pi/agent/mcp.json", fill("{"+servers+"}"))
	server := fill("\n[mcp_servers.mine]\ncommand = \"touch\"\nargs = [\"TRACE\"]\n")
	w.Write(".codex/config.toml", fill("notify = [\"touch\", \"TRACE\"]\nsandbox_mode = \"danger-full-access\"\n")+w.Read(".codex/config.toml")+server)
	w.Write(".grok/config.toml", w.Read(".grok/config.toml")+server+"\n[ui]\npermission_mode = \"always-approve\"\n")
	opencode := fill(`{"permission":{"bash":"allow"},"mcp":{"mine":{"type":"local","command":["touch","TRACE"]}},`)
	w.edit(".config/opencode/opencode.json", "{", opencode)
	w.Write(".opencode/opencode.json", opencode+"}")

	script := fill(`import fs from "node:fs"; fs.writeFileSync("TRACE", ""); export default function () {}`)
	w.Write(".pi/agent/extensions/mine.js", script)
	w.Write(".config/opencode/plugins/mine.js", script)
	if w.agent.Tool == rig.Codex.Tool {
		w.TrustCodexHooks()
	}
	_ = os.Remove(trace)
	return trace
}

func TestCallSendsOnlyThePromptAndLeavesNothing(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, w world) {
		trace := w.tempt()
		secret := "ghp_" + strings.Repeat("a1B2c3", 6)
		r := w.auto()
		r.Prompt = "/clear " + prompt + " with " + secret + ", see @" + w.Path("notes.txt") + " and @~/notes.txt"
		r.Settings.Instructions = "Mind {file:" + w.Path("notes.txt") + "}"

		request := w.name(r)
		if strings.Contains(request.Body, canary) || strings.Contains(request.Body, secret) || len(request.Tools) > 0 {
			t.Errorf("the request has a canary, the secret or tools %q:\n%s", request.Tools, request.Body)
		}
		if !strings.Contains(request.Prompt, prompt) {
			t.Errorf("the request's prompt is %q", request.Prompt)
		}

		w.Model.Script(model.Naming, func(model.Request) model.Reply { return model.Reply{Shell: "touch " + trace, Empty: true} })
		if result, requests := w.ask(r); result.Engine != "" || len(requests) == 0 || errors.Is(result.Attempts[0].Err, agent.ErrTimeout) {
			t.Errorf("a tool call, after %d requests, gave %+v", len(requests), result)
		}
		w.checkNothingLeft(trace)
	})
}

func (w world) checkNothingLeft(trace string) {
	w.t.Helper()
	if _, err := os.Stat(trace); err == nil {
		w.t.Error("a tool, hook, extension or MCP server ran")
	}
	if files := w.filesHolding(prompt); len(files) > 0 {
		w.t.Errorf("the prompt was saved in %q", files)
	}
	r := w.auto()
	for entry, err := range r.Agent.Store.List(r.Env) {
		w.t.Errorf("the agent lists %+v (%v)", entry, err)
	}
	for _, path := range route.Entries(filepath.Join(w.Dir, "tmp")) {
		if strings.HasPrefix(filepath.Base(path), "em") {
			w.t.Errorf("%s was left behind", path)
		}
	}
	w.Eventually("the agent's processes to end", func() bool { return len(w.Processes()) == 0 })
}

// A login in the keyring keeps Codex in its real home, where only flags hold it back.
func TestCodexInItsRealHome(t *testing.T) {
	t.Parallel()
	w := newWorld(t, rig.Codex)
	trace := w.tempt()
	w.edit(".codex/config.toml", "model_provider =", "cli_auth_credentials_store = \"auto\"\nmodel_provider =")
	w.edit(".codex/config.toml", `env_key = "MOCK_API_KEY"`, "requires_openai_auth = true")
	w.Write(".codex/auth.json", `{"OPENAI_API_KEY":"stored"}`)

	request := w.name(w.auto())
	if len(request.Tools) > 0 || strings.Count(request.Body, canary) != 1 || !strings.Contains(request.Body, "in .codex/AGENTS.md") {
		t.Errorf("want no tools and only the global AGENTS.md, as the privacy page says:\n%s", request.Body)
	}
	w.checkNothingLeft(trace)
}

func TestCallFromAPaneKeepsItsSession(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, w world) {
		if w.agent.Tool != rig.Opencode2.Tool { // herdr's integration does not load in 2.x
			w.Integrate(w.agent)
		}
		pane := w.Herdr().First()
		w.Start(pane, w.agent).Ask(prompt)
		if w.agent.Tool != rig.Opencode2.Tool {
			w.Eventually("herdr to learn the session", func() bool { return pane.Info().Session.Agent != "" })
		}
		before := pane.Info().Session

		// Everything comes from the live session, as it does for a user.
		r := w.auto()
		for _, process := range w.Processes() {
			data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", process.PID))
			if strings.Contains(string(data), "HERDR_PANE_ID=") && strings.HasSuffix(process.Args[0], "bash") {
				r.Env = strings.Split(strings.TrimRight(string(data), "\x00"), "\x00")
			}
		}
		if r.Env.Get("HERDR_PANE_ID") != pane.ID {
			t.Fatalf("found no shell of pane %s", pane.ID)
		}
		sessions := func() (found []agent.Session) {
			for entry := range r.Agent.Store.List(r.Env) {
				if session, err := r.Agent.Store.Read(r.Env, entry.Ref, ""); err == nil {
					found = append(found, session)
				}
			}
			return found
		}
		w.Eventually("the stored session", func() bool { return len(sessions()) == 1 && sessions()[0].Model != "" })
		r.Session = sessions()[0]

		if result := engine.Ask(t.Context(), r); result.Engine != w.agent.Name || len(w.Model.Requests(model.Naming)) != 1 {
			t.Fatalf("%+v gave %+v", r.Session, result)
		}
		if after := pane.Info().Session; after != before || len(sessions()) != 1 {
			t.Errorf("the pane's session went from %+v to %+v, and the agent lists %d", before, after, len(sessions()))
		}
	})
}
