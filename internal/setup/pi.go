package setup

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	piagent "earmark/internal/agent/pi"
	"earmark/internal/disk"
	"earmark/internal/env"
	"earmark/internal/setup/splice"
)

// Pi is the state of pi's packages.
type Pi struct {
	// Err says why pi's settings cannot be read. Nothing else is known then.
	Err error
	// Packages are their sources, as `pi remove` takes them.
	Packages []string
	// Own is the one that is earmark, or "".
	Own string

	file string
}

func surveyPi(e env.Env) *Pi {
	pi := &Pi{file: filepath.Join(piagent.Home(e), "settings.json")}
	doc, err := readFile(pi.file)
	if pi.Err = err; err != nil {
		return pi
	}
	entries, err := splice.Elements(doc, "packages")
	if err != nil {
		pi.Err = fmt.Errorf("%s: %w", e.Tilde(pi.file), err)
	}
	for _, entry := range entries {
		source := cmp.Or(gjson.Parse(entry).Str, gjson.Get(entry, "source").Str)
		own := packageName(source) == "earmark"
		if remote := strings.Contains(source, ":") && !filepath.IsAbs(source); !remote {
			source = disk.Resolve(filepath.Dir(pi.file), e.Expand(source))
			own = isPackage(source)
		}
		if pi.Packages = append(pi.Packages, source); own {
			pi.Own = source
		}
	}
	return pi
}

// packageName returns the bare name in a source such as npm:@scope/name@1.2 or git:host/owner/name.git.
func packageName(source string) string {
	name, _, _ := strings.Cut(path.Base(strings.TrimPrefix(filepath.ToSlash(source), "npm:")), "@")
	return strings.TrimSuffix(name, ".git")
}

func (p *Plan) addPiPackage() {
	const subject = "pi package"
	pi, root := p.machine.Pi, p.machine.Program.PackageRoot
	if pi == nil {
		return
	}
	if root != "" && p.machine.Program.transient {
		root = packageIn(ownDir(p.machine.Env))
	}
	// Setup's own entry follows the folder that setup is run from. The user's own stays.
	moved := root != "" && pi.Own != root && slices.ContainsFunc(p.note.Changes, func(c *change) bool {
		return c.Subject == subject && !c.unnoted(splice.Edit{Value: splice.Encode(pi.Own)})
	})
	switch {
	case pi.Err != nil:
		p.Faults = append(p.Faults, fmt.Errorf("no %s: %w", subject, pi.Err))
	case pi.Own != "" && !moved:
	case root == "":
		p.gapf("No pi package: this program has no pi folder beside its bin folder. %s", rootMend)
	default:
		// `pi install` would add the same entry for a folder, but reformat the file.
		p.add(subject, "add "+p.short(root)+" to "+p.short(pi.file), func(_ context.Context, c *change) error {
			if err := c.removeEntries(); err != nil {
				return err
			}
			return c.addEntries(pi.file, []splice.Edit{{Path: []string{"packages"}, Value: splice.Encode(root)}})
		})
	}
}
