package rig

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	codexConfig   = ".codex/config.toml"
	noCodexDaemon = "daemon_auto_start = false\n"
)

// UseCodexDaemon makes Codex's TUIs share one background daemon, as they do for users by default.
// It is off otherwise because its first start copies 400 MB.
func (w *World) UseCodexDaemon() {
	w.t.Helper()
	w.Write(codexConfig, strings.Replace(w.Read(codexConfig), noCodexDaemon, "", 1))
}

// TrustCodexHooks approves the hooks that Codex has now, as its user would. Start does so by itself.
func (w *World) TrustCodexHooks() {
	w.t.Helper()
	if w.Read(".codex/hooks.json") == "" {
		return
	}
	for _, hook := range w.askCodex("hooks/list").Get("data.0.hooks").Array() {
		w.addCodexTable(fmt.Sprintf("[hooks.state.%q]", hook.Get("key").Str), fmt.Sprintf("trusted_hash = %q", hook.Get("currentHash").Str))
	}
}

// askCodex calls a method of Codex's app server that takes no parameters.
func (w *World) askCodex(method string) gjson.Result {
	w.t.Helper()
	cmd := w.Command("codex", "app-server")
	stdin, err := cmd.StdinPipe()
	w.check(err)
	stdout, err := cmd.StdoutPipe()
	w.check(err)
	w.check(cmd.Start())
	defer func() { _ = cmd.Wait() }()
	defer stdin.Close()
	defer time.AfterFunc(patience, func() { _ = stdin.Close() }).Stop()
	_, err = io.WriteString(stdin, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"rig","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"`+method+`","params":{}}
`)
	w.check(err)
	for replies := bufio.NewReader(stdout); ; {
		reply, err := replies.ReadString('\n')
		if err != nil || gjson.Get(reply, "error").Exists() {
			w.t.Fatalf("codex app-server, %s: %v %s", method, err, reply)
		}
		if gjson.Get(reply, "id").Int() == 2 {
			return gjson.Get(reply, "result")
		}
	}
}

func (w *World) addCodexTable(header, body string) {
	w.t.Helper()
	if config := w.Read(codexConfig); !strings.Contains(config, header) {
		w.Write(codexConfig, config+"\n"+header+"\n"+body+"\n")
	}
}
