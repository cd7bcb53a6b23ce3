package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// fakeHerdr is herdr's command line with no server running. It keeps its plugins
// in $WORK/plugins, a line each: the id, the source's kind and the folder.
func fakeHerdr() {
	args := slices.Concat(os.Args[1:], []string{"", ""})
	var err error
	switch command := strings.TrimSpace(args[0] + " " + args[1]); command {
	case os.Getenv("FAKE_HERDR_FAILS"):
		err = errors.New(`{"error":{"code":"boom","message":"it broke"}}`)
	case "--version":
		fmt.Println("herdr", cmp.Or(os.Getenv("FAKE_HERDR_VERSION"), "0.8.2"))
	case "plugin list", "plugin link", "plugin uninstall":
		err = fakePlugins(args[1], args[2])
	case "integration status":
		for _, agent := range []string{"claude", "codex"} {
			state := "current (v8)"
			if _, err := os.Stat(integrationScript(agent)); err != nil {
				state = "not installed"
			}
			fmt.Printf("%s: %s (%s)\n", agent, state, integrationScript(agent))
		}
	case "integration install", "integration uninstall":
		err = fakeIntegration(args[2], args[1] == "install")
	default:
		err = fmt.Errorf("unknown command %q", command)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func fakePlugins(verb, root string) error {
	file := filepath.Join(os.Getenv("WORK"), "plugins")
	registry, _ := os.ReadFile(file)
	var listed []string
	var others string
	for line := range strings.Lines(string(registry)) {
		field := strings.SplitN(os.ExpandEnv(strings.TrimSpace(line)), " ", 3)
		listed = append(listed, fmt.Sprintf(`{"plugin_id":%q,"source":{"kind":%q},"plugin_root":%q,"enabled":%t}`,
			field[0], field[1], field[2], os.Getenv("FAKE_HERDR_DISABLED") == ""))
		if field[0] != "earmark" {
			others += line
		}
	}
	switch verb {
	case "list":
		fmt.Printf(`{"result":{"plugins":[%s]}}`, strings.Join(listed, ","))
		return nil
	case "link":
		others += "earmark local " + root + "\n"
	}
	return os.WriteFile(file, []byte(others), 0o600)
}

func integrationScript(agent string) string {
	return filepath.Join(os.Getenv("HOME"), "."+agent, "herdr-agent-state.sh")
}

// fakeIntegration reformats the agent's hook file, and leaves a line in Codex's settings, as herdr does.
func fakeIntegration(agent string, install bool) error {
	script := integrationScript(agent)
	file := filepath.Join(filepath.Dir(script), map[string]string{"claude": "settings.json", "codex": "hooks.json"}[agent])
	doc := map[string]any{}
	text, _ := os.ReadFile(file)
	_ = json.Unmarshal(text, &doc)
	hooks, ok := doc["hooks"].(map[string]any)
	if !ok {
		hooks = map[string]any{}
	}
	doc["hooks"] = hooks

	var err error
	if install {
		hooks["SessionStart"] = json.RawMessage(`[{"hooks":[{"type":"command","command":"bash herdr-agent-state.sh"}]}]`)
		err = os.WriteFile(script, nil, 0o600)
	} else {
		delete(hooks, "SessionStart")
		err = os.Remove(script)
	}
	if settings := filepath.Join(filepath.Dir(script), "config.toml"); install && agent == "codex" {
		before, _ := os.ReadFile(settings)
		err = errors.Join(err, os.WriteFile(settings, append(before, "[features]\nhooks = true\n"...), 0o600))
	}
	text, _ = json.MarshalIndent(doc, "", "  ")
	return errors.Join(err, os.WriteFile(file, text, 0o600))
}
