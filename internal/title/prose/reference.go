package prose

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"earmark/internal/title/lexicon"
)

const (
	// documents are named for their subject, so their names read as words.
	documents  set = " md mdx txt pdf doc docx rst adoc html "
	extensions     = documents + "go rs py js jsx ts tsx mjs cjs rb php java kt kts swift c h cc cpp hpp cs scala ex exs erl hs lua dart " +
		"zig sh bash zsh ps1 sql css scss less vue svelte astro json jsonl yaml yml toml xml ini cfg conf env lock csv tsv xlsx xls log " +
		"tf proto graphql ipynb r m gd sol gradle prisma geojson parquet png jpg jpeg svg gif mp4 zip tex erb mod so dll "
	// anonymous files are known by their folder.
	anonymous set = " index main mod lib page route init __init__ app layout "
	// structural folders say nothing of what is in them.
	structural set = " src lib app apps pkg internal cmd packages components pages docs doc test tests dist build bin tmp var etc usr opt " +
		"dev code work workspace projects repos documents desktop downloads blob tree main master en en-us latest stable wiki - "
	// roots start an absolute path, not a route.
	roots set = " users home root var etc usr opt tmp mnt srv private volumes media data work workspace workspaces app apps library " +
		"applications system proc sys dev bin sbin lib run nix snap code src projects repo repos scratch storage c d www build "
	routes set = " api v1 v2 v3 rest graphql auth oauth admin webhooks health "
	// homes are followed by a user's name.
	homes    set = " users home user u people profile in media "
	topLevel set = " com org net io dev app co cn edu gov info biz me ai xyz cloud test example invalid local localhost internal " +
		"lan corp intranet home de fr ru jp kr br es uk us eu nl ca au tech site online top svc "
	forges set = " issues issue pull pulls merge_requests pull-requests discussions "
)

// Extension is a file name's known extension, without the dot, or "".
func Extension(name string) string {
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && extensions.has(strings.ToLower(name[dot+1:])) {
		return name[dot+1:]
	}
	return ""
}

