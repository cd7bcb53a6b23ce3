package pi_test

import "testing"

// These tests run pi as PI WEB does, in RPC mode with its marker, and set the names that it would.

func webWorld(t *testing.T) world {
	t.Helper()
	w := newWorld(t)
	w.Setenv("PI_WEB_SESSION", "1")
	return w
}

func TestWebSessionWithATrivialPromptIsClaimed(t *testing.T) {
	t.Parallel()
	w := webWorld(t)
	p := w.startRPC()
	p.ask("continue")
	p.awaitName("New session")
	p.quit()

	p = w.startRPC("--continue")
	p.ask(task)
	p.awaitName(taskTitle)

	p.call("new_session")
	p.ask("continue")
	p.call("set_session_name", "name", "mine")
	p.ask(task)
	w.equal("name", p.name(), "mine")
}

func TestWebForkNameIsReplacedUnlessTheUserNamedTheParent(t *testing.T) {
	t.Parallel()
	w := webWorld(t)
	p := w.startRPC()
	p.ask(task)
	p.awaitName(taskTitle)
	p.ask("and add a test")
	p.forkLast()
	p.call("set_session_name", "name", taskTitle+" — Fork 1")
	p.ask(other)
	p.awaitName(otherTitle)

	p.call("set_session_name", "name", "mine")
	p.forkLast()
	p.call("set_session_name", "name", "mine — Fork 1")
	p.ask(other)
	w.equal("name", p.name(), "mine — Fork 1")
}
