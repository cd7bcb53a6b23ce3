package opencode

import (
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/agent"
	"earmark/internal/disk"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
)

// userDirs lists the folders of the user's own settings, the strongest last.
func userDirs(s agent.Setup) []string {
	dirs := []string{filepath.Join(s.Env.ConfigHome(), "opencode"), filepath.Join(s.Env.Home(), ".opencode")}
	if dir := s.Env.Get("OPENCODE_CONFIG_DIR"); dir != "" {
		dirs = append(dirs, disk.Resolve(s.Session.Dir, dir))
	}
	return dirs
}

// userSettings merges the user's settings for providers and plugins, in opencode's order.
func userSettings(s agent.Setup) (route.Settings, error) {
	dirs := userDirs(s)
	files := []string{filepath.Join(dirs[0], "config.json")}
	for i, dir := range dirs {
		files = append(files, filepath.Join(dir, "opencode.json"), filepath.Join(dir, "opencode.jsonc"))
		if named := s.Env.Get("OPENCODE_CONFIG"); i == 0 && named != "" {
			files = append(files, disk.Resolve(s.Session.Dir, named))
		}
	}
	all := route.Settings{}
	var plugins []any
	add := func(one route.Settings, dir string) {
		anchorFiles(one, dir)
		plugins = append(plugins, pluginPaths(s, one, dir)...)
		all.Merge(one.Only("model", "provider", "providers", "enabled_providers", "disabled_providers"))
	}
	for _, file := range files {
		one, err := route.Read(file)
		if err != nil {
			return nil, err
		}
		add(one, filepath.Dir(file))
	}
	inline, err := route.Parse([]byte(s.Env.Get("OPENCODE_CONFIG_CONTENT")), false)
	if err != nil {
		return nil, route.Unsure("OPENCODE_CONFIG_CONTENT")
	}
	add(inline, s.Session.Dir)
	all["plugin"] = plugins
	return all, nil
}

// anchorFiles makes each relative {file:PATH} absolute, so that it holds in a copy of the settings.
func anchorFiles(settings route.Settings, dir string) {
	const opening = "{file:"
	for key := range settings {
		anchorFiles(settings.Table(key), dir)
		if before, path, ok := strings.Cut(settings.Text(key), opening); ok && !strings.HasPrefix(path, "~") {
			settings[key] = before + opening + filepath.ToSlash(disk.Resolve(dir, path))
		}
	}
}

// pluginPaths returns where the code of the plugins that a settings file names may be.
func pluginPaths(s agent.Setup, settings route.Settings, dir string) (paths []any) {
	installed := filepath.Join(s.Env.Dir("XDG_CACHE_HOME", ".cache"), "opencode")
	for _, entry := range slices.Concat(settings.List("plugin"), settings.List("plugins")) {
		if withOptions, ok := entry.([]any); ok && len(withOptions) > 0 {
			entry = withOptions[0]
		}
		spec, _ := entry.(string)
		if path := strings.TrimPrefix(spec, "file://"); strings.HasPrefix(path, ".") || filepath.IsAbs(path) {
			paths = append(paths, disk.Resolve(dir, path))
		} else if name := route.PackageName(spec); name != "" {
			for _, folder := range []string{"", "packages/" + spec, "packages/" + name + "@latest"} {
				paths = append(paths, filepath.Join(installed, folder, "node_modules", name))
			}
		}
	}
	return paths
}

// checkOwnEndpoint looks for settings and plugins that the session has and a naming call lacks.
func checkOwnEndpoint(s agent.Setup) error {
	if err := route.Forbid(s.Args, "--server", "--attach"); err != nil {
		return err
	}
	if slices.Contains(s.Args, "attach") {
		return route.Unsure("`opencode attach`")
	}
	user, err := userSettings(s)
	if err != nil {
		return err
	}
	dirs := userDirs(s)
	moves := func(project route.Settings) bool {
		return project.Table("provider")[s.Session.Provider] != nil || project.Table("providers")[s.Session.Provider] != nil
	}
	names := []string{"opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"}
	if err := route.CheckProject(s.Session.Dir, dirs, moves, names...); err != nil {
		return err
	}
	plugins := user.List("plugin")
	for _, file := range route.ProjectFiles(s.Session.Dir, dirs, names...) {
		project, _ := route.Read(file)
		plugins = append(plugins, pluginPaths(s, project, filepath.Dir(file))...)
	}
	for _, dir := range slices.Concat(dirs, route.ProjectFiles(s.Session.Dir, nil, ".opencode")) {
		plugins = append(plugins, filepath.Join(dir, "plugin"), filepath.Join(dir, "plugins"))
	}
	for _, plugin := range plugins {
		if path, _ := plugin.(string); route.Mentions(path, "baseURL") {
			return route.Unsure("the plugin " + path)
		}
	}
	return nil
}

// isolate returns a command whose only settings are the user's providers and extra.
// The user's own would bring MCP servers, plugins, instructions and permissions.
func (p program) isolate(scratch *run.Scratch, extra route.Settings, args ...string) run.Command {
	settings := p.settings.Where(func(key string) bool { return key != "plugin" })
	settings.Merge(extra)
	scratch.Write("config/opencode/opencode.json", settings.JSON())
	// Without these two, each start would download a package for plugins.
	scratch.Write("config/opencode/node_modules/.keep", "")
	scratch.Write("config/opencode/package-lock.json", `{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}`)
	p.Env = p.Env.Without("OPENCODE_CONFIG", "OPENCODE_PERMISSION=", "OPENCODE_AUTO_SHARE=", "OPENCODE_SERVER_")
	return run.Command{Program: p.Program, Args: args, Vars: []string{
		"XDG_CONFIG_HOME=" + scratch.Path("config"),
		"OPENCODE_TEST_HOME=" + scratch.Path("config"), // hides ~/.opencode, and leaves HOME to cloud logins
		"OPENCODE_DISABLE_PROJECT_CONFIG=1", "OPENCODE_DISABLE_CLAUDE_CODE=1", "OPENCODE_DISABLE_EXTERNAL_SKILLS=1",
		"OPENCODE_DISABLE_AUTOUPDATE=1",
	}}
}
