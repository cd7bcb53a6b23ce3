package cli

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"earmark/e2e/model"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"earmark": func() { os.Exit(Main("", os.Args[1:], os.Environ(), os.Stdin, os.Stdout, os.Stderr)) },
		"herdr":   fakeHerdr,
	})
}

// TestScripts runs testdata/*.txtar. Each has $WORK/home for its home, a fake
// herdr on PATH, $WORK/bin for more fakes, and a model server at $MODEL.
func TestScripts(t *testing.T) {
	t.Parallel()
	program, err := exec.LookPath("earmark")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(e *testscript.Env) error {
			server := model.Start()
			e.Defer(server.Close)
			e.Values["model"], e.Values["program"] = server, program
			e.Setenv("MODEL", server.URL)
			e.Setenv("HOME", filepath.Join(e.WorkDir, "home"))
			e.Setenv("PATH", strings.Join([]string{filepath.Join(e.WorkDir, "bin"), filepath.Dir(program), "/usr/bin", "/bin"}, ":"))
			fakes, _ := filepath.Glob(filepath.Join(e.WorkDir, "bin", "*"))
			for _, fake := range fakes {
				if err := os.Chmod(fake, 0o700); err != nil {
					return err
				}
			}
			return os.MkdirAll(e.Getenv("HOME"), 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "place": place, "tree": tree, "answer": answer, "requests": requests,
		},
	})
}

// status CODE PROGRAM ARGS... is exec for one exact exit code.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

// place PATH puts the earmark program there. A link, unlike a copy, can be run at once.
func place(ts *testscript.TestScript, _ bool, args []string) {
	path := ts.MkAbs(args[0])
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o700))
	ts.Check(os.Link(ts.Value("program").(string), path))
}

// tree DIR... prints every path under the folders, with its mode and its content or target.
func tree(ts *testscript.TestScript, _ bool, args []string) {
	for _, dir := range args {
		ts.Check(filepath.WalkDir(ts.MkAbs(dir), func(path string, d fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			info, err := d.Info()
			ts.Check(err)
			content, _ := os.Readlink(path)
			if d.Type().IsRegular() {
				content = ts.ReadFile(path)
			}
			_, err = fmt.Fprintf(ts.Stdout(), "%s %s %q\n", path, info.Mode(), content)
			return err
		}))
	}
}

// answer [STATUS] LINE... sets the model's reply to naming calls.
func answer(ts *testscript.TestScript, _ bool, args []string) {
	code, err := strconv.Atoi(args[0])
	if err == nil {
		args = args[1:]
	}
	ts.Value("model").(*model.Server).Answer(model.Naming, model.Reply{Status: code, Text: strings.Join(args, "\n")})
}

// requests N checks how many requests the model has had, and prints them.
func requests(ts *testscript.TestScript, _ bool, args []string) {
	received := ts.Value("model").(*model.Server).Requests()
	if strconv.Itoa(len(received)) != args[0] {
		ts.Fatalf("the model had %d requests, want %s", len(received), args[0])
	}
	for _, request := range received {
		fmt.Fprintln(ts.Stdout(), request.Body)
	}
}
