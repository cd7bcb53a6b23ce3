package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"earmark/internal/disk"
	"earmark/internal/title"
)

const (
	// cacheVersion is the format: a header, then four fields a row, each ended by a zero byte.
	cacheVersion = 1
	// maxRows is how many of an agent's sessions are cached. Older ones are read every time.
	maxRows = 100_000
	// maxRowText is the most text that a cached row holds.
	maxRowText = 1024
)

// row is what the listing needs of a session. It holds a name, never a prompt.
type row struct {
	// key changes with the session and with our record of it.
	key string
	// name is empty for a session that is left out.
	name, source, dir string
}

// cache is one agent's file of rows. Without it the listing is only slower, so it reports no errors.
type cache struct{ path, header string }

// newCache ties the rows to the settings and to the build that made their names.
func newCache(stateDir, agentName string, options title.Options) cache {
	program, _ := os.Executable()
	return cache{
		path:   filepath.Join(stateDir, "list", agentName),
		header: fmt.Sprintf("earmark list %d %s %v\x00", cacheVersion, disk.Stamp(program), options),
	}
}

func (c cache) read() map[string]row {
	data, _ := os.ReadFile(c.path)
	body, current := strings.CutPrefix(string(data), c.header)
	if !current {
		return nil
	}
	fields := strings.Split(body, "\x00")
	rows := make(map[string]row, len(fields)/4)
	for f := range slices.Chunk(fields[:len(fields)-1], 4) {
		if len(f) == 4 {
			rows[f[0]] = row{key: f[0], name: f[1], source: f[2], dir: f[3]}
		}
	}
	return rows
}

func (c cache) write(items []item) {
	if len(items) > maxRows {
		items = slices.SortedFunc(slices.Values(items), func(a, b item) int { return b.Updated.Compare(a.Updated) })[:maxRows]
	}
	data := []byte(c.header)
	for _, it := range items {
		if text := it.name + it.source + it.dir; len(text) <= maxRowText && !strings.Contains(text, "\x00") {
			data = fmt.Appendf(data, "%s\x00%s\x00%s\x00%s\x00", it.key, it.name, it.source, it.dir)
		}
	}

	_ = disk.Replace(c.path, data, nil)
}
