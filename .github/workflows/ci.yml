name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Allow the network namespaces that real agents run in
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - name: Check that the manifests have the tag's version
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" herdr-plugin.toml
          grep -F "\"version\": \"${GITHUB_REF_NAME#v}\"" package.json
      - run: scripts/tools releaser
      - run: .tools/bin/goreleaser release --clean
        env:
          GITHUB_TOKEN: ${{ github.token }}
      # The platform packages go first: if someone else owns one of the names, nothing comes to depend on it.
      - name: Publish to npm
        if: vars.PUBLISH_NPM == 'true'
        run: |
          go run ./scripts/npmpack
          for package in ./dist/npm/earmark-* ./dist/npm/earmark; do
            npm publish "$package"
          done
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
