package codex

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
	"earmark/internal/userfile"
)

// checkOwnEndpoint looks for settings that the session has and a call in an empty folder lacks.
func checkOwnEndpoint(s agent.Setup) error {
	if err := route.Forbid(s.Args, "--oss", "--local-provider", "--remote", "--cloud", "--ignore-user-config"); err != nil {
		return err
	}
	for _, override := range route.Flag(s.Args, "-c", "--config") {
		if key, _, _ := strings.Cut(override, "="); route.Concerns(key) {
			return route.Unsure("its -c " + key + " flag")
		}
	}
	moves := func(project route.Settings) bool { return len(project.Where(route.Concerns)) > 0 }
	return route.CheckProject(s.Session.Dir, route.UserDirs(s, Home(s.Env), ".codex"), moves, ".codex/config.toml")
}

// profile returns the profile that the session was started with, if the call must follow it.
func profile(s agent.Setup) string {
	if !s.Own {
		return ""
	}
	return route.LastFlag(s.Args, "-p", "--profile")
}

// userSettings returns the user's settings, with the session's profile and provider where they count.
func userSettings(s agent.Setup) (route.Settings, error) {
	files := []string{filepath.Join(Home(s.Env), "config.toml")}
	if name := profile(s); name != "" {
		files = append(files, filepath.Join(Home(s.Env), name+".config.toml"))
	}
	user, err := route.Read(files...)
	if err != nil {
		return nil, err
	}
	// Older versions keep profiles inside config.toml.
	user.Merge(user.Table("profiles").Table(cmp.Or(profile(s), user.Text("profile"))))
	delete(user, "profile")
	delete(user, "profiles")
	if s.Own && s.Session.Provider != "" {
		user["model_provider"] = s.Session.Provider
	}
	return user, nil
}

// leanSettings switches off all that a call could send, start or retry.
func leanSettings(user route.Settings) route.Settings {
	type table = route.Settings
	features := table{}
	for name := range strings.FieldsSeq(`hooks plugins apps shell_tool view_image image_generation goals sleep_tool
		tool_suggest shell_snapshot memories unbounded_connection_retries code_mode_host enable_request_compression`) {
		features[name] = false
	}
	lean := table{
		"approval_policy": "never", "developer_instructions": "", "project_doc_max_bytes": 0, "web_search": "disabled",
		"include_environment_context": false, "include_permissions_instructions": false, "include_collaboration_mode_instructions": false,
		"notify": []string{}, "features": features, "analytics": table{"enabled": false}, "agents": table{"enabled": false},
		"skills": table{"include_instructions": false, "bundled": table{"enabled": false}},
		"tools":  table{"experimental_request_user_input": table{"enabled": false}},
	}
	once := table{"request_max_retries": 0, "stream_max_retries": 0}
	id := cmp.Or(user.Text("model_provider"), "openai")
	switch relay := user.Text("openai_base_url"); {
	case user.Table("model_providers").Table(id) != nil:
	case id == "openai" && relay != "":
		// The built-in provider takes no settings, and spends seconds on WebSockets, which relays lack.
		id = "earmark"
		once.Merge(table{"name": "OpenAI", "base_url": relay, "wire_api": "responses", "requires_openai_auth": true})
	default:
		lean.Merge(user.Only("model_provider"))
		return lean
	}
	lean["model_provider"], lean["model_providers"] = id, table{id: once}
	return lean
}

// privateHome is a CODEX_HOME with the user's provider and login, and nothing else of theirs.
// Only that keeps their global AGENTS.md out of the request.
type privateHome struct{ dir, users string }

// newPrivateHome fails for a login in the system's keyring, which is filed under the real home's path.
func newPrivateHome(scratch *run.Scratch, users string, user, lean route.Settings) (privateHome, bool) {
	provider := user.Table("model_providers").Table(user.Text("model_provider"))
	store := cmp.Or(user.Text("cli_auth_credentials_store"), "file")
	if store != "file" && (provider == nil || provider["requires_openai_auth"] == true) {
		return privateHome{}, false
	}
	settings := user.Where(route.Concerns)
	settings.Merge(lean)
	home := privateHome{filepath.Dir(scratch.Write("home/config.toml", settings.TOML())), users}
	// Links, not copies: a refresh token works once, so a refresh must reach the user's file.
	for _, name := range []string{"auth.json", "auth.lock", ".env"} {
		if os.Symlink(filepath.Join(users, name), filepath.Join(home.dir, name)) != nil {
			return privateHome{}, false
		}
	}
	return home, true
}

// keepLogin saves a refreshed login, should Codex have replaced the link instead of writing through it.
func (h privateHome) keepLogin() {
	path := filepath.Join(h.dir, "auth.json")
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		if login, err := os.ReadFile(path); err == nil && json.Valid(login) {
			_ = userfile.Write(filepath.Join(h.users, "auth.json"), login)
		}
	}
}

// overrides returns the flags that lay the lean settings over the user's real home.
func overrides(s agent.Setup, user, lean route.Settings) []string {
	servers := route.Settings{}
	for name := range user.Table("mcp_servers") {
		servers[name] = route.Settings{"enabled": false}
	}
	lean["mcp_servers"] = servers
	args := flatten("", lean)
	if name := profile(s); name != "" {
		args = append(args, "--profile", name)
	}
	return args
}

func flatten(prefix string, settings route.Settings) (args []string) {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if table := settings.Table(key); table != nil {
			args = append(args, flatten(prefix+key+".", table)...)
			continue
		}
		value, _ := json.Marshal(settings[key]) // these values read the same in TOML
		args = append(args, "-c", prefix+key+"="+string(value))
	}
	return args
}
