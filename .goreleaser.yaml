version: 2
project_name: earmark

before:
  hooks:
    - scripts/notices

builds:
  - main: ./cmd/earmark
    binary: bin/earmark
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]

# An archive unpacks to earmark/, a herdr plugin with the pi package inside it.
# The folder has no version in its name, so that an upgrade in place keeps every link.
archives:
  - wrap_in_directory: earmark
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - herdr-plugin.toml
      - package.json
      - pi/*.js
      - pi/package.json
      - pi/web/*.js
      - apple/Namer.swift
      - apple/build.sh
      - README.md
      - LICENSE
      - docs
      - src: bin/NOTICES
        strip_parent: true

checksum:
  name_template: checksums.txt

snapshot:
  version_template: 0.0.0-snapshot

changelog:
  disable: true
