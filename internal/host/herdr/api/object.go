package api

import (
	"strconv"

	"github.com/tidwall/gjson"
)

// object is the members of a JSON object being written, without the braces.
// It spares a short-lived hook the reflection of encoding/json.
type object []byte

func (o object) key(name string) object {
	if len(o) > 0 {
		o = append(o, ',')
	}
	return append(gjson.AppendJSONString(o, name), ':')
}

func (o object) text(name, value string) object { return gjson.AppendJSONString(o.key(name), value) }

// optional leaves out an empty value, which herdr reads as null.
func (o object) optional(name, value string) object {
	if value == "" {
		return o
	}
	return o.text(name, value)
}

func (o object) flag(name string) object { return append(o.key(name), "true"...) }

func (o object) number(name string, value uint64) object {
	return strconv.AppendUint(o.key(name), value, 10)
}

func (o object) child(name string, value object) object { return append(o.key(name), value.bytes()...) }

func (o object) texts(name string, values map[string]string) object {
	var members object
	for key, value := range values {
		members = members.text(key, value)
	}
	return o.child(name, members)
}

func (o object) bytes() []byte {
	return append(append(append(make([]byte, 0, len(o)+3), '{'), o...), '}')
}
