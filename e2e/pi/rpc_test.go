// Package pi_test drives the extension in the real pi.
package pi_test

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/title"
)

func TestMain(m *testing.M) { os.Exit(rig.Run(m.Run)) }

// The task of most tests, the model's name for it, and a second pair.
const (
	task       = "fix the OAuth redirect loop on the login page"
	taskTitle  = "Stop the OAuth redirect loop at login"
	other      = "migrate the orders table to UUID primary keys"
	otherTitle = "Move the orders table to UUID keys"
)

const extensionDir = ".pi/agent/extensions/earmark"

// world is a machine with pi, on which the model knows the two titles.
type world struct {
	*rig.World
	t testing.TB
}

func bareWorld(t testing.TB) world {
	t.Helper()
	w := world{rig.New(t), t}
	w.Install(rig.Pi)
	w.Model.Script(model.Naming, titleReply)
	return w
}

// newWorld has the extension installed by hand, and earmark on PATH.
func newWorld(t testing.TB) world {
	t.Helper()
	w := bareWorld(t)
	w.InstallEarmark()
	w.copyPackage(extensionDir)
	return w
}

func titleReply(r model.Request) model.Reply {
	if strings.Contains(r.Body, other) {
		return model.Reply{Text: otherTitle + "\norders-uuid-keys"}
	}
	return model.Reply{Text: taskTitle + "\noauth-redirect-loop"}
}

// localTitle is the name that task gets at once.
func localTitle() string {
	name, _ := title.Offline(task, title.Options{Width: 64, LabelWidth: 14, Style: "auto"})
	return name.Title
}

func (w world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w world) equal(what string, got, want any) {
	w.t.Helper()
	if a, b := encode(got), encode(want); a != b {
		w.t.Fatalf("%s: got %s, want %s", what, a, b)
	}
}

func encode(value any) string {
	text, _ := json.Marshal(value) // only plain values are passed
	return string(text)
}

// copyPackage copies pi/, away from any stale bin/earmark of the checkout.
func (w world) copyPackage(to string) {
	w.t.Helper()
	w.check(os.CopyFS(w.Path(to), os.DirFS(filepath.Join(w.Checkout(), "pi"))))
}

// addExtension installs one from testdata.
func (w world) addExtension(name string) {
	w.t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	w.check(err)
	w.Write(".pi/agent/extensions/"+name, string(text))
}

// titleGeneration writes that section of pi's settings.json.
func (w world) titleGeneration(section string) {
	w.Write(".pi/agent/settings.json", `{"defaultProvider":"mock","defaultModel":"m1","session":{"titleGeneration":`+section+`}}`)
}

// providers replaces models.json. URL stands for the model server.
func (w world) providers(providers string) {
	w.Write(".pi/agent/models.json", `{"providers":{`+strings.ReplaceAll(providers, "URL", w.Model.URL)+`}}`)
}

// hold keeps the naming answers back until the returned function is called.
func (w world) hold() (release func()) {
	until := make(chan struct{})
	w.Model.Script(model.Naming, func(r model.Request) model.Reply {
		reply := titleReply(r)
		reply.Until = until
		return reply
	})
	return func() { close(until) }
}

// asked lists the model of each naming request.
func (w world) asked() []string {
	models := []string{}
	for _, r := range w.Model.Requests(model.Naming) {
		models = append(models, r.Model)
	}
	return models
}

func (w world) awaitAsked(calls int) model.Request {
	w.t.Helper()
	w.Eventually("a naming request", func() bool { return len(w.asked()) >= calls })
	return w.Model.Requests(model.Naming)[calls-1]
}

// awaitNoJob waits until no earmark process is left.
func (w world) awaitNoJob() {
	w.t.Helper()
	w.Eventually("the job to end", func() bool {
		return !slices.ContainsFunc(w.Processes(), func(p rig.Process) bool { return slices.Contains(p.Args, "pi-job") })
	})
}

// countJobs replaces earmark with a script that counts its starts.
func (w world) countJobs() func() int {
	w.Write(".local/bin/earmark", "#!/bin/sh\necho >>\"$HOME/jobs\"\nexec '"+w.Binary()+"' \"$@\"\n")
	return func() int { return len(w.Read("jobs")) }
}

// storedNames lists the names in the one session file of the world.
func (w world) storedNames() []string {
	w.t.Helper()
	files, _ := filepath.Glob(w.Path(".pi/agent/sessions/*/*.jsonl"))
	w.equal("session files", len(files), 1)
	var names []string
	for _, name := range gjson.Get(w.Read(files[0]), `..#(type=="session_info")#.name`).Array() {
		names = append(names, name.Str)
	}
	return names
}

// event is one line from pi.
type event struct {
	gjson.Result
	at time.Time
}

// rpc is a pi in RPC mode.
type rpc struct {
	world
	cmd   *exec.Cmd
	stdin io.WriteCloser
	sent  int
	// over is closed when pi's output ends.
	over chan struct{}

	mu     sync.Mutex
	events []event
}

