package pi

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earmark/internal/agent"
	"earmark/internal/disk"
	"earmark/internal/engine/cache"
	"earmark/internal/engine/route"
	"earmark/internal/env"
)

// providerExtensions lists the user's extensions that register a provider. They are
// the only ones that a call loads: without them a relay could turn into the default endpoint.
func providerExtensions(s agent.Setup) ([]string, error) {
	installed, err := extensionsIn(s.Env, Home(s.Env))
	return slices.DeleteFunc(installed, func(path string) bool { return !registersProvider(s, path) }), err
}

func registersProvider(s agent.Setup, path string) bool {
	read := func() (bool, error) { return route.Mentions(path, "registerProvider("), nil }
	// An installed package can be large, and only pi changes it. The user's own code is read each time.
	var facts cache.Dir
	if strings.HasPrefix(path, filepath.Join(Home(s.Env), "npm")) || strings.HasPrefix(path, filepath.Join(Home(s.Env), "git")) {
		facts = cache.Dir(s.CacheDir)
	}
	stamp := path + " " + disk.Stamp(path, filepath.Join(path, "package.json"), filepath.Join(path, ".git", "index"))
	registers, _ := cache.Through(facts, "pi extension "+stamp, 24*time.Hour, read)
	return registers
}

// checkOwnEndpoint looks for what the session has loaded and a call in an empty folder would not.
func checkOwnEndpoint(s agent.Setup) error {
	if s.Session.Dir == "" {
		return route.ErrNoFolder
	}
	if err := route.Forbid(s.Args, "--api-key", "--agent-dir"); err != nil {
		return err
	}
	// pi overwrites its command line, but a session's path still gives its agent folder away.
	if sessions := filepath.Dir(filepath.Dir(s.Session.Ref.Path)); filepath.Base(sessions) == "sessions" {
		if other := route.ProjectFiles(filepath.Dir(sessions), []string{Home(s.Env)}, "models.json", "auth.json"); len(other) > 0 &&
			filepath.Dir(other[0]) == filepath.Dir(sessions) {
			return route.Unsure(other[0])
		}
	}
	extra, err := extensionsIn(s.Env, filepath.Join(s.Session.Dir, ".pi"))
	if err != nil {
		return err
	}
	for _, path := range route.Flag(s.Args, "-e", "--extension") {
		extra = append(extra, disk.Resolve(s.Session.Dir, path))
	}
	for _, path := range extra {
		if registersProvider(s, path) {
			return route.Unsure(path)
		}
	}
	return nil
}

// extensionsIn lists the extensions and packages of pi's agent folder, or of a project's .pi.
func extensionsIn(e env.Env, dir string) ([]string, error) {
	settings, err := route.Read(filepath.Join(dir, "settings.json"))
	if err != nil {
		return nil, err
	}
	paths := route.Entries(filepath.Join(dir, "extensions"))
	for _, entry := range slices.Concat(settings.List("packages"), settings.List("extensions")) {
		source, _ := entry.(string)
		if filtered, ok := entry.(map[string]any); ok {
			if only, limited := filtered["extensions"].([]any); limited && len(only) == 0 {
				continue
			}
			source = route.Settings(filtered).Text("source")
		}
		switch {
		case source == "":
		case source[0] == '-' || source[0] == '!':
			off := installPath(e, dir, source[1:])
			paths = slices.DeleteFunc(paths, func(path string) bool { return path == off || path == filepath.Dir(off) })
		default:
			paths = append(paths, installPath(e, dir, strings.TrimPrefix(source, "+")))
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	}), nil
}

// installPath returns where pi keeps a source: npm:NAME, a git address, or a path.
func installPath(e env.Env, dir, source string) string {
	if name, ok := strings.CutPrefix(source, "npm:"); ok {
		return filepath.Join(dir, "npm", "node_modules", route.PackageName(name))
	}
	if !strings.HasPrefix(source, "git:") && !strings.Contains(source, "://") {
		return disk.Resolve(dir, e.Expand(source))
	}
	if _, rest, ok := strings.Cut(source, "://"); ok {
		source = rest
	}
	address := strings.TrimPrefix(strings.TrimPrefix(source, "git:"), "git@")
	return filepath.Join(dir, "git", strings.TrimSuffix(strings.Replace(route.PackageName(address), ":", "/", 1), ".git"))
}
