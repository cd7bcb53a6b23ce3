// Runs `earmark pi-job` and carries its JSON lines.

import { spawn } from "node:child_process";

/** @import { Order, Question, Start } from "./protocol.ts" */

/**
 * @typedef {object} Host
 * @property {(order: Order) => void} obey
 * @property {(question: Question, signal: AbortSignal) => unknown} answer
 */

const exitGraceMs = 2000;

/**
 * Settles when the process is gone. Once `signal` aborts, the host is not called again.
 * @param {string} binary
 * @param {Start} start
 * @param {Host} host
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function runJob(binary, start, host, signal) {
  return new Promise((resolve, reject) => {
    const child = spawn(binary, ["pi-job"], { windowsHide: true });
    let question = new AbortController();
    let partialLine = "";
    let stderr = "";

    /** @param {unknown} message */
    const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
    const hangUp = () => {
      question.abort();
      child.stdin.end();
      setTimeout(() => child.kill(), exitGraceMs).unref();
    };
    /** @param {string} line */
    const receive = async (line) => {
      if (signal.aborted) return;
      /** @type {unknown} */
      const parsed = JSON.parse(line);
      const message = /** @type {Order | Question} */ (parsed);
      if (message.type === "abort") return question.abort();
      if (!("id" in message)) return host.obey(message);
      question = new AbortController();
      try {
        send({ id: message.id, result: await host.answer(message, question.signal) });
      } catch (error) {
        send({ id: message.id, error: String(error) });
      }
    };

    signal.addEventListener("abort", hangUp);
    // Writing to a job that has ended is harmless: its exit status tells what went wrong.
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (/** @type {string} */ text) => (stderr += text));
    child.stdout.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
      const lines = (partialLine + text).split("\n");
      partialLine = lines.pop() ?? "";
      for (const line of lines) {
        receive(line).catch((/** @type {Error} */ error) => {
          hangUp();
          reject(error);
        });
      }
    });
    child.on("error", reject);
    child.on("close", (status) => {
      signal.removeEventListener("abort", hangUp);
      question.abort();
      if (status === 0 || signal.aborted) resolve();
      else reject(new Error(stderr.trim().split("\n")[0] || `${binary} ended early`));
    });
    send(start);
  });
}
