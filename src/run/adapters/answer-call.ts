import { invalid, messageOf } from "../../base/errors.js";
import { parseJsonOr } from "../../base/json.js";
import { forModel } from "../../base/messages/catalogue.js";
import type { Conversation } from "../conversation/conversation.js";
import { type AgentTool, asText } from "../tool.js";

export interface LoopOptions {
  readonly tools?: readonly AgentTool[];
  /** The agent's own system prompt. */
  readonly system?: string;
  /** Passed to every tool. */
  readonly signal?: AbortSignal;
}

export interface Answer {
  readonly text: string;
  readonly failed: boolean;
}

/** The agent's tools and the library's. A clash of names would send calls to the wrong one. */
export function withOwnTools(conversation: Conversation, tools: readonly AgentTool[] = []): AgentTool[] {
  checkNames(
    conversation,
    tools.map(({ name }) => name),
  );
  return [...tools, ...conversation.ownTools];
}

export function checkNames(conversation: Conversation, names: readonly string[]): void {
  const clash = conversation.ownTools.find(({ name }) => names.includes(name));
  if (clash) throw invalid(forModel(`The tool name "${clash.name}" is the library's. Rename yours.`));
}

/** Runs one call through the conversation. It never throws: every call gets a result. A string input is JSON. */
export async function answerCall(
  conversation: Conversation,
  tools: readonly AgentTool[],
  { name, input }: { readonly name: string; readonly input: unknown },
  signal?: AbortSignal,
): Promise<Answer> {
  const parsed = parseInput(input);
  try {
    const result = await conversation.call(name, parsed, () => {
      signal?.throwIfAborted();
      if (typeof parsed !== "object") throw invalid(forModel("The arguments are not a JSON object."));
      return tools.find((tool) => tool.name === name)!.execute(parsed, { signal });
    });
    return { text: asText(result) || "Done.", failed: false };
  } catch (error) {
    return { text: messageOf(error) || "The call failed.", failed: true };
  }
}

/** What is no JSON stays a string. */
export function parseInput(input: unknown): unknown {
  return (typeof input === "string" ? parseJsonOr(input || "{}", input) : input) ?? {};
}
