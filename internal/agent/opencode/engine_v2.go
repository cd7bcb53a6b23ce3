package opencode

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"earmark/internal/agent"
	"earmark/internal/engine/httpapi"
	"earmark/internal/engine/route"
	"earmark/internal/engine/run"
)

// server is an opencode 2.x server. Its stateless endpoint has no tools, rules or sessions.
type server struct{ url, password string }

// withServer calls use with the user's background service, or else with a
// private server that ends when use returns. It never starts the service.
func (p program) withServer(ctx context.Context, s agent.Setup, use func(server) error) error {
	if service, ok := runningService(ctx, s); ok && !slices.Contains(s.Args, "--standalone") {
		// The service ignores these variables. A standalone session obeys them, and only its flags tell.
		if s.Own && len(s.Args) == 0 && s.Env.Get("OPENCODE_CONFIG")+s.Env.Get("OPENCODE_CONFIG_CONTENT")+s.Env.Get("OPENCODE_CONFIG_DIR") != "" {
			return route.Unsure("an OPENCODE_CONFIG variable")
		}
		return use(service)
	}
	scratch := run.NewScratch(p.Env)
	defer scratch.Close()
	private := server{password: rand.Text()}
	result := fmt.Errorf("%w: opencode's server did not start", agent.ErrProgram)
	command := p.isolate(scratch, nil, "serve", "--stdio", "--hostname", "127.0.0.1", "--port", "0")
	command.Vars = append(command.Vars, "OPENCODE_PASSWORD="+private.password)
	command.Serves = true
	command.Watch = func(line string) bool {
		if strings.HasPrefix(line, `{"url"`) {
			private.url = gjson.Get(line, "url").Str
			result = use(private)
		}
		return private.url != ""
	}
	_, err := scratch.Run(ctx, command)
	return cmp.Or(err, result)
}

// runningService returns the service, once it has shown that it is the process that its file names.
func runningService(ctx context.Context, s agent.Setup) (server, bool) {
	data, err := os.ReadFile(filepath.Join(s.Env.StateHome(), "opencode", "service.json"))
	if err != nil {
		return server{}, false
	}
	file := gjson.ParseBytes(data)
	service := server{file.Get("url").Str, file.Get("password").Str}
	info, err := service.send(ctx, http.MethodGet, "/api/info", nil)
	return service, err == nil && info.Get("pid").Exists() && info.Get("pid").Int() == file.Get("pid").Int()
}

func (v server) generate(ctx context.Context, c agent.Call) (string, error) {
	body := map[string]any{"prompt": c.System + "\n\n" + c.Prompt}
	if c.Model != "" {
		provider, id, _ := strings.Cut(c.Model, "/")
		body["model"] = map[string]string{"providerID": provider, "id": id}
	}
	reply, err := v.send(ctx, http.MethodPost, "/api/experimental/generate/text", body)
	return reply.Get("data.text").Str, err
}

// listModels waits for the list, which is empty while a new server loads its providers.
func (v server) listModels(ctx context.Context) ([]gjson.Result, error) {
	for range 40 {
		reply, err := v.send(ctx, http.MethodGet, "/api/model", nil)
		if models := reply.Get("data").Array(); err != nil || len(models) > 0 {
			return models, err
		}
		time.Sleep(50 * time.Millisecond)
	}
	return nil, errors.New("opencode lists no models")
}

func (v server) send(ctx context.Context, method, path string, body any) (gjson.Result, error) {
	header := http.Header{"Authorization": {"Basic " + base64.StdEncoding.EncodeToString([]byte("opencode:"+v.password))}}
	status, text, err := httpapi.Send(ctx, method, v.url+path, header, body)
	reply := gjson.Parse(text)
	if err != nil || status == http.StatusOK {
		return reply, err
	}
	// The server answers 502 for any failure of the provider, whose own status is inside.
	return reply, agent.Failure(fmt.Sprintf("%d %s", cmp.Or(int(reply.Get("status").Int()), status), cmp.Or(reply.Get("message").Str, text)))
}
