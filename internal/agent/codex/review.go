package codex

import (
	"path/filepath"
	"strconv"
	"strings"

	"earmark/internal/disk"
	"earmark/internal/engine/route"
	"earmark/internal/env"
)

// reviewed looks for the user's trust, which Codex keeps under a key such as "FILE:user_prompt_submit:0:0".
func reviewed(e env.Env, event string, n int) bool {
	settings, _ := route.Read(filepath.Join(Home(e), "config.toml"))
	states := settings.Table("hooks").Table("state")
	for key := range states {
		rest, ok := strings.CutSuffix(key, ":"+strconv.Itoa(n)+":0")
		file, name := rest, ""
		if at := strings.LastIndexByte(rest, ':'); at >= 0 {
			file, name = rest[:at], rest[at+1:]
		}
		if ok && strings.EqualFold(strings.ReplaceAll(name, "_", ""), event) && disk.Same(file, hookFile(e)) {
			return states.Table(key).Text("trusted_hash") != "" && states.Table(key)["enabled"] != false
		}
	}
	return false
}