// reference gives the words that may stand for an address or a path. ok is false for any other word.
func reference(word string) (words []string, ok bool) {
	if !strings.ContainsAny(word, "./\\@:") {
		return nil, len(word) > 1 && word[0] == '~' && unicode.IsLower(rune(word[1])) // a user's home
	}
	mentioned := strings.HasPrefix(word, "@") || strings.HasPrefix(word, "#file:")
	path := strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(word, "#file:"), "@"), `\`, "/")
	if scheme, rest, found := strings.Cut(path, "://"); found {
		if scheme == "file" {
			return pathTail(rest), true
		}
		if !strings.HasSuffix(strings.ToLower(scheme), "http") && !strings.HasSuffix(strings.ToLower(scheme), "https") {
			return nil, true
		}
		return addressTail(rest), true
	}
	first, rest, nested := strings.Cut(path, "/")
	switch {
	case strings.Contains(word, hidden), strings.HasPrefix(word, `\\`):
		return nil, true
	case isHost(first):
		return addressTail(path), true
	case strings.Contains(path, "@"):
		// react@19 is a package; anything else may be a login.
		_, version, _ := strings.Cut(path, "@")
		return nil, strings.Trim(version, "^~0123456789.x") != "" && version != "latest"
	case nested && rest == "":
		return pathTail(first), true
	case nested && first == "":
		return pathTail(path), !isRoute(rest)
	case nested && (strings.ContainsAny(first, "~.:$%") && !lexicon.IsName(strings.ToLower(first)) ||
		strings.Count(path, "/") > 1 || structural.has(first) || isOwnedBranch(first, rest)):
		return pathTail(path), true
	case lexicon.IsName(strings.ToLower(path)):
		return []string{path}, mentioned
	}
	file, _, _ := strings.Cut(path, "#")
	if isPosition(file) {
		file = strings.TrimRight(file, "0123456789:,()")
	}
	if Extension(file) == "" && (!mentioned || !nested) {
		// A bare @word may be a person.
		return nil, mentioned && !unicode.IsUpper(rune((path + " ")[0]))
	}
	return pathTail(file), true
}

// isRoute tells the route /api/users, given without its first slash, from a path on a disk.
func isRoute(path string) bool {
	root, rest, nested := strings.Cut(strings.ToLower(path), "/")
	switch {
	case Extension(path) != "" || strings.ContainsAny(path, "?=@"):
		return false
	case !nested:
		return !roots.has(root) || root == "users"
	}
	return routes.has(root) || strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "{")
}

// isOwnedBranch knows kim/fix-login, whose first part may be a user's name.
func isOwnedBranch(first, rest string) bool {
	return strings.Contains(rest, "-") && !lexicon.For("en").Lookup(strings.ToLower(first)).Kind.Has(lexicon.Known)
}

func isHost(word string) bool {
	host, port, _ := strings.Cut(strings.ToLower(word), ":")
	dot := strings.LastIndexByte(host, '.')
	if len(port) >= 2 && strings.Trim(port, "0123456789") == "" && Extension(host) == "" && strings.Trim(host, "0123456789") != "" {
		return true
	}
	if strings.Count(host, ".") > 1 && host == word && Extension(host) == "" && unicode.IsLetter(rune(host[len(host)-1])) &&
		(strings.ContainsAny(host, "-0123456789") || slices.ContainsFunc(strings.Split(host, "."), set(" www prod staging internal corp ").has)) {
		return true
	}
	return dot > 0 && topLevel.has(host[dot+1:]) && !lexicon.IsName(host)
}

// endsAtHome reports whether a path stops right after a user's name.
func endsAtHome(path string) bool {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
	return len(parts) > 1 && parts[len(parts)-2] == "Users" && !strings.Contains(path, " ")
}

// segments splits a path, and leaves out everything up to a user's name.
func segments(path string) []string {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	for i, part := range slices.Backward(parts) {
		switch {
		case homes.has(strings.ToLower(part)) && (i < 3 || i+2 >= len(parts)) && (i == 0 && path[0] == '/' || i > 0 && !structural.has(parts[0])):
			return parts[min(i+2, len(parts)):]
		case strings.ContainsAny(part, "~@"+hidden) || strings.HasSuffix(part, ":"):
			return parts[i+1:]
		}
	}
	return parts
}

// pathTail names a file or folder by the last telling part of its path.
func pathTail(path string) []string {
	path, _, _ = strings.Cut(path, "#")
	path, _, _ = strings.Cut(path, "?")
	if isPosition(path) {
		path = strings.TrimRight(path, "0123456789:,()")
	}
	parts := segments(path)
	for i, part := range slices.Backward(parts) {
		part, _, _ = strings.Cut(part, ":")
		extension := Extension(part)
		stem := strings.TrimSuffix(part, "."+extension)
		switch {
		case strings.Trim(part, ".*") == "", isHost(part):
		case i > 0 && !structural.has(parts[i-1]) && anonymous.has(strings.ToLower(stem)):
		case extension == "" && i > 0 && parts[i-1] != "." && structural.has(strings.ToLower(part)):
		case documents.has(extension) && (strings.ContainsAny(stem, "-_") || hasAsian(stem)) && (len(parts) > 1 || len(part) > 20):
			return plainWords(stem)
		default:
			return []string{strings.Trim(part, "[]()")}
		}
	}
	return nil
}

// addressTail names a web page by its path. The host, the query and any account name are never used.
func addressTail(address string) []string {
	address, _, _ = strings.Cut(address, "?")
	address, _, _ = strings.Cut(address, "#")
	host, path, _ := strings.Cut(address, "/")
	path, _ = url.PathUnescape(path)
	parts := segments("/" + strings.Map(Visible, path))
	if at := slices.IndexFunc(parts, forges.has); at >= 0 && at+1 < len(parts) && strings.Trim(parts[at+1], "0123456789") == "" {
		kind := "PR"
		if strings.HasPrefix(parts[at], "issue") {
			kind = "issue"
		}
		if owners := slices.DeleteFunc(slices.Clone(parts[:at]), structural.has); len(owners) >= 2 {
			return []string{owners[len(owners)-1], kind, parts[at+1]}
		}
		return []string{kind, parts[at+1]}
	}
	if len(parts) > 0 && (strings.Contains(host, "git") || strings.Contains(host, "bitbucket") || strings.Contains(host, "huggingface")) {
		if parts = parts[1:]; len(parts) > 0 && Extension(path) == "" {
			return []string{strings.TrimSuffix(parts[0], ".git")}
		}
	}
	for i, part := range slices.Backward(parts) {
		words := plainWords(strings.TrimSuffix(part, "."+Extension(part)))
		switch {
		case IsTicket(part):
			return []string{part}
		case len(words) == 0 || structural.has(strings.ToLower(part)) || anonymous.has(words[0]):
		case (i == 0 || len(words) == 1 && Extension(part) == "") && !hasAsian(part) &&
			!lexicon.For("en").Lookup(strings.ToLower(words[0])).Kind.Has(lexicon.Known):
			// Alone, or right after the host, an unknown word may be an account.
		case strings.HasPrefix(host, "docs.") || slices.Contains(parts, "docs"):
			return append(words, "docs")
		default:
			return words
		}
	}
	return nil
}

// plainWords splits a name such as 014-barcode-scanner, and leaves out numbers and ids.
func plainWords(name string) []string {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_+. ", r) })
	return slices.DeleteFunc(words, func(word string) bool {
		return !strings.ContainsFunc(word, unicode.IsLetter) || isOpaque(word) || unicode.IsDigit(rune(word[0])) && len(word) > 2 ||
			len(word) > 6 && strings.ContainsAny(word, "0123456789")
	})
}

// isOpaque knows hashes, ids and keys, which no one would type in a name.
func isOpaque(word string) bool {
	changes, digits, wasDigit := 0, 0, false
	for i, r := range word {
		isDigit := r >= '0' && r <= '9'
		if isDigit {
			digits++
		}
		if i > 0 && isDigit != wasDigit {
			changes++
		}
		wasDigit = isDigit
	}
	return len(word) > 64 && !strings.ContainsFunc(word, func(r rune) bool { return r > 0x7f }) ||
		len(word) >= 7 && changes >= 4 && !strings.Contains(word, ".") || digits >= 9
}

// IsTicket knows ids such as PAY-88.
func IsTicket(word string) bool {
	const standards set = " UTF SHA ISO RFC AES RSA GPT MD CRC IEEE ECMA PEP HTTP TLS SSL ES BASE COVID X CVE ERC WCAG SOC UTC GMT " +
		"GPL AGPL LGPL BSD CC GLM LLAMA RS HS IPV UCS EUC GB CP WINDOWS LATIN ARM JDK IE PCI FIPS ORA "
	key, number, found := strings.Cut(word, "-")
	return found && len(key) >= 2 && len(key) <= 10 && key[0] >= 'A' && strings.Trim(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == "" &&
		number != "" && len(number) <= 7 && strings.Trim(number, "0123456789") == "" && !standards.has(key)
}
