// Reads what the extension needs from a session's entries.

/** @import { ExtensionContext } from "@earendil-works/pi-coding-agent" */
/** @import { Claim } from "./protocol.ts" */
/** @typedef {ExtensionContext["sessionManager"]} Session */
/** @typedef {string | readonly { type: string }[]} Content */

export const claimType = "earmark";

/**
 * The last claim made in this very session: a fork also holds its parent's.
 * @param {Session} session
 */
export function ownClaim(session) {
  const entry = session.getEntries().findLast((e) => e.type === "custom" && e.customType === claimType);
  const claim = /** @type {{ data?: Claim } | undefined} */ (entry)?.data;
  return claim?.session === session.getSessionId() ? claim : undefined;
}

/**
 * Changes with every naming, even one that repeats the name.
 * @param {Session} session
 */
export function lastNaming(session) {
  return session.getEntries().findLast((e) => e.type === "session_info")?.id;
}

/** @param {Session} session */
export function countPrompts(session) {
  return session.getEntries().filter((e) => e.type === "message" && e.message.role === "user").length;
}

/**
 * The session without answers, tool output and images.
 * @param {Session} session
 * @param {Content} [unstored] a prompt that pi has not stored yet
 */
export function outline(session, unstored) {
  /** @type {unknown[]} */
  const entries = [session.getHeader()];
  for (const entry of session.getEntries()) {
    if (entry.type === "message" && entry.message.role === "user") {
      entries.push({ ...entry, message: userMessage(entry.message.content) });
    } else if (entry.type === "session_info" || (entry.type === "custom" && entry.customType === claimType)) {
      entries.push(entry);
    }
  }
  if (unstored !== undefined) {
    entries.push({ type: "message", timestamp: new Date().toISOString(), message: userMessage(unstored) });
  }
  return entries;
}

/** @param {Content} content */
function userMessage(content) {
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
  return { role: "user", content: parts.filter((part) => part.type === "text") };
}
