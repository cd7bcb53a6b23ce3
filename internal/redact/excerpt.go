package redact

import (
	"strings"
	"unicode/utf8"
)

const (
	// gap joins the head and the tail of an excerpt.
	gap = "\n…\n"
	// margin is how far beyond a cut the text is scanned, for secrets that cross it.
	margin = 8 * reach
)

// Excerpt is Secrets(text), cut to its head and tail within limit characters.
// Its cost depends on limit, not on the size of text.
func Excerpt(text string, limit int) string {
	if limit <= 0 {
		return ""
	}
	// Each end keeps more bytes than its share needs, because redaction shortens it.
	if keep := min(limit, len(text))*utf8.UTFMax + margin; len(text) > 2*(keep+margin) {
		text = redactedHead(text, keep) + gap + redactedTail(text, keep)
	}
	return cutMiddle(Secrets(text), limit)
}

func redactedHead(text string, keep int) string {
	window := text[:keep+margin]
	return replace(window, findSecrets(window), span{0, runeStart(window, keep)})
}

func redactedTail(text string, keep int) string {
	window := text[len(text)-keep-margin:]
	// A word that began before the window may be a value whose name is out of sight.
	spans := append(findSecrets(window), span{0, skip(window, 0, isGraphic)})
	return replace(window, spans, span{runeStart(window, margin), len(window)})
}

// cutMiddle gives the head two thirds of limit: a request usually opens a prompt, else closes it.
func cutMiddle(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	room := limit - utf8.RuneCountInString(gap)
	if room < 3 {
		return head(text, limit)
	}
	return head(text, room-room/3) + gap + tail(text, room/3)
}

func head(text string, chars int) string {
	end := 0
	for range chars {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return text[:markAround(text, end).start]
}

func tail(text string, chars int) string {
	start := len(text)
	for range chars {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[markAround(text, start).end:]
}

// markAround is the Mark that a cut at i would split, or the empty span at i.
func markAround(text string, i int) span {
	from := max(0, i-len(Mark)+1)
	if at := strings.Index(text[from:min(len(text), i+len(Mark)-1)], Mark); at >= 0 {
		return span{from + at, from + at + len(Mark)}
	}
	return span{i, i}
}
