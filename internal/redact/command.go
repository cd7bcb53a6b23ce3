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
		case word == "htpasswd" || word == "net" || strings.EqualFold(word, "ConvertTo-SecureString"):
			done = s.positionalPassword(word, end)
		case strings.HasPrefix(word, "pass:") && strings.HasPrefix(wordBefore(s.text, start), "pass"): // openssl's -passin
			value := pieceAt(s.text, start+len("pass:"))
			done = s.addLiteral(value, value.text)
		case sure(strings.TrimRight(word, ".,;")):
			s.add(start, start+len(strings.TrimRight(word, ".,;")))
		case word[0] != '-':
			if f := passwordFlag(word[skipBack(word, len(word), isName):]); f != "" {
				flag = f
			}
		case loginFlag(word) > 0:
			value := pieceAt(s.text, skip(s.text, start+loginFlag(word), isBlank))
			if _, password, _ := strings.Cut(value.text, ":"); len(password) > 4 || !all(password, isDigit) && (value.start > end || len(password) > 2) { // not uid:gid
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

// loginFlag returns the length of the flag in word that takes user:password, or 0.
func loginFlag(word string) int {
	for _, flag := range [...]string{"-u", "-U", "--user=", "--proxy-user="} {
		if strings.HasPrefix(word, flag) || word == strings.TrimSuffix(flag, "=") {
			return min(len(flag), len(word))
		}
	}
	return 0
}

// positionalPassword removes the password of a program that knows it by its place. Its arguments start at i.
func (s *scan) positionalPassword(program string, i int) int {
	const mostArguments = 8
	var flags string
	var operands []piece
	for range mostArguments {
		p := pieceAt(s.text, skip(s.text, i, isBlank))
		switch i = p.next; {
		case p.text == "":
		case p.text[0] == '-' && !p.quoted:
			flags += p.text
		case !strings.HasSuffix(flags, "C") || !all(p.text, isDigit) || len(operands) > 0: // not htpasswd's cost
			operands = append(operands, p)
		}
	}
	place := -1
	switch {
	case len(operands) == 0:
	case program == "net":
		if operands[0].text == "user" && len(operands) > 2 && passwordLike(operands[2].text) {
			place = 2
		}
	case program != "htpasswd":
		if operands[0].quoted {
			place = 0
		}
	case !strings.Contains(flags, "b") || copulas.has(operands[0].text):
	case strings.Contains(flags, "n"): // prints, so takes no file
		place = 1
	default:
		place = 2
	}
	if place < 0 || place >= len(operands) {
		return 0
	}
	return s.addLiteral(operands[place], operands[place].text)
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
