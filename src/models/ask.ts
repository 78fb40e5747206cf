import type { LanguageModel } from "ai";
import { z } from "zod";
import { messageOf, RepertoireError } from "../base/errors.js";
import { redact } from "../base/redact.js";
import { inScratch } from "../base/scratch.js";
import type { Environment } from "../base/settings/environment.js";
import { runHeadless } from "../hosts/headless.js";
import { openLanguageModel } from "./language-model.js";

/** Puts one question to a model that has no tools. */
export type Ask = (prompt: string, signal?: AbortSignal) => Promise<string>;

/** The same, with the tokens that the provider reports. A coding agent cannot be held to `longest` tokens of answer. */
export type Call = (prompt: string, signal?: AbortSignal, longest?: number) => Promise<Reply>;

export interface Reply {
  readonly text: string;
  readonly tokens?: number;
}

const TRIES = 2;
const LONGEST_ANSWER_TOKENS = 4_000;

/** Asks a coding agent in an empty folder, so that it picks up no project's instructions. */
export function callHost(host: string, variables: NodeJS.ProcessEnv, seconds: number): Call {
  const run = { host, variables, timeoutMs: seconds * 1_000, tools: "none" } as const;
  return (prompt, signal) => inScratch((cwd) => runHeadless({ ...run, prompt, cwd, signal }));
}

export function callModel(model: LanguageModel, timeout?: number): Call {
  return async (prompt, abortSignal, maxOutputTokens) => {
    const { generateText } = await import("ai");
    const { text, usage } = await generateText({ model, prompt, abortSignal, timeout, maxOutputTokens });
    return { text, tokens: usage.totalTokens || undefined };
  };
}

/** The model that the settings name for reflection, if they name one. */
export async function openReflector(environment: Environment): Promise<Ask | undefined> {
  const { reflectWith: host, reflectionSeconds: seconds } = environment.settings;
  if (host === "none") return undefined;
  const model = host === "auto" ? await openLanguageModel(environment) : undefined;
  if (host === "auto" && !model) return undefined;
  const call = model ? callModel(model, seconds * 1_000) : callHost(host, environment.variables, seconds);
  return async (prompt, signal) => (await call(prompt, signal, LONGEST_ANSWER_TOKENS)).text;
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

/** The JSON object in a model's reply. Models wrap it in a code block, and some think aloud first. */
export function jsonIn(reply: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  const answer = reply.split("</think>").at(-1)!;
  return JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1), reviver);
}
