package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"earmark/internal/env"
	"earmark/internal/setup/splice"
	"earmark/internal/userfile"
)

// change is all that one step has added.
type change struct {
	Subject string `json:"subject"`
	// Plugin is the folder that was linked into herdr.
	Plugin string `json:"plugin,omitempty"`
	// Integration is the agent whose herdr integration was installed.
	Integration string `json:"integration,omitempty"`
	// Rewrite is what herdr then did to the agent's settings, besides adding hooks.
	Rewrite *rewrite `json:"rewrite,omitempty"`
	// Entries are the additions to JSON files.
	Entries []entry `json:"entries,omitempty"`
	// Files are earmark's own, links and copies.
	Files []string `json:"files,omitempty"`
	// Command is a link among the user's programs, who may have replaced it since.
	Command string   `json:"command,omitempty"`
	Folders []string `json:"folders,omitempty"`
}

// entry is one element added to an array in a JSON file.
type entry struct {
	File    string `json:"file"`
	NewFile bool   `json:"newFile,omitempty"`
	splice.Edit
}

func (c *change) empty() bool { return reflect.DeepEqual(*c, change{Subject: c.Subject}) }

func (c *change) describeUndo(e env.Env) string {
	switch {
	case c.Plugin != "":
		return "unlink " + e.Tilde(c.Plugin)
	case c.Integration != "":
		return "run `herdr integration uninstall " + c.Integration + "`"
	case len(c.Entries) > 0:
		return "take out of " + e.Tilde(c.Entries[0].File)
	case c.Command != "":
		return "delete " + e.Tilde(c.Command)
	case len(c.Files) > 0:
		return "delete " + e.Tilde(c.Files[0])
	}
	return "delete the folders made for it"
}

// undo reverses the change and empties it. After an error it can be tried again.
func (c *change) undo(ctx context.Context, m Machine) error {
	var err error
	switch {
	case c.Plugin != "":
		err = c.unlinkPlugin(ctx, m.Herdr)
	case c.Integration != "":
		err = c.uninstallIntegration(ctx, m.Herdr)
	}
	if err == nil {
		err = c.removeEntries()
	}
	if err == nil && readLink(c.Command) == StablePath(m.Env) {
		err = os.Remove(c.Command)
	}
	for _, file := range c.Files {
		if err == nil {
			err = unlessMissing(os.Remove(file))
		}
	}
	if err != nil {
		return err
	}
	for _, folder := range slices.Backward(c.Folders) {
		_ = os.Remove(folder) // one that is in use by now stays
	}
	*c = change{Subject: c.Subject}
	return nil
}

// makeFolder makes a folder and its parents, and notes those that are new.
func (c *change) makeFolder(dir string) error {
	if exists(dir) || filepath.Dir(dir) == dir {
		return nil
	}
	if err := c.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	c.Folders = append(c.Folders, dir)
	return nil
}

// makeRoom readies the place of one of earmark's own files.
func (c *change) makeRoom(file string) error {
	if !slices.Contains(c.Files, file) {
		c.Files = append(c.Files, file)
	}
	return c.makeFolder(filepath.Dir(file))
}

// addEntries appends values to arrays in a JSON file.
func (c *change) addEntries(file string, additions []splice.Edit) error {
	doc, err := readFile(file)
	if err != nil {
		return err
	}
	return c.writeEntries(file, doc, !exists(file), additions)
}

// writeEntries saves doc as file, with the additions.
func (c *change) writeEntries(file, doc string, isNew bool, additions []splice.Edit) (err error) {
	var entries []entry
	for _, edit := range additions {
		if doc, edit, err = splice.Append(doc, edit.Path, edit.Value); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		entries = append(entries, entry{file, isNew, edit})
	}
	if err := errors.Join(c.makeFolder(filepath.Dir(file)), userfile.Write(file, []byte(doc))); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	c.Entries = append(c.Entries, entries...)
	return nil
}

func (c *change) removeEntries() error {
	for i, e := range slices.Backward(c.Entries) {
		if err := e.remove(); err != nil {
			return fmt.Errorf("%s: %w", e.File, err)
		}
		c.Entries = c.Entries[:i]
	}
	return nil
}

func (e entry) remove() error {
	before, err := readFile(e.File)
	if err != nil {
		return err
	}
	after, err := e.Undo(before)
	switch {
	case err != nil || after == before:
		return err
	case e.NewFile && strings.TrimSpace(after) == "":
		return os.Remove(e.File)
	}
	return userfile.Write(e.File, []byte(after))
}
