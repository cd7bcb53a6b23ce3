package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"earmark/internal/title/lexicon"
)

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' || r == '_'
	}
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && r < 0x20d0 || r == '\ufffc') && !lexicon.IsAsian(r)
}

// startsWord lets flags, paths, mentions and dot files open with their sign.
func startsWord(text string) bool {
	rest := strings.TrimLeft(text, "-/\\.~@#$")
	r, _ := utf8.DecodeRuneInString(rest)
	signs := text[:len(text)-len(rest)]
	return isWordRune(r) && !unicode.IsMark(r) && !strings.HasSuffix(signs, "..") && len(signs) < 7 && signs != "##" ||
		lexicon.IsAsian(r) && strings.ContainsAny(signs, "/@")
}

// wordEnd finds the end of the word that text starts with.
func wordEnd(text string) int {
	end := 0
	for at, r := range text {
		isPath := strings.ContainsAny(text[:min(at, 12)], "/\\") || text[0] == '@'
		switch {
		case isWordRune(r), r == '+' || r == '#' && at > 0 || r == '%':
			end = at + utf8.RuneLen(r)
		case lexicon.IsAsian(r) && at > 0 && strings.ContainsAny(text[at-1:at], "/\\@"):
			// A file or folder with a Chinese name.
			field := text[at:]
			if stop := strings.IndexAny(field, " \t，。、"); stop >= 0 {
				field = field[:stop]
			}
			if last := strings.LastIndexAny(field, "./\\"); last >= 0 {
				return at + last + wordEnd(field[last:])
			}
			if text[at-1] != '@' && strings.Count(text[:at], "/")+strings.Count(text[:at], `\`) > 1 {
				return len(text) - len(strings.TrimLeftFunc(text[at:], lexicon.IsAsian))
			}
			return max(end, 1)
		case r == ' ' && isPath && endsAtHome(text[:at]) && strings.ContainsAny(strings.SplitN(text[at+1:], " ", 2)[0], `/\`):
			// A user's name with a space in it.
		case strings.ContainsRune("-./\\:@'’~#$=", r), isPath && strings.ContainsRune("?&{[]*", r):
		case isPath && r == '}':
			end = at + 1
		default:
			return max(end, 1)
		}
	}
	return max(end, 1)
}
