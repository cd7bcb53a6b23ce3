package redact

import "strings"

// webSchemes lose only their credentials. Any other address with credentials is a connection string.
const webSchemes wordList = " http https ws wss git ssh git+https git+ssh ftp ftps sftp socks5 "

// webhooks are the addresses whose path is the secret.
var webhooks = [...]string{
	"hooks.slack.com/", "discord.com/api/webhooks/", "discordapp.com/api/webhooks/", "webhook.office.com/",
	"api.telegram.org/bot", "/open-apis/bot/v2/hook/", "hooks.zapier.com/hooks/",
}

// secretParameters hold a secret in a query, though their names are harmless elsewhere.
const secretParameters wordList = " key code sig signature sign auth session sessionid sid jwt ticket otp" +
	" x-amz-signature x-amz-credential x-goog-signature "

func isURL(c byte) bool { return isGraphic(c) && !oneOf(c, "\"'`<>") }

// urlCredentials finds connection strings, and the secrets within other addresses.
func (s *scan) urlCredentials() {
	for start, end := range runs(s.text, isURL) {
		word := strings.TrimRight(s.text[start:end], ".,;:)")
		if len(word) < 8 {
			continue
		}
		if strings.Contains(word, "@") {
			s.userInfo(start, word)
		}
		if strings.Contains(word, "/") {
			s.webhook(start, word)
			s.query(start, word)
		}
	}
}

func (s *scan) userInfo(offset int, word string) {
	if !strings.Contains(word, "://") {
		s.bareUserInfo(offset, word)
		return
	}
	for at := range occurrences(word, "://") {
		from := at + len("://")
		address, _, _ := strings.Cut(word[from:], "://")
		user, found := credentials(address)
		if !found {
			continue
		}
		scheme := word[skipBack(word, at, func(c byte) bool { return isAlnum(c) || c == '+' }):at]
		switch {
		case !webSchemes.has(scheme):
			s.add(offset+from, offset+from+len(address))
		case strings.Contains(user, ":") || len(user) >= 12: // a lone long user name is a token
			s.add(offset+from, offset+from+len(user))
		}
	}
}

// credentials is the part of an address before the host. People paste passwords with
// a raw @, / or #, which a URL parser would cut short.
func credentials(address string) (string, bool) {
	at := strings.LastIndexByte(address, '@')
	if at <= 0 {
		return "", false
	}
	path := strings.IndexAny(address, "/?#")
	if path < 0 || path > at {
		return address[:at], true
	}
	if at := strings.LastIndexByte(address[:path], '@'); at > 0 {
		return address[:at], true
	}
	_, password, found := strings.Cut(address[:path], ":")
	return address[:at], found && !all(password, isDigit) // digits are a port
}

// notUsers stand before a colon in words that only look like user:password@host.
const notUsers wordList = " mailto sip npm jsr node workspace github docker from to cc email mail author uses file "

// bareUserInfo finds user:password@host, and Oracle's user/password@host.
func (s *scan) bareUserInfo(offset int, word string) {
	at := strings.LastIndexByte(word, '@')
	login, host := word[:at], word[at+1:]
	if host == "" || strings.HasPrefix(host, "sha256:") {
		return
	}
	if colon := strings.IndexByte(login, ':'); colon > 0 {
		user := skipBack(login, colon, isName)
		password := login[colon+1:]
		if user < colon && !notUsers.has(login[user:colon]) && len(password) >= 3 && !oneOf(password[0], ":/") {
			s.add(offset+user, offset+len(word))
		}
	} else if _, password, _ := strings.Cut(login, "/"); len(password) >= 6 && passwordLike(password) && oracle(s.text, offset) {
		s.add(offset, offset+len(word))
	}
}

func oracle(text string, at int) bool {
	const clients wordList = " sqlplus sqlcl expdp impdp connect conn "
	return clients.has(wordBefore(text, at))
}

func (s *scan) webhook(offset int, word string) {
	for _, hook := range webhooks {
		if at := strings.Index(word, hook); at >= 0 {
			s.add(offset+at+len(hook), offset+len(word))
		}
	}
}

func (s *scan) query(offset int, word string) {
	for start, end := range runs(word, func(c byte) bool { return !oneOf(c, "?&#") }) {
		if name, value, _ := strings.Cut(word[start:end], "="); start > 0 && len(value) >= 6 && secretParameters.has(name) {
			s.add(offset+end-len(value), offset+end)
		}
	}
}
