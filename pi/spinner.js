/** @import { ExtensionContext } from "@earendil-works/pi-coding-agent" */

const frames = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const frameMs = 80;

/**
 * Shows a spinner in the footer until the returned function is called or `signal` aborts.
 * @param {ExtensionContext} ctx
 * @param {AbortSignal} signal
 */
export function spin({ ui, mode }, signal) {
  let frame = 0;
  const draw = () => ui.setStatus("earmark", `${frames.charAt(frame++ % frames.length)} Naming session`);
  // Outside the terminal each frame would be a message to the client.
  const timer = mode === "tui" ? setInterval(draw, frameMs) : undefined;
  let spinning = true;
  const stop = () => {
    if (!spinning) return;
    spinning = false;
    clearInterval(timer);
    ui.setStatus("earmark", undefined);
  };
  signal.addEventListener("abort", stop);
  draw();
  return stop;
}
