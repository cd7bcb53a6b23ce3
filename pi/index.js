// The entry is kept small and the rest loads once pi is up, so that pi starts as fast as without it.
// It is JavaScript because pi compiles a TypeScript extension whenever its cache is cold.

/** @import { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent" */
/** @import { Namer } from "./namer.js" */

const warmUpMs = 100;

const commands = /** @type {const} */ ([
  ["auto-name", "retitle", "Name this session again, from its first prompt"],
  ["retitle", "retitle", "Name this session again, from its first prompt"],
  ["summarize", "summarize", "Name this session from the whole conversation"],
]);

/** @param {ExtensionAPI} pi */
export default function earmark(pi) {
  if (process.env.EARMARK_NESTED) return;

  /** @type {Promise<Namer> | undefined} */
  let loading;
  /** @type {NodeJS.Timeout | undefined} */
  let warmUp;
  /** @param {ExtensionContext} ctx */
  const namer = (ctx) => (loading ??= import("./namer.js").then(({ Namer }) => new Namer(pi, ctx)));

  pi.on("session_start", (_, ctx) => {
    // A failed load is reported by the next handler, which awaits the same promise.
    warmUp = setTimeout(() => void namer(ctx).catch(() => {}), warmUpMs).unref();
  });
  pi.on("before_agent_start", async (event, ctx) => {
    if ("prompt" in event) await (await namer(ctx)).onPrompt(event.prompt);
  });
  pi.on("message_end", async ({ message }, ctx) => {
    if (message.role === "user") await (await namer(ctx)).onUserMessage(message.content);
  });
  pi.on("session_info_changed", async (_, ctx) => (await namer(ctx)).onRename());
  pi.on("session_shutdown", async () => {
    clearTimeout(warmUp);
    await (await loading)?.close();
  });

  for (const [name, command, description] of commands) {
    pi.registerCommand(name, { description, handler: async (_, ctx) => (await namer(ctx)).onCommand(command) });
  }
}
