/**
 * The part of PI WEB's runtime context that the action uses; the same in plugin API 2 and 4.
 * @typedef {object} Context
 * @property {{ selectedSession?: unknown }} state
 * @property {{ getText(): string, insertText(text: string): void }} prompt
 */

// With the trailing space one Enter runs the command; without it the first Enter only completes it.
const command = "/auto-name ";

/** @param {Context} context */
function disabledReason({ state, prompt }) {
  if (!state.selectedSession) return "Select a session first";
  // Text goes in at the cursor, so inside a draft the command would be sent to the model.
  if (prompt.getText() !== "") return "Send or clear the draft first";
  return undefined;
}

export function activate() {
  const action = {
    id: "regenerate-name",
    title: "Regenerate session name with AI",
    description: "Puts /auto-name in the prompt; press Enter to run it",
    group: "Session",
    disabledReason,
    /** @param {Context} context */
    enabled: (context) => disabledReason(context) === undefined,
    /** @param {Context} context */
    run(context) {
      if (action.enabled(context)) context.prompt.insertText(command);
    },
  };
  return { contributions: { actions: [action] } };
}
