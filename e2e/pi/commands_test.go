package pi_test

import (
	"fmt"
	"strings"
	"testing"

	"earmark/e2e/model"
)

func TestCommandsWorkWithAutomaticNamingOff(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Write(".pi/agent/session-name.json", `{"autoFire":false}`)
	p := w.startRPC()
	w.contains("the notice", p.command("/retitle"), "Nothing to name yet")
	p.ask(task)
	p.ask(other)
	w.equal("names", p.names(), []string{})

	for _, command := range []string{"/auto-name", "/retitle"} {
		p.call("set_session_name", "name", "mine")
		w.equal(command, p.command(command), fmt.Sprintf("Named this session %q", taskTitle))
		w.equal("name", p.name(), taskTitle)
	}
	w.equal("/summarize", p.command("/summarize"), fmt.Sprintf("Named this session %q", otherTitle))
	w.contains("the digest", w.awaitAsked(3).Body, task)
	w.equal("turns", len(w.Model.Requests(model.Turn)), 2)

	w.Model.Answer(model.Naming, model.Reply{Status: 500, Text: "upstream is down"})
	w.contains("the notice", p.command("/retitle"), "upstream is down")
	w.equal("name", p.name(), localTitle())
}

func TestUsersNameStaysWhenItComesBackAfterARetitle(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	p := w.startRPC("--name", "mine")
	p.ask(task)
	p.command("/retitle")
	w.equal("name", p.name(), taskTitle)
	p.call("set_session_name", "name", "mine")
	p.ask(other)
	w.equal("name", p.name(), "mine")
	why := w.Run("earmark", "why", "--agent", "pi", "--session", p.file())
	w.contains("earmark why", why, `named in the agent: "mine"`)
	w.contains("earmark why", why, "mock/m1")
}

func TestSummaryOfALongConversationIsBounded(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	p := w.startRPC()
	for range 4 {
		p.ask(task + strings.Repeat(", then look at the session cookie once more", 400))
	}
	p.ask(other)
	p.command("/summarize")
	digest := w.awaitAsked(2).Body
	w.contains("the digest", digest, task)
	w.contains("the digest", digest, other)
	if len(digest) > 2000+500 {
		t.Errorf("the request has %d bytes", len(digest))
	}
}

func TestWarnsOfAReplacedExtension(t *testing.T) {
	t.Parallel()
	for folder, warning := range map[string]string{
		"pi-session-name":       "pi-session-name is still installed",
		"pi-auto-session-title": "pi-auto-session-title is still installed",
		"copied-by-hand":        "Another extension has the same commands",
	} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.Write(".pi/agent/extensions/"+folder+"/index.js", `module.exports = (pi) => pi.registerCommand("retitle", { handler() {} });`)
			p := w.startRPC()
			p.awaitNotice(warning)
			p.call("new_session")
			p.ask(task)
			w.equal("notices", len(p.notices()), 1)
		})
	}
}
