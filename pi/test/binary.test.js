import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { findBinary } from "../binary.js";

function scratch(t) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "earmark-")));
  t.after(() => rmSync(dir, { recursive: true }));
  const write = (path, text = "") => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text, { mode: 0o755 });
    return join(dir, path);
  };
  write("package/package.json", '{"version":"1.0.0"}');
  return { root: join(dir, "package"), env: { HOME: join(dir, "home"), PATH: join(dir, "path") }, write };
}

// Stands in for `go build -trimpath -ldflags=… -o TARGET PACKAGE`.
const fakeGo = '#!/bin/sh\necho built >"$5"\n';

test("the package's own binary comes first, then a platform package, then PATH", async (t) => {
  const { root, env, write } = scratch(t);
  assert.equal(await findBinary(root, env), undefined);
  const platform = `package/node_modules/earmark-${process.platform}-${process.arch}/bin/earmark`;
  for (const place of ["path/earmark", platform, "package/bin/earmark"]) {
    const path = write(place);
    assert.deepEqual(await findBinary(root, env), { path });
  }
});

test("a relative folder on PATH supplies no program", async (t) => {
  const { root, env, write } = scratch(t);
  write("path/earmark");
  assert.equal(await findBinary(root, { ...env, PATH: relative(process.cwd(), env.PATH) }), undefined);
});

test("sources without Go give no binary", async (t) => {
  const { root, env, write } = scratch(t);
  write("package/cmd/earmark/main.go");
  assert.equal(await findBinary(root, env), undefined);
});

test("a build is cached outside the checkout, for one commit", async (t) => {
  const { root, env, write } = scratch(t);
  write("package/cmd/earmark/main.go");
  write("path/go", fakeGo);
  symlinkSync(execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim(), join(env.PATH, "git"));
  const git = (...args) => execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: root, env });
  git("init", "--quiet");
  git("commit", "--allow-empty", "--message=one");

  const first = await findBinary(root, env);
  await first.build();
  assert.ok(first.path.startsWith(join(env.HOME, ".cache", "earmark")));
  assert.deepEqual(await findBinary(root, env), { path: first.path });

  git("commit", "--allow-empty", "--message=two");
  const second = await findBinary(root, env);
  await second.build();
  assert.deepEqual([existsSync(first.path), existsSync(second.path)], [false, true]);
});
