// Npmpack turns GoReleaser's builds into npm packages. Run from the checkout's root, it writes
// dist/npm/earmark-<platform>-<arch>, each with one binary, and dist/npm/earmark, the pi package.
//
// Only that published package depends on the others. The checkout's package.json must not: until a
// release owns those names, anyone could publish under them.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const out = "dist/npm"

type manifest = map[string]any

// artifact is an entry of GoReleaser's artifacts.json.
type artifact struct{ Type, Path, Goos, Goarch string }

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "npmpack:", err)
		os.Exit(1)
	}
}

func run() error {
	var (
		release   struct{ Version string }
		artifacts []artifact
		pi        manifest
	)
	if err := cmp.Or(
		readJSON("dist/metadata.json", &release),
		readJSON("dist/artifacts.json", &artifacts),
		readJSON("package.json", &pi),
		os.RemoveAll(out),
	); err != nil {
		return err
	}
	platforms := map[string]string{}
	for _, a := range artifacts {
		if a.Type != "Binary" {
			continue
		}
		name, err := writePlatformPackage(a, release.Version)
		if err != nil {
			return err
		}
		platforms[name] = release.Version
	}
	if len(platforms) == 0 {
		return errors.New("dist/artifacts.json lists no binary")
	}
	for _, key := range []string{"private", "scripts", "devDependencies"} {
		delete(pi, key)
	}
	pi["version"], pi["optionalDependencies"] = release.Version, platforms
	return writePiPackage(pi)
}

func writePlatformPackage(binary artifact, version string) (string, error) {
	nodeNames := map[string]string{"windows": "win32", "amd64": "x64"}
	platform, arch := cmp.Or(nodeNames[binary.Goos], binary.Goos), cmp.Or(nodeNames[binary.Goarch], binary.Goarch)
	name := "earmark-" + platform + "-" + arch
	return name, writePackage(name, manifest{
		"name":        name,
		"version":     version,
		"description": "The earmark binary for " + platform + " on " + arch + ".",
		"license":     "MIT",
		"os":          []string{platform},
		"cpu":         []string{arch},
	}, map[string]string{
		"bin/" + filepath.Base(binary.Path): binary.Path,
		"LICENSE":                           "LICENSE",
		"NOTICES":                           "bin/NOTICES",
	})
}

func writePiPackage(m manifest) error {
	files := map[string]string{"LICENSE": "LICENSE", "README.md": "README.md"}
	for _, pattern := range []string{"pi/*.js", "pi/package.json", "pi/web/*.js"} {
		paths, _ := filepath.Glob(pattern) // the patterns are sound
		for _, path := range paths {
			files[path] = path
		}
	}
	return writePackage("earmark", m, files)
}

// writePackage makes a package's folder. files maps each path in it to its source.
func writePackage(name string, m manifest, files map[string]string) error {
	for path, source := range files {
		if err := copyFile(filepath.Join(out, name, path), source); err != nil {
			return err
		}
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, name, "package.json"), append(text, '\n'), 0o644)
}

func copyFile(to, from string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(to), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(to, data, info.Mode())
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
