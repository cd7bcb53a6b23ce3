package route

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Mentions reports whether the script at root, or one in the folder root, holds word.
// Extensions can move an endpoint from their code, where no settings file shows it.
func Mentions(root, word string) (found bool) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return false
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && path != root && slices.Contains([]string{"node_modules", ".git", "test", "tests"}, entry.Name()):
			return filepath.SkipDir
		case slices.Contains([]string{".ts", ".mts", ".js", ".mjs", ".cjs"}, filepath.Ext(path)):
			code, _ := os.ReadFile(path)
			if found = bytes.Contains(code, []byte(word)); found {
				return filepath.SkipAll
			}
		}
		return nil
	})
	return found
}

// Entries lists the paths of what the folders hold.
func Entries(dirs ...string) (paths []string) {
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// PackageName takes the version off an npm package's "name@version".
func PackageName(spec string) string {
	if at := strings.LastIndexByte(spec, '@'); at > 0 {
		return spec[:at]
	}
	return spec
}
