package route

import (
	"strings"
)

// Flag returns every value that args give to a flag of one of the names. For a
// flag that takes none, the value is whatever follows it.
func Flag(args []string, names ...string) (values []string) {
	for i, arg := range args {
		for _, name := range names {
			rest, ok := strings.CutPrefix(arg, name)
			switch {
			case !ok:
			case rest == "":
				values = append(values, strings.Join(args[i+1:min(i+2, len(args))], ""))
			case rest[0] == '=':
				values = append(values, rest[1:])
			case len(name) == 2:
				values = append(values, rest)
			}
		}
	}
	return values
}

// LastFlag returns the value of a flag that counts, or "".
func LastFlag(args []string, names ...string) string {
	if values := Flag(args, names...); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Forbid returns Unsure if args hold one of the flags.
func Forbid(args []string, names ...string) error {
	for _, name := range names {
		if len(Flag(args, name)) > 0 {
			return Unsure("its " + name + " flag")
		}
	}
	return nil
}
