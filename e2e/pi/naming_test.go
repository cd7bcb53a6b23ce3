package pi_test

import (
	"strings"
	"testing"
	"time"

	"earmark/e2e/model"
)

func TestLocalNameThenTheModelsWithoutDelayingTheTurn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	jobs, release := w.countJobs(), w.hold()
	p := w.startRPC()
	p.ask("continue")
	w.equal("names after a trivial prompt", p.names(), []string{})

	p.turn(task)
	p.awaitName(localTitle())
	request := w.awaitAsked(1)
	release()
	p.awaitName(taskTitle)
	w.contains("the request", request.Body, "5-10 words")
	w.equal("tools", len(request.Tools), 0)
	if extra := len(request.Body) - len(task); extra > 460 {
		t.Errorf("the request has %d bytes beside the prompt: %s", extra, request.Body)
	}

	p.ask(other)
	w.equal("names", p.names(), []string{localTitle(), taskTitle})
	w.equal("footer", p.texts("method", "setStatus", "statusText"), []string{"⠋ Naming session", ""})
	w.equal("notices", p.notices(), []string{})
	file := p.file()
	p.quit()

	p = w.startRPC("--session", file)
	p.ask(other)
	w.equal("name after a resume", p.name(), taskTitle)
	w.equal("jobs", jobs(), 2)
	w.equal("calls", len(w.asked()), 1)
	stored := w.Read(file)
	w.contains("the session's usage", stored, `"kind":"earmark"`)
	if claim, prompt := strings.Index(stored, `"customType":"earmark"`), strings.Index(stored, `"role":"user"`); claim < 0 || claim > prompt {
		t.Error("no claim comes before the first prompt, so herdr's side could call a model")
	}
}

func TestResumedUnnamedSessionIsNamedFromItsOldPrompt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Run("pi", "--no-extensions", "--print", task)
	p := w.startRPC("--continue")
	p.ask("go on")
	p.awaitName(taskTitle)
	w.contains("the request", w.awaitAsked(1).Body, task)
}

func TestSkillBodyAndSecretsAreNotSent(t *testing.T) {
	t.Parallel()
	const token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"
	w := newWorld(t)
	w.Write(".pi/agent/skills/review/SKILL.md", "---\nname: review\ndescription: Reviews\n---\nAlways think about billing first.\n")
	p := w.startRPC()
	p.ask("/skill:review " + task + " with " + token)
	p.awaitName(taskTitle)
	sent := w.awaitAsked(1).Body + strings.Join(p.names(), "\n")
	w.lacks("the request or a name", sent, "billing")
	w.lacks("the request or a name", sent, token)
}

func TestSteeringPromptNamesTheSession(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	until := make(chan struct{})
	w.Model.Answer(model.Turn, model.Reply{Until: until})
	p := w.startRPC()
	p.call("prompt", "message", "continue")
	w.Eventually("the turn to start", func() bool { return len(w.Model.Requests(model.Turn)) > 0 })
	p.call("steer", "message", task)
	close(until)
	p.awaitName(taskTitle)
}

func TestFollowRenamesAfterALastingChangeOfTopic(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Setenv("EARMARK_FOLLOW", "true")
	w.Model.Script(model.Naming, func(r model.Request) model.Reply {
		if strings.Contains(r.Body, "orders") {
			return model.Reply{Text: otherTitle}
		}
		return titleReply(r)
	})
	p := w.startRPC()
	p.ask(task)
	p.awaitName(taskTitle)
	for _, prompt := range []string{
		other, "backfill UUID keys in the orders table", "index the orders table by its UUID keys",
		"drop the integer keys of the orders table", "check foreign keys to the orders table use UUID",
		"write the rollback for the orders UUID migration", "time the orders UUID migration on staging", "document the orders UUID keys",
	} {
		p.ask(prompt)
	}
	p.awaitName(otherTitle)
	w.equal("names", p.names(), []string{localTitle(), taskTitle, otherTitle})
}

func TestNothingHappensInsideANamingCall(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	jobs := w.countJobs()
	w.Setenv("EARMARK_NESTED", "1")
	w.Run("pi", "--print", task)
	w.equal("jobs", jobs(), 0)
	w.equal("names", len(w.storedNames()), 0)
}

func TestPrintMode(t *testing.T) {
	t.Parallel()
	t.Run("waits for a quick model", func(t *testing.T) {
		t.Parallel()
		w := newWorld(t)
		// The turn ends when the name is asked for, so only the wait at shutdown can bring it in.
		asked := make(chan struct{})
		w.Model.Answer(model.Turn, model.Reply{Until: asked})
		w.Model.Script(model.Naming, func(model.Request) model.Reply {
			close(asked)
			return model.Reply{Text: taskTitle, Delay: 100 * time.Millisecond}
		})
		w.equal("output", w.Run("pi", "--print", task), model.Done)
		w.equal("names", w.storedNames(), []string{localTitle(), taskTitle})
	})
	t.Run("keeps the local name when the model hangs", func(t *testing.T) {
		t.Parallel()
		w := newWorld(t)
		w.Setenv("EARMARK_TIMEOUT", "5m")
		w.Model.Answer(model.Naming, model.Reply{Hang: true})
		result := w.Try(w.Command("pi", "--print", task))
		w.equal("exit and errors", []any{result.Code, result.Stderr}, []any{0, ""})
		w.equal("names", w.storedNames(), []string{localTitle()})
		w.awaitNoJob()
	})
	t.Run("asks for no name when nothing is saved", func(t *testing.T) {
		t.Parallel()
		w := newWorld(t)
		jobs := w.countJobs()
		w.Run("pi", "--print", "--no-session", task)
		w.equal("jobs", jobs(), 0)
	})
}
