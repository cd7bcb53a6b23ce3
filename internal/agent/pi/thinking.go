package pi

import (
	"slices"
	"strings"
)

// ThinkingLevels are pi's levels, in the order that suits naming.
func ThinkingLevels() []string {
	return []string{"low", "minimal", "off", "medium", "high", "xhigh", "max"}
}

// SplitThinking takes a level off a model's name. Any other suffix, as in "llama3:8b", is part of the name.
func SplitThinking(model string) (name, level string) {
	i := strings.LastIndexByte(model, ':')
	if level = strings.ToLower(model[i+1:]); i >= 0 && slices.Contains(ThinkingLevels(), level) {
		return model[:i], level
	}
	return model, ""
}
