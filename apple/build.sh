#!/bin/sh
# Builds bin/earmark-foundation where that is possible. It always exits 0,
# because earmark works without the helper and an install must not fail on it.
skip() {
	echo "earmark: the foundation engine is left out: $1" >&2
	exit 0
}

cd "$(dirname "$0")/.." || skip "cannot enter the checkout"
[ "$(uname -sm)" = "Darwin arm64" ] || skip "it needs a Mac with Apple silicon"
version=$(sw_vers -productVersion)
[ "${version%%.*}" -ge 26 ] || skip "it needs macOS 26 or later"
# Without developer tools, running swiftc would open an install dialog.
xcode-select -p >/dev/null 2>&1 || skip "it needs Xcode or the Command Line Tools"
mkdir -p bin || skip "cannot create bin/"
swiftc -O -parse-as-library apple/Namer.swift -o bin/earmark-foundation || skip "the Swift build failed"
