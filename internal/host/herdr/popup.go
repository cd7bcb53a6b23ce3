package herdr

import (
	"fmt"
	"os"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"golang.org/x/term"

	"earmark/internal/env"
	"earmark/internal/host/herdr/api"
	"earmark/internal/title"
)

const (
	// popupPane is the pane of the manifest that runs Popup.
	popupPane = "message"
	popupText = "EARMARK_POPUP_TEXT"
)

// ShowPopup opens a popup with text.
func ShowPopup(e env.Env, text string) error {
	return api.Client{Socket: e.Get("HERDR_SOCKET_PATH")}.OpenPopup(PluginID, popupPane, map[string]string{popupText: text})
}

// Popup runs inside the popup, which closes when it returns. It shows a page for each key.
func Popup(e env.Env, in, out *os.File) error {
	columns, rows, err := term.GetSize(int(out.Fd()))
	if err != nil {
		return err
	}
	if _, err := term.MakeRaw(int(in.Fd())); err != nil {
		return err
	}
	key := make([]byte, 16)
	for lines := wrap(e.Get(popupText), columns); len(lines) > 0; {
		page, hint := lines[:min(len(lines), max(1, rows-2))], "Any key closes"
		if lines = lines[len(page):]; len(lines) > 0 {
			hint = "Space for more, any other key closes"
		}
		const clearScreen, dim, normal = "\x1b[2J\x1b[H", "\x1b[2m", "\x1b[m"
		if _, err := fmt.Fprint(out, clearScreen, strings.Join(page, "\r\n"), "\r\n\r\n", dim, hint, normal); err != nil {
			return err
		}
		if _, err := in.Read(key); err != nil || key[0] != ' ' {
			return err
		}
	}
	return nil
}

// wrap breaks text into lines that fit, so that a page's height is known.
func wrap(text string, columns int) []string {
	const hanging = "    "
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(text, "\t", "  ")) {
		for line = strings.TrimRight(line, "\n"); title.Width(line) > columns; {
			head := displaywidth.TruncateString(line, columns, "")
			if head == "" {
				break
			}
			// Break after a word, and indent what follows, where that leaves room for it.
			indent := ""
			if i := strings.LastIndexByte(head, ' '); i > len(head)/2 && i > len(hanging) {
				head, indent = head[:i+1], hanging
			}
			lines, line = append(lines, head), indent+line[len(head):]
		}
		lines = append(lines, line)
	}
	return lines
}
