# docs/install.md and docs/testing.md describe these targets.

SHELL := bash
PREFIX ?= $(HOME)/.local
EARMARK_TOOLS ?= .tools
override EARMARK_TOOLS := $(abspath $(EARMARK_TOOLS))
export EARMARK_TOOLS
export CGO_ENABLED := 0

RELEASE = $(shell sed -n 's/^  "version": "\(.*\)",/\1/p' package.json)
COMMIT = $(shell git describe --always --dirty --exclude '*' 2>/dev/null)
VERSION ?= $(RELEASE)$(addprefix +,$(COMMIT))

FIRST_PROMPT = can you fix the OAuth redirect loop on the login page?

# The pinned Node.js alone: the agents beside it stay off PATH.
NPM = PATH="$(EARMARK_TOOLS)/agents/node_modules/node/bin:$$PATH" npm

.PHONY: build install uninstall test lint bench agents clean

build:
	go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o bin/earmark ./cmd/earmark

install: build
	@[ "$$(uname)" != Darwin ] || sh apple/build.sh
	@mkdir -p "$(PREFIX)/bin"
	ln -sf "$$PWD/bin/earmark" "$(PREFIX)/bin/earmark"
	@bin/earmark setup $$([ -t 0 ] || echo --yes)
	@printf '\nA first name:\n$$ earmark name "%s"\n' '$(FIRST_PROMPT)'
	@bin/earmark name --engine local '$(FIRST_PROMPT)'

uninstall: build
	@bin/earmark setup --remove $$([ -t 0 ] || echo --yes)
	rm -f "$(PREFIX)/bin/earmark"

# Packages under e2e run one at a time: each keeps two cores busy with real agents.
test: lint
	@scripts/tools releaser
	@set -o pipefail; { \
		status=0; \
		$(NPM) test --silent || status=1; \
		go test -json -count=1 $$(go list ./... | grep -v /e2e/) || status=1; \
		go test -json -count=1 -p 1 -timeout 30m ./e2e/... || status=1; \
		exit $$status; \
	} | go run ./scripts/testreport

lint: node_modules/.package-lock.json
	@scripts/tools linter
	"$(EARMARK_TOOLS)/bin/golangci-lint" run
	@$(NPM) run lint
	@$(NPM) run typecheck

bench: agents
	PEER="$(abspath $(PEER))" go run ./e2e/bench $(BENCH)

agents:
	@scripts/tools agents

node_modules/.package-lock.json: package-lock.json | agents
	@$(NPM) ci --ignore-scripts --no-audit --no-fund

clean:
	rm -rf bin dist node_modules .tools
