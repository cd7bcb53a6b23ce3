// Starts a job when a session may need a name, and does what the job says. Go makes every decision.

import { setTimeout as sleep } from "node:timers/promises";
import { findBinary, missingBinary } from "./binary.js";
import { claimType, countPrompts, lastNaming, outline, ownClaim } from "./entries.js";
import { runJob } from "./job.js";
import { complete, describeModel } from "./models.js";
import { rivalWarnings } from "./rivals.js";
import { spin } from "./spinner.js";

/** @import { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent" */
/** @import { Content } from "./entries.js" */
/** @import { Command, Order, Question, Start } from "./protocol.ts" */

const printWaitMs = 1000;

/** Warnings that this pi has shown unasked, and does not repeat. */
const warned = new Set();

/** One session's naming. After close() it never touches pi, whose objects then throw. */
export class Namer {
  #pi;
  #ctx;
  #binary = findBinary().catch(() => undefined);
  /** @type {Promise<void> | undefined} */
  #built;
  /** Jobs run one after another. */
  #queue = Promise.resolve();
  /** Aborts the running job and those that wait. */
  #jobs = new AbortController();
  /** The last naming that a job has made or seen. */
  #naming;
  #settled;
  /** Whether the next user message is one that onPrompt has had. */
  #announced = false;
  #closed = false;

  /**
   * @param {ExtensionAPI} pi
   * @param {ExtensionContext} ctx
   */
  constructor(pi, ctx) {
    this.#pi = pi;
    this.#ctx = ctx;
    this.#naming = lastNaming(ctx.sessionManager);
    this.#settled = ownClaim(ctx.sessionManager)?.settled === true;
    for (const warning of rivalWarnings(pi)) this.#warnOnce(warning);
    this.#program().catch((error) => this.#warnOnce(describe(error)));
  }

  /** @param {Content} prompt */
  async onPrompt(prompt) {
    this.#announced = true;
    // Nobody could ever see the name of a headless run that is not saved, such as a subagent's.
    const visible = this.#ctx.hasUI || this.#ctx.sessionManager.getSessionFile() !== undefined;
    if (!visible || this.#settled || !(await this.#binary) || this.#closed) return;
    this.#claim();
    void this.#enqueue("auto", prompt);
  }

  /**
   * A prompt that steers a running turn has no before_agent_start.
   * @param {Content} content
   */
  async onUserMessage(content) {
    if (!this.#announced) await this.onPrompt(content);
    this.#announced = false;
  }

  /** Someone else's name ends the running job; the next one records that name. */
  onRename() {
    if (this.#closed || this.#naming === lastNaming(this.#ctx.sessionManager)) return;
    this.#naming = lastNaming(this.#ctx.sessionManager);
    this.#cancel();
    this.#settled = false;
    if (ownClaim(this.#ctx.sessionManager)) void this.#enqueue("auto");
  }

  /** @param {Command} command */
  onCommand(command) {
    this.#cancel();
    return this.#enqueue(command);
  }

  async close() {
    // Without a user, pi quits as soon as its answer is out.
    if (!this.#ctx.hasUI) await Promise.race([this.#queue, sleep(printWaitMs, undefined, { ref: false })]);
    this.#jobs.abort();
    this.#closed = true;
  }

  /** Tells earmark's herdr plugin that the session is named here, before the prompt is on disk. */
  #claim() {
    const session = this.#ctx.sessionManager;
    if (!ownClaim(session)) this.#pi.appendEntry(claimType, { session: session.getSessionId() });
  }

  #cancel() {
    this.#jobs.abort();
    this.#jobs = new AbortController();
  }

  async #program() {
    const binary = await this.#binary;
    if (!binary) throw new Error(missingBinary);
    await (this.#built ??= binary.build?.().catch((error) => {
      throw new Error(`${missingBinary}\n${String(error)}`);
    }));
    return binary.path;
  }

  /**
   * @param {Command} command
   * @param {Content} [prompt]
   */
  #enqueue(command, prompt) {
    const { signal } = this.#jobs;
    const session = this.#ctx.sessionManager;
    const stored = countPrompts(session);
    const run = async () => {
      const program = await this.#program();
      if (signal.aborted || (command === "auto" && this.#settled)) return;
      this.#naming = lastNaming(session);
      const start = this.#start(command, countPrompts(session) === stored ? prompt : undefined);
      await runJob(program, start, { obey: (order) => this.#obey(order, command), answer: this.#answer.bind(this) }, signal);
    };
    this.#queue = this.#queue.then(run).catch((error) => this.#warn(describe(error), command));
    return this.#queue;
  }

  /**
   * @param {Command} command
   * @param {Content} [prompt]
   * @returns {Start}
   */
  #start(command, prompt) {
    const { sessionManager, mode } = this.#ctx;
    // Older versions of pi, which PI WEB may host, have no getSettings.
    const { session, defaultProvider, defaultModel } = /** @type {Record<string, unknown>} */ (this.#pi.getSettings?.() ?? {});
    return {
      version: 1,
      command,
      file: sessionManager.getSessionFile(),
      entries: outline(sessionManager, prompt),
      settings: { session, defaultProvider, defaultModel },
      web: process.env.PI_WEB_SESSION === "1" && mode === "rpc",
    };
  }

  /**
   * @param {Order} order
   * @param {Command} command
   */
  #obey(order, command) {
    const session = this.#ctx.sessionManager;
    if (order.type === "claim") {
      // The event for another's name can come after this order.
      if (this.#naming !== lastNaming(session)) return this.onRename();
      this.#pi.appendEntry(claimType, order.claim);
      if (order.name) this.#pi.setSessionName(order.name);
      this.#naming = lastNaming(session);
    } else if (order.type === "done") {
      this.#settled = order.settled === true;
    } else if (order.type === "notice") {
      if (order.level === "warning") this.#warn(order.text, command);
      else this.#show(order.text, order.level);
    }
  }

  /**
   * @param {Question} question
   * @param {AbortSignal} signal
   */
  async #answer(question, signal) {
    const ctx = this.#ctx;
    if (question.type === "sync") return undefined;
    if (question.type === "model") return describeModel(ctx, question);
    if (question.type === "choose") return ctx.hasUI ? ctx.ui.select(question.title, question.choices, { signal }) : undefined;
    const stop = spin(ctx, signal);
    const { provider, model, usage, content, stopReason, errorMessage } = await complete(ctx, question, signal).finally(stop);
    if (!signal.aborted && usage.totalTokens > 0) this.#pi.appendUsage?.({ kind: claimType, provider, model, usage });
    return { content, stopReason, errorMessage };
  }

  /**
   * @param {string} text
   * @param {Command} command
   */
  #warn(text, command) {
    if (command === "auto") this.#warnOnce(text);
    else this.#show(text, "warning");
  }

  /** @param {string} text */
  #warnOnce(text) {
    if (warned.has(text) || this.#closed) return;
    warned.add(text);
    this.#show(text, "warning");
  }

  /**
   * @param {string} text
   * @param {"debug" | "info" | "warning"} level
   */
  #show(text, level) {
    if (this.#closed) return;
    try {
      if (level === "debug" || !this.#ctx.hasUI) console.error(text);
      else this.#ctx.ui.notify(text, level);
    } catch {
      // A host can drop a session without closing it. This is where errors end, so it must not throw.
    }
  }
}

/** @param {unknown} error */
function describe(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.startsWith("earmark") ? text : `earmark: ${text}`;
}
