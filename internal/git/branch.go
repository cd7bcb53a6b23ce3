package git

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"earmark/internal/env"
	"earmark/internal/tool"
)

const (
	headsPrefix   = "refs/heads/"
	remotesPrefix = "refs/remotes/"
)

// ErrPushed means that others may know a branch by its name.
var ErrPushed = errors.New("the branch has been pushed")

// Checkout is a working tree.
type Checkout struct {
	Dir string
	Env env.Env
}

// Vacancy returns the name that branch can take: want, or want with a number
// if that is in use here or on a remote. It returns ErrPushed for a branch that must keep its own.
func (c Checkout) Vacancy(branch, want string) (string, error) {
	refs, err := c.run("for-each-ref", "--format=%(refname) %(upstream:remoteref)", headsPrefix, remotesPrefix)
	if err != nil {
		return "", err
	}
	remotes, err := c.run("remote")
	if err != nil {
		return "", err
	}
	var used []string
	for line := range strings.Lines(refs) {
		ref, upstream, _ := strings.Cut(strings.TrimSpace(line), " ")
		name, local := strings.CutPrefix(ref, headsPrefix)
		if !local {
			name = withoutRemote(strings.TrimPrefix(ref, remotesPrefix), remotes)
		}
		// A branch made from origin/main tracks that from birth, and is not pushed for it.
		if name == branch && (!local || upstream == ref) {
			return "", ErrPushed
		}
		// Names that differ only in case collide on the usual macOS and Windows disks.
		used = append(used, strings.ToLower(name))
	}
	for n, name := 2, want; ; n++ {
		lower := strings.ToLower(name)
		if !slices.ContainsFunc(used, func(u string) bool { return u == lower || strings.HasPrefix(u, lower+"/") }) {
			return name, nil
		}
		name = want + "-" + strconv.Itoa(n)
	}
}

// withoutRemote takes the remote's name off a remote-tracking branch. Both names may hold slashes.
func withoutRemote(tracking, remotes string) string {
	_, name, _ := strings.Cut(tracking, "/")
	for remote := range strings.FieldsSeq(remotes) {
		if rest, ok := strings.CutPrefix(tracking, remote+"/"); ok && len(rest) < len(name) {
			name = rest
		}
	}
	return name
}

// Rename renames a branch. git itself refuses a name that is invalid or in use.
func (c Checkout) Rename(from, to string) error {
	_, err := c.run("branch", "--move", "--", from, to)
	if err != nil && c.WorktreeBranch() == to {
		return nil // git also fails after the rename, as when another git has locked its settings
	}
	return err
}

func (c Checkout) run(args ...string) (string, error) {
	// These would point git at another repository than the one in Dir.
	e := c.Env.Without("GIT_DIR=", "GIT_WORK_TREE=", "GIT_COMMON_DIR=", "GIT_NAMESPACE=")
	out, err := tool.Run(e, "git", append([]string{"-C", c.Dir}, args...)...)
	return strings.TrimSpace(out), err
}
