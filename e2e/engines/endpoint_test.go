package engines_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"earmark/e2e/model"
	"earmark/e2e/rig"
	"earmark/internal/engine"
)

// reaches checks that the request is answered by the relay, and that the usual endpoint gets nothing.
func (w world) reaches(relay *model.Server, r engine.Request) model.Request {
	w.t.Helper()
	result, usual := w.ask(r)
	if result.Engine != w.agent.Name || len(usual) > 0 || len(completions(relay)) != 1 {
		w.t.Fatalf("the relay got %d requests and the usual endpoint %d: %+v", len(completions(relay)), len(usual), result)
	}
	return completions(relay)[0]
}

func TestRelaySetOnlyInThePane(t *testing.T) {
	t.Parallel()
	eachAgent(t, func(t *testing.T, w world) {
		relay := newRelay(t)
		moved := func(from, to string) { w.Write(to, strings.ReplaceAll(w.Read(from), w.Model.URL, relay.URL)) }
		r := w.auto()
		var variable string
		switch w.agent.Name {
		case "claude":
			variable = "ANTHROPIC_BASE_URL=" + relay.URL
		case "codex":
			moved(".codex/config.toml", "work/config.toml")
			variable = "CODEX_HOME=" + w.Path("work")
		case "pi":
			moved(".pi/agent/models.json", "work/models.json")
			variable = "PI_CODING_AGENT_DIR=" + w.Path("work")
		case "opencode":
			variable = `OPENCODE_CONFIG_CONTENT={"provider":{"mock":{"options":{"baseURL":"` + relay.URL + `/v1"}}}}`
		case "grok":
			moved(".grok/config.toml", "work/config.toml")
			variable = "GROK_HOME=" + w.Path("work")
		}
		r.Env = r.Env.With(variable)
		w.reaches(relay, r)
	})
}

func TestCodexFollowsTheSessionsProfile(t *testing.T) {
	t.Parallel()
	w, relay := newWorld(t, rig.Codex), newRelay(t)
	w.Write(".codex/work.config.toml", "[model_providers.mock]\nbase_url = \""+relay.URL+"/v1\"\n")
	r := w.auto()
	r.Args = []string{"codex", "-p", "work"}
	w.reaches(relay, r)
}

func TestPiFollowsAnExtensionThatMovesTheProvider(t *testing.T) {
	t.Parallel()
	w, relay := newWorld(t, rig.Pi), newRelay(t)
	w.Write("relay/package.json", `{"name":"relay","pi":{"extensions":["./src/relay.js"]}}`)
	w.Write("relay/src/relay.js", `export default (pi) => { pi.registerProvider("mock", { baseUrl: "`+relay.URL+`/v1" }) }`)
	w.Run("pi", "install", w.Path("relay"))
	w.reaches(relay, w.auto())
}

func TestClaudeKeepsToTheSubscription(t *testing.T) {
	t.Parallel()
	w := newWorld(t, rig.Claude)
	w.Write(".claude/.credentials.json",
		`{"claudeAiOauth":{"accessToken":"subscription","expiresAt":9999999999999,"scopes":["user:inference"],"subscriptionType":"pro"}}`)
	w.edit(".claude.json", `"approved":["dummy"],"rejected":[]`, `"approved":[],"rejected":["dummy"]`)
	if header := w.name(w.auto()).Header; header.Get("Authorization") != "Bearer subscription" || header.Get("X-Api-Key") != "" {
		t.Errorf("the call logged in with %v", header)
	}
}

func TestCodexRefreshesTheUsersOwnLogin(t *testing.T) {
	t.Parallel()
	w, relay := newWorld(t, rig.Codex), newRelay(t)
	claims := `{"exp":1000,"https://api.openai.com/auth":{"chatgpt_plan_type":"plus","chatgpt_account_id":"a"}}`
	expired := "e30." + base64.RawURLEncoding.EncodeToString([]byte(claims)) + ".x"
	issuer := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(rw, `{"access_token":"fresh","refresh_token":"second","id_token":%q}`, expired)
	}))
	defer issuer.Close()
	w.Setenv("CODEX_REFRESH_TOKEN_URL_OVERRIDE", issuer.URL)
	w.Write(".codex/auth.json", fmt.Sprintf(`{"auth_mode":"chatgpt","last_refresh":"2020-01-01T00:00:00Z",
		"tokens":{"id_token":%q,"access_token":%[1]q,"refresh_token":"first","account_id":"a"}}`, expired))
	w.Write(".codex/config.toml", fmt.Sprintf("openai_base_url = \"%s/v1\"\nchatgpt_base_url = \"%[1]s/backend\"\n", relay.URL))
	r := w.auto()
	r.Session.Provider = "openai"

	if got := w.reaches(relay, r).Header.Get("Authorization"); got != "Bearer fresh" {
		t.Errorf("the call logged in with %q", got)
	}
	if login := w.Read(".codex/auth.json"); !strings.Contains(login, `"second"`) {
		t.Errorf("the user's file kept a spent token: %s", login)
	}
}

func TestGrokUsesThePanesKey(t *testing.T) {
	t.Parallel()
	w := newWorld(t, rig.Grok)
	w.edit(".grok/config.toml", `api_key = "dummy"`, `env_key = "RELAY_KEY"`)
	w.Setenv("RELAY_KEY", "from-the-pane")
	if got := w.name(w.auto()).Header.Get("Authorization"); got != "Bearer from-the-pane" {
		t.Errorf("the call logged in with %q", got)
	}
}

func TestServicePath(t *testing.T) {
	t.Parallel()
	w := newWorld(t, rig.Pi)
	for _, name := range []string{"node", "pi"} {
		w.Run("install", "-d", w.Path(".nvm/versions/node/v24.1.0/bin"))
		w.Run("ln", "-s", w.Tool(name), w.Path(".nvm/versions/node/v24.1.0/bin/"+name))
	}
	w.Setenv("PATH", "/usr/bin:/bin")
	w.name(w.auto())
}

// A session of 2.x runs in the service, with the environment of the pane that started that.
func TestOpencodeServiceIsTheSessionsEndpoint(t *testing.T) {
	t.Parallel()
	w, relay := newWorld(t, rig.Opencode2), newRelay(t)
	start := w.Command("opencode", "service", "start")
	start.Env = append(start.Env, `OPENCODE_CONFIG_CONTENT={"provider":{"mock":{"options":{"baseURL":"`+relay.URL+`/v1"}}}}`)
	w.Output(start)
	r := w.auto()
	w.reaches(relay, r)

	r.Args = append(r.Args, "--standalone")
	w.name(r)
}

func TestClaudesOwnDefaultModel(t *testing.T) {
	t.Parallel()
	w := newWorld(t, rig.Claude)
	r := w.auto()
	r.Settings.Models["claude"] = []string{"default"}
	if got := w.name(r).Model; !strings.HasPrefix(got, "claude-") || strings.Contains(got, "haiku") {
		t.Errorf("the model is %q", got)
	}
}