func (w world) startRPC(args ...string) *rpc {
	w.t.Helper()
	p := &rpc{world: w, cmd: w.Command("pi", append([]string{"--mode", "rpc"}, args...)...), over: make(chan struct{})}
	var err error
	p.stdin, err = p.cmd.StdinPipe()
	w.check(err)
	stdout, err := p.cmd.StdoutPipe()
	w.check(err)
	stderr, err := os.Create(w.Path("stderr"))
	w.check(err)
	defer stderr.Close()
	p.cmd.Stderr = stderr
	w.check(p.cmd.Start())
	go func() {
		defer close(p.over)
		for lines := bufio.NewReader(stdout); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				return
			}
			p.mu.Lock()
			p.events = append(p.events, event{gjson.Parse(line), time.Now()})
			p.mu.Unlock()
		}
	}()
	w.t.Cleanup(func() {
		if w.t.Failed() {
			w.t.Logf("names: %q\nnotices: %q\nstderr: %s", p.names(), p.notices(), w.Read("stderr"))
		}
		p.quit()
	})
	return p
}

// quit also proves that pi was alive and well until now.
func (p *rpc) quit() {
	p.t.Helper()
	if p.cmd.ProcessState != nil {
		return
	}
	defer time.AfterFunc(30*time.Second, func() { _ = p.cmd.Process.Kill() }).Stop()
	_ = p.stdin.Close()
	<-p.over
	if err := p.cmd.Wait(); err != nil {
		p.t.Errorf("pi: %v\n%s", err, p.Read("stderr"))
	}
	for _, e := range p.all("type", "extension_error") {
		p.t.Errorf("pi reported %s", e.Raw)
	}
}

// all returns the events so far whose field has the value.
func (p *rpc) all(field, value string) []event {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.events), func(e event) bool { return e.Get(field).Str != value })
}

func (p *rpc) texts(field, value, text string) []string {
	texts := []string{}
	for _, e := range p.all(field, value) {
		texts = append(texts, e.Get(text).Str)
	}
	return texts
}

// names lists the names that sessions took, without repeats.
func (p *rpc) names() []string {
	return slices.Compact(p.texts("type", "session_info_changed", "name"))
}

func (p *rpc) notices() []string { return p.texts("method", "notify", "message") }

func (p *rpc) send(fields map[string]any) {
	p.t.Helper()
	_, err := io.WriteString(p.stdin, encode(fields)+"\n")
	p.check(err)
}

// call sends a command with its fields, as key and value in turn, and returns the response.
func (p *rpc) call(command string, fields ...string) event {
	p.t.Helper()
	p.sent++
	id := strconv.Itoa(p.sent)
	request := map[string]any{"id": id, "type": command}
	for pair := range slices.Chunk(fields, 2) {
		request[pair[0]] = pair[1]
	}
	p.send(request)
	p.Eventually("the response to "+command, func() bool { return len(p.all("id", id)) > 0 })
	response := p.all("id", id)[0]
	if !response.Get("success").Bool() {
		p.t.Fatalf("pi answered %s", response.Raw)
	}
	return response
}

// turn sends a prompt and waits for the agent, not for a name.
func (p *rpc) turn(prompt string) {
	p.t.Helper()
	before := len(p.all("type", "agent_settled"))
	p.call("prompt", "message", prompt)
	p.Eventually("the turn to end", func() bool { return len(p.all("type", "agent_settled")) > before })
}

// ask is turn, and then waits for any job.
func (p *rpc) ask(prompt string) {
	p.t.Helper()
	p.turn(prompt)
	p.awaitNoJob()
}

// command runs a slash command and returns the notice that it ends with.
func (p *rpc) command(line string) string {
	p.t.Helper()
	before := len(p.notices())
	p.call("prompt", "message", line)
	notices := p.notices()
	if len(notices) == before {
		p.t.Fatalf("%s said nothing", line)
	}
	return notices[len(notices)-1]
}

func (p *rpc) name() string { return p.call("get_state").Get("data.sessionName").Str }

func (p *rpc) file() string { return p.call("get_state").Get("data.sessionFile").Str }

func (p *rpc) awaitName(want string) {
	p.t.Helper()
	p.EventuallyEqual("the session's name", want, p.name)
}

func (p *rpc) awaitNotice(part string) {
	p.t.Helper()
	p.Eventually("a notice of "+part, func() bool { return strings.Contains(strings.Join(p.notices(), "\n"), part) })
}

// forkLast forks the session before its last prompt.
func (p *rpc) forkLast() {
	p.t.Helper()
	p.call("fork", "entryId", p.call("get_fork_messages").Get("data.messages|@reverse|0.entryId").Str)
}

func (w world) contains(what, text, part string) {
	w.t.Helper()
	if !strings.Contains(text, part) {
		w.t.Fatalf("%s lacks %q: %s", what, part, text)
	}
}

func (w world) lacks(what, text, part string) {
	w.t.Helper()
	if strings.Contains(text, part) {
		w.t.Fatalf("%s holds %q: %s", what, part, text)
	}
}
