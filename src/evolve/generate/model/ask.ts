import { z } from "zod";
import { messageOf, RepertoireError } from "../../../base/errors.js";
import { redact } from "../../../base/redact.js";
import { inScratch } from "../../../base/scratch.js";
import type { Environment } from "../../../base/settings/environment.js";
import { runHeadless } from "../../../hosts/headless.js";
import { jsonIn } from "../../../models/json-in.js";
import { openLanguageModel } from "../../../models/language-model.js";
import type { Workspace } from "../../../workspace/workspace.js";

/** Puts one question to a model that has no tools. */
export type Ask = (prompt: string, signal?: AbortSignal) => Promise<string>;

/** One pass of asking a model. */
export interface ModelSession {
  readonly workspace: Workspace;
  readonly ask: Ask;
  readonly signal?: AbortSignal;
  /** Takes one question from the pass's allowance; false if it is spent. */
  mayAsk(): boolean;
}

const TRIES = 2;
const LONGEST_ANSWER_TOKENS = 4_000;

/** The model that the settings name for reflection, if they name one. */
export async function openReflector(environment: Environment): Promise<Ask | undefined> {
  const { reflectWith: host, reflectionSeconds: seconds } = environment.settings;
  if (host === "none") return undefined;
  if (host !== "auto") {
    const run = { host, variables: environment.variables, timeoutMs: seconds * 1_000, tools: "none" } as const;
    // An empty folder, so that the host picks up no project's instructions.
    return (prompt, signal) => inScratch(async (cwd) => (await runHeadless({ ...run, prompt, cwd, signal })).text);
  }
  const model = await openLanguageModel(environment);
  if (!model) return undefined;
  const { generateText } = await import("ai");
  const limits = { timeout: seconds * 1_000, maxOutputTokens: LONGEST_ANSWER_TOKENS };
  return async (prompt, abortSignal) => (await generateText({ model, prompt, abortSignal, ...limits })).text;
}

export type Answer<Value> = { readonly value: Value; readonly fault?: undefined } | { readonly fault: string };

/**
 * Asks for JSON of a schema, which `check` may still refuse by throwing. The model is told its mistake once.
 * The schema goes into the prompt, as hosts and many local servers have no other place for it.
 */
export async function askFor<Value>(
  ask: Ask,
  question: { prompt: string; schema: z.ZodType<Value>; check(value: Value): void; signal?: AbortSignal },
): Promise<Answer<Value>> {
  const schema = JSON.stringify(z.toJSONSchema(question.schema, { io: "input" }));
  const prompt = `${redact(question.prompt)}\n\nAnswer with one JSON object of this schema, and nothing else:\n${schema}`;
  let fault = "";
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const text = await ask(fault ? `${prompt}\n\nYour last answer was refused: ${fault}` : prompt, question.signal);
    try {
      const value = question.schema.parse(jsonIn(text, redacted));
      question.check(value);
      return { value };
    } catch (error) {
      const refused = error instanceof z.ZodError || error instanceof SyntaxError || error instanceof RepertoireError;
      if (!refused) throw error;
      fault = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    }
  }
  return { fault };
}

const redacted = (_key: string, value: unknown): unknown => (typeof value === "string" ? redact(value) : value);
