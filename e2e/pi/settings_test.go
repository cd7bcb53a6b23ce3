package pi_test

import (
	"strings"
	"testing"

	"earmark/e2e/model"
	"earmark/internal/title"
)

func TestSessionNameFiles(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Write(".pi/agent/session-name.json", "\ufeff{\r\n\"autoFire\": false, \"promptStyle\": \"Be solemn\", \"model\": \"mock/m1\"}\r\n")
	w.Write("shop/.pi/session-name.json", `{"promptStyle":"Be witty","model":"mock/m2"}`)
	p := w.startRPC()
	p.ask(task)
	w.equal("calls", len(w.asked()), 0)
	p.command("/auto-name")
	w.contains("the request", w.awaitAsked(1).Body, "Be witty")
	w.equal("models", w.asked(), []string{"m2"})
}

func TestTitleGenerationSettings(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.titleGeneration(`{"enabled":false,"maxLength":24}`)
	p := w.startRPC()
	p.ask(task)
	w.equal("name", p.name(), "")
	p.command("/retitle")
	if name := p.name(); name == "" || title.Width(name) > 24 {
		t.Errorf("the name is %q", name)
	}
}

func TestVariablesWinOverSettings(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.titleGeneration(`{"enabled":false,"model":"mock/m1","retries":3,"maxLength":96,"timeoutMs":60000}`)
	for name, value := range map[string]string{
		"ENABLED": "yes", "MODEL": "mock/m2", "RETRIES": "1", "MAX_CHARS": "24",
		"TIMEOUT_MS": "3000", "MAX_SOURCE_CHARS": "1000", "DEBUG": "on",
	} {
		w.Setenv("PI_AUTO_TITLE_"+name, value)
	}
	w.Model.Script(model.Naming, func(r model.Request) model.Reply { return model.Reply{Status: 500, Hang: r.Model == "m2"} })
	p := w.startRPC()
	p.ask(task + strings.Repeat(", then look at the session cookie once more", 100))
	w.Eventually("the debug lines", func() bool { return strings.Contains(w.Read("stderr"), "no answer in time (3s)") })
	w.equal("models", w.asked(), []string{"m2", "m1"})
	if size, name := len(w.awaitAsked(1).Body), p.name(); size > 1000+460 || name == "" || title.Width(name) > 24 {
		t.Errorf("the request has %d bytes, and the name is %q", size, name)
	}
}

func TestBrokenSettingsAreReportedAndSendNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Write(".pi/agent/session-name.json", `{"autoFire": false,`)
	p := w.startRPC()
	p.ask(task)
	p.awaitNotice("session-name.json")
	p.awaitName(localTitle())
	w.equal("calls", len(w.asked()), 0)
}

// cloudWorld has a project that asks for a model of another provider than the session's.
func cloudWorld(t *testing.T) world {
	t.Helper()
	w := newWorld(t)
	w.providers(`"mock":{"baseUrl":"URL/v1","api":"openai-completions","apiKey":"dummy","models":[{"id":"m1"}]},
		"cloud":{"baseUrl":"URL/v1","api":"openai-completions","apiKey":"dummy","models":[{"id":"c1"}]}`)
	w.Write("shop/.pi/session-name.json", `{"model":"cloud/c1"}`)
	return w
}

func TestProjectModelOnAnotherProviderNeedsConsentOnce(t *testing.T) {
	t.Parallel()
	for choice, want := range map[string]string{"Yes": "c1", "No": "m1"} {
		t.Run(choice, func(t *testing.T) {
			t.Parallel()
			w := cloudWorld(t)
			w.Run("pi", "--print", task)
			w.lacks("the models asked with nobody to consent", strings.Join(w.asked(), " "), "c1")
			before := len(w.asked())

			p := w.startRPC()
			p.turn(task)
			w.Eventually("the question", func() bool { return len(p.all("method", "select")) > 0 })
			question := p.all("method", "select")[0]
			w.contains("the question", question.Get("title").Str, "cloud/c1")
			w.equal("name meanwhile", p.name(), localTitle())
			p.send(map[string]any{"type": "extension_ui_response", "id": question.Get("id").Str, "value": choice})
			p.awaitName(taskTitle)

			p.call("new_session")
			p.ask(other)
			p.awaitName(otherTitle)
			w.equal("models", w.asked()[before:], []string{want, want})
			w.equal("questions", len(p.all("method", "select")), 1)
		})
	}
}
