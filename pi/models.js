// Describes and calls models through pi, which holds the logins.

/** @import { ExtensionContext } from "@earendil-works/pi-coding-agent" */
/** @import { CompleteQuestion, ModelQuestion } from "./protocol.ts" */

/**
 * Leaves out the model's headers, which can hold a key.
 * @param {ExtensionContext} ctx
 * @param {ModelQuestion} question
 */
export function describeModel(ctx, question) {
  const model = question.provider ? ctx.modelRegistry.find(question.provider, question.model ?? "") : currentModel(ctx);
  if (!model) return undefined;
  const { provider, id, api, baseUrl, reasoning, thinkingLevelMap, maxTokens, compat } = model;
  return { provider, id, api, baseUrl, reasoning, thinkingLevelMap, maxTokens, compat };
}

/**
 * @param {ExtensionContext} ctx
 * @param {CompleteQuestion} question
 * @param {AbortSignal} signal
 */
export function complete(ctx, question, signal) {
  const { modelRegistry } = ctx;
  const current = currentModel(ctx);
  const isCurrent = current?.provider === question.provider && current.id === question.model;
  const model = isCurrent ? current : modelRegistry.find(question.provider, question.model);
  if (!model) throw new Error(`model not found: ${question.provider}/${question.model}`);
  const message = { role: /** @type {const} */ ("user"), content: question.prompt, timestamp: Date.now() };
  const context = { systemPrompt: question.system, messages: [message] };
  const options = { ...question.options, signal };
  return question.simple
    ? modelRegistry.streamSimple(model, context, options).result()
    : modelRegistry.complete(model, context, options);
}

/** @param {ExtensionContext} ctx */
function currentModel(ctx) {
  return /** @type {ReturnType<ExtensionContext["modelRegistry"]["find"]>} */ (ctx.model);
}
