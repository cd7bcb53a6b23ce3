/** @import { ExtensionAPI } from "@earendil-works/pi-coding-agent" */

const replaced = /\bpi-(?:session-name|auto-session-title)\b/;

/**
 * Warnings about extensions that would name sessions too.
 * @param {ExtensionAPI} pi
 */
export function rivalWarnings(pi) {
  const commands = pi.getCommands();
  const sources = commands.map(({ sourceInfo }) => `${sourceInfo.source} ${sourceInfo.path}`);
  const rivals = new Set(sources.flatMap((source) => replaced.exec(source) ?? []));
  if (rivals.size > 0) {
    return [...rivals].map((rival) => `${rival} is still installed, and earmark replaces it. Remove it: see \`pi list\` and \`pi remove\`.`);
  }
  // pi numbers a command that two extensions register, and sends its bare name to the model.
  const clashes = commands.filter(({ name }) => /^(?:auto-name|retitle|summarize):\d+$/.test(name));
  if (clashes.length === 0) return [];
  const list = clashes.map(({ name, sourceInfo }) => `/${name} (${sourceInfo.path})`).join(", ");
  return [`Another extension has the same commands as earmark: ${list}. Remove one of the two.`];
}
