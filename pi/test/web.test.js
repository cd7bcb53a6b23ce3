import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

function fakeContext({ session = { id: "s1" }, draft = "" } = {}) {
  const prompt = { getText: () => draft, insertText: (text) => (draft += text) };
  return { state: { selectedSession: session }, prompt };
}

for (const manifest of ["../../package.json", "../package.json"]) {
  const url = new URL(manifest, import.meta.url);
  const { pi, piWeb } = JSON.parse(readFileSync(url, "utf8"));
  const load = async (path) => (await import(new URL(path, url))).default;

  test(`${manifest} names the extension, and a plugin for API 2 and 4`, async () => {
    assert.equal(await load(pi.extensions[0]), await load(new URL("../index.js", import.meta.url)));
    const plugins = await Promise.all(piWeb.plugins.map(({ module }) => load(module)));
    assert.deepEqual(plugins.map((plugin) => plugin.apiVersion).sort(), [2, 4]);
    for (const { id, browserRoot, module } of piWeb.plugins) {
      assert.match(id, /^[a-z][a-z0-9.-]*$/);
      assert.ok(module.startsWith(`${browserRoot}/`));
    }
  });
}

for (const apiVersion of [2, 4]) {
  const { default: plugin } = await import(`../web/api${apiVersion}.js`);
  const [action] = plugin.activate({ apiVersion, pluginId: "earmark" }).contributions.actions;

  test(`API ${apiVersion}: the action inserts the command`, () => {
    const context = fakeContext();
    assert.equal(action.title, "Regenerate session name with AI");
    assert.match(action.id, /^[a-z][a-z0-9.-]*$/);
    assert.equal(action.enabled(context), true);
    action.run(context);
    assert.equal(context.prompt.getText(), "/auto-name ");
  });

  test(`API ${apiVersion}: the action leaves a draft alone, and needs a session`, () => {
    const drafting = fakeContext({ draft: "half a thought" });
    action.run(drafting);
    assert.equal(drafting.prompt.getText(), "half a thought");
    assert.match(action.disabledReason(drafting), /draft/);
    assert.equal(action.enabled(fakeContext({ session: null })), false);
  });
}
