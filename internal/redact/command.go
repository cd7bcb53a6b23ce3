package redact

import "strings"

// passwordFlag is the short flag that gives a program its password. Most programs mean
// a port or a path by -p, so the flag alone says nothing.
func passwordFlag(program string) string {
	switch program {
	case "mysql", "mysqldump", "mysqladmin", "mysqlimport", "mariadb", "mariadb-dump", "sshpass", "mongo", "mongosh",
		"mongodump", "mongorestore", "cqlsh", "cypher-shell", "login", "7z", "unrar":
		return "-p"
	case "sqlcmd", "bcp", "zip", "unzip", "ipmitool", "mosquitto_pub", "mosquitto_sub":
		return "-P"
	case "redis-cli", "valkey-cli":
		return "-a"
	case "ldapsearch", "ldapadd", "ldapmodify":
		return "-w"
	case "ssh-keygen":
		return "-N"
	}
	return ""
}

// commandFlags finds the passwords on command lines that no long flag names.
func (s *scan) commandFlags() {
	flag, previous, done := "", 0, 0
	for start, end := range runs(s.text, isGraphic) {
		word := s.text[start:end]
		if strings.Contains(s.text[previous:start], "\n") && byteAt(s.text, previous-1) != '\\' || word == "|" || word == "&&" {
			flag = ""
		}
		previous = end
		switch {
		case start < done:
		case word == "echo":
			done = s.pipedPassword(end)
		case sure(strings.TrimRight(word, ".,;")):
			s.add(start, start+len(strings.TrimRight(word, ".,;")))
		case word[0] != '-':
			if f := passwordFlag(word[skipBack(word, len(word), isName):]); f != "" {
				flag = f
			}
		case word == "-u" || word == "-U" || word == "--user" || word == "--proxy-user":
			value := pieceAt(s.text, skip(s.text, end, isBlank))
			if _, password, _ := strings.Cut(value.text, ":"); len(password) > 4 || !all(password, isDigit) { // not uid:gid
				done = s.addLiteral(value, password)
			}
		case flag != "" && strings.HasPrefix(word, flag):
			attached := len(word) > len(flag)
			value := pieceAt(s.text, skip(s.text, start+len(flag), isBlank))
			// A bare -p often means "ask me", and what follows is a database or the next flag.
			if attached || value.quoted || passwordLike(value.text) || all(value.text, isDigit) ||
				flag != "-p" || wordBefore(s.text, start) == "sshpass" {
				done = s.addLiteral(value, value.text)
			}
			flag = ""
		case word == "-p":
			if value := pieceAt(s.text, skip(s.text, end, isBlank)); strongPassword(value.text) {
				done = s.addLiteral(value, value.text)
			}
		}
	}
}

// pipedPassword removes what an echo that ends at i hands to a program that asks for a password.
func (s *scan) pipedPassword(i int) int {
	value := pieceAt(s.text, skip(s.text, i, isBlank))
	command, piped := strings.CutPrefix(strings.TrimSpace(s.text[value.next:lineEnd(s.text, value.next)]), "|")
	if piped && (strings.Contains(command, "sudo -S") || strings.Contains(command, "passw")) {
		return s.addLiteral(value, value.text)
	}
	return 0
}

// addLiteral removes an argument unless its password is a variable or another flag, and returns its end.
func (s *scan) addLiteral(argument piece, password string) int {
	if password == "" || password[0] == '-' || reference(password) {
		return 0
	}
	return s.addPiece(argument)
}
