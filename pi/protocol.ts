// What the extension and `earmark pi-job` say to each other, one JSON object a line.
// The Go side of each type is in internal/host/pi/protocol.go.

export type Command = "auto" | "retitle" | "summarize";

/** The first line, from the extension. */
export interface Start {
  version: 1;
  command: Command;
  /** The session's file, which may not exist yet. */
  file: string | undefined;
  /** The header, prompts, names and claims, in the form that they have in that file. */
  entries: unknown[];
  /** pi's merged settings, as far as they concern naming. */
  settings: unknown;
  /** Whether PI WEB hosts the session. */
  web: boolean;
}

/** What earmark records in the session. The extension reads these fields and stores all. */
export interface Claim {
  session: string;
  /** No later prompt can change the name. */
  settled?: boolean;
}

/** Orders expect no answer. */
export type Order =
  | { type: "claim"; claim: Claim; name?: string }
  | { type: "notice"; level: "debug" | "info" | "warning"; text: string }
  | { type: "abort" }
  | { type: "done"; settled?: boolean };

/** Describe a model: the session's, if none is named. */
export interface ModelQuestion {
  type: "model";
  provider?: string;
  model?: string;
}

/** Make one model call. */
export interface CompleteQuestion {
  type: "complete";
  provider: string;
  model: string;
  system: string;
  prompt: string;
  /** Use streamSimple(), the only call that a virtual model answers. */
  simple?: boolean;
  options: Record<string, unknown>;
}

/** Let the user pick one of the choices. */
export interface ChooseQuestion {
  type: "choose";
  title: string;
  choices: string[];
}

/** Answer once the orders so far are carried out. */
export interface SyncQuestion {
  type: "sync";
}

/** A question is answered with `{id, result}` or `{id, error}`. */
export type Question = { id: number } & (ModelQuestion | CompleteQuestion | ChooseQuestion | SyncQuestion);
