// A router, and a provider with an API of its own that answers in output_text parts.
import { createAssistantMessageEventStream } from "@earendil-works/pi-ai";

const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

function answer(model, context, options) {
  const naming = JSON.stringify(context).includes("You name coding tasks");
  const part = naming ? { type: "output_text", text: `OAuth redirect loop at ${options.reasoning} effort` } : { type: "text", text: "Done." };
  const usage = { ...cost, totalTokens: 0, cost: { ...cost, total: 0 } };
  const { api, provider, id } = model;
  const message = { role: "assistant", content: [part], api, provider, model: id, usage, stopReason: "stop", timestamp: Date.now() };
  const stream = createAssistantMessageEventStream();
  stream.push({ type: "done", reason: "stop", message });
  stream.end();
  return stream;
}

export default function (pi) {
  pi.registerProvider("inhouse", {
    baseUrl: "http://127.0.0.1",
    apiKey: "dummy",
    api: "inhouse-api",
    streamSimple: answer,
    models: [{ id: "own", name: "Own", reasoning: true, input: ["text"], cost, contextWindow: 100000, maxTokens: 8000 }],
  });
  pi.registerVirtualModel({
    provider: "router",
    id: "auto",
    name: "Auto",
    thinkingLevels: ["low", "high"],
    route: (request, ctx) => ({ model: ctx.modelRegistry.find("mock", "thinks"), thinkingLevel: request.thinkingLevel }),
  });
}
