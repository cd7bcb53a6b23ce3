// Finds the Go binary, or builds it into a cache.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const run = promisify(execFile);
const suffix = process.platform === "win32" ? ".exe" : "";
const packageRoot = dirname(dirname(fileURLToPath(import.meta.url)));

export const missingBinary =
  "earmark cannot name sessions without its program. Put `earmark` from a release on PATH, " +
  "or install Go 1.26 or later so that it can be built; then restart pi.";

/**
 * @typedef {object} Binary
 * @property {string} path
 * @property {() => Promise<void>} [build] must have run before the path exists
 */

/**
 * @param {string} [root] the folder that holds pi/
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Promise<Binary | undefined>}
 */
export async function findBinary(root = packageRoot, env = process.env) {
  const own = join(root, "bin", `earmark${suffix}`);
  const path = existsSync(own) ? own : (inPlatformPackage(root) ?? onPath("earmark", env));
  if (path) return { path };
  if (!existsSync(join(root, "cmd", "earmark"))) return undefined;

  const cache = join(env.XDG_CACHE_HOME || join(env.HOME ?? homedir(), ".cache"), "earmark", "pi", digest(root));
  const cached = join(cache, digest(await revision(root, env)), `earmark${suffix}`);
  if (existsSync(cached)) return { path: cached };
  const go = onPath("go", env);
  if (!go) return undefined;
  const build = async () => {
    // Only builds of other revisions go: a second pi may be building this one.
    if (!existsSync(dirname(cached))) rmSync(cache, { recursive: true, force: true });
    mkdirSync(dirname(cached), { recursive: true });
    // With its work folder beside the target, go puts the program in place by a rename.
    const options = { cwd: root, env: { ...env, CGO_ENABLED: "0", GOTMPDIR: dirname(cached) }, windowsHide: true };
    await run(go, ["build", "-trimpath", "-ldflags=-s -w", "-o", cached, "./cmd/earmark"], options);
  };
  return { path: cached, build };
}

/** @param {string} root */
function inPlatformPackage(root) {
  try {
    const { resolve } = createRequire(join(root, "package.json"));
    return resolve(`earmark-${process.platform}-${process.arch}/bin/earmark${suffix}`);
  } catch {
    return undefined;
  }
}

/**
 * Skips relative folders, through which a project could supply the program.
 * @param {string} name
 * @param {NodeJS.ProcessEnv} env
 */
function onPath(name, env) {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name + suffix)).find((path) => existsSync(path));
}

/**
 * The commit, so that `pi update` leads to a new build; outside git, the package's version.
 * @param {string} root
 * @param {NodeJS.ProcessEnv} env
 */
async function revision(root, env) {
  try {
    return (await run("git", ["--git-dir", join(root, ".git"), "rev-parse", "HEAD"], { env, windowsHide: true })).stdout;
  } catch {
    return JSON.stringify(createRequire(import.meta.url)(join(root, "package.json")));
  }
}

/** @param {string} text */
function digest(text) {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
