package config

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/settings.md")

func TestReferenceMatchesTheTable(t *testing.T) {
	t.Parallel()
	const page = "../../docs/settings.md"
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	want := string(data)
	for name, rows := range map[string]string{"settings": settingRows(), "aliases": aliasRows()} {
		start := "<!-- generated: " + name + " -->\n"
		section := regexp.MustCompile("(?s)" + start + ".*?<!-- end -->")
		if !section.MatchString(want) {
			t.Fatalf("%s has lost its %s section", page, name)
		}
		want = section.ReplaceAllLiteralString(want, start+rows+"<!-- end -->")
	}
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if want != string(data) {
		t.Error("docs/settings.md has drifted from the table: run go test ./internal/config -update")
	}
}

func settingRows() string {
	var rows strings.Builder
	rows.WriteString("| Setting | Default | Meaning | In a project |\n| --- | --- | --- | --- |\n")
	for s, usage := range Usages() {
		meaning := s.Doc
		if n, ok := s.field(&Settings{}).(number); ok {
			meaning += fmt.Sprintf("; %d to %d", n.least, n.most)
		}
		project := map[reach]string{never: "no", tighten: "only to do less", freely: "yes"}[s.project]
		if s.Name == piModels {
			project = "one, with your consent"
		}
		fmt.Fprintf(&rows, "| `%s` | %s | %s | %s |\n", s.Name, cmp.Or(usage.Default, "none"), meaning, project)
	}
	return rows.String()
}

func aliasRows() string {
	var rows strings.Builder
	rows.WriteString("| Setting | Variable in herdr | `session.titleGeneration` in pi's `settings.json` | `session-name.json` | Variable in pi |\n")
	rows.WriteString("| --- | --- | --- | --- | --- |\n")
	for s := range All() {
		if s.herdrVar+s.piKey+s.piNameKey+s.piVar != "" {
			row := fmt.Sprintf("| `%s` | `%s` | `%s` | `%s` | `%s` |\n", s.Name, s.herdrVar, s.piKey, s.piNameKey, s.piVar)
			rows.WriteString(strings.ReplaceAll(row, "`` ", ""))
		}
	}
	return rows.String()
}
