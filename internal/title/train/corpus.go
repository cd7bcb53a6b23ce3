package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

// An example is a prompt of the corpus with its names. README.md gives the format.
type example struct {
	language, prompt string
	task             bool
	// frame marks text that only surrounds a task.
	frame bool
	// The names are "" for a prompt that only shows whether there is a task.
	title, label, long string
	// keys holds groups of stems.
	keys [][]string
}

func readCorpus(files []string) ([]example, error) {
	header := regexp.MustCompile(`(?m)^@@ ([a-z]{2}) [a-z-]+\n`)
	var all []example
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		headers := header.FindAllStringSubmatch(string(data), -1)
		for n, text := range header.Split(string(data), -1)[1:] {
			e, ok := parseExample(text)
			if !ok {
				return nil, fmt.Errorf("%s: example %d does not end in \"=> TITLE | LABEL | LONG | KEYS\", \"=> +\", \"=> -\" or, with one %s, \"=> *\"", file, n+1, placeholder)
			}
			e.language = headers[n][1]
			all = append(all, e)
		}
	}
	return filled(all), nil
}

func parseExample(text string) (e example, ok bool) {
	at := strings.LastIndex(text, "\n=> ")
	if at < 0 {
		return e, false
	}
	e.prompt = text[:at]
	fields := strings.Split(strings.TrimSpace(text[at+len("\n=> "):]), " | ")
	if e.task, e.frame = fields[0] != "-", fields[0] == "*"; len(fields) != 4 {
		return e, fields[0] == "-" || fields[0] == "+" || e.frame && strings.Count(e.prompt, placeholder) == 1
	}
	if e.title, e.label, e.long = fields[0], fields[1], fields[2]; e.long == "=" {
		e.long = e.title
	}
	for group := range strings.SplitSeq(fields[3], " ; ") {
		e.keys = append(e.keys, strings.Split(group, ", "))
	}
	return e, true
}
