import type { Conversation } from "../conversation/conversation.js";
import {
  type Content,
  type MessageFormat,
  mindingReasoning,
  textOf,
  withText,
} from "../conversation/message-format.js";
import { answerCall, type LoopOptions, withOwnTools } from "./answer-call.js";

/** As much of a Responses API item as matters here. Which fields it has depends on its type. */
interface Item {
  readonly type?: string | null;
  readonly role?: string;
  readonly content?: Content<object>;
  readonly call_id?: string;
  readonly name?: string;
  readonly arguments?: string;
  readonly output?: Content<object>;
}

const items: MessageFormat<Item, Item> = {
  requestIn: ({ role, content }) => (role === "user" ? textOf(content) : undefined),
  callsIn: ({ type, call_id: id = "", name = "" }) => (type === "function_call" ? [{ id, name }] : []),
  resultsIn: (item) => (item.type === "function_call_output" ? { results: [[item.call_id ?? "", item]] } : undefined),
  callsStandAlone: true,
  speaks: () => false,
  withoutCalls: () => undefined,
  failure: ({ id }, output) => ({ type: "function_call_output", call_id: id, output }),
  answer: (results) => results,
  extendRequest: (item, text) => ({ ...item, content: withText(item.content, text, "input_text") }),
  extendResult: (item, text) => ({ ...item, output: withText(item.output, text, "input_text") }),
};

export interface OpenAiResponsesLoop {
  /** The `instructions`, `input` and `tools` of the next response. Pass the whole history, not a previous response's id. */
  request<Given extends object>(
    input: readonly Given[],
  ): Promise<{
    instructions: string;
    input: Given[];
    tools: {
      type: "function";
      name: string;
      description?: string;
      parameters: Record<string, unknown>;
      strict: false;
    }[];
  }>;
  /** Runs the calls in a response's `output`, and returns the items to append after it: none if it made no call. */
  answer(output: readonly object[]): Promise<{ type: "function_call_output"; call_id: string; output: string }[]>;
}

/** Skills for a hand-written loop over OpenAI's Responses API, which its current models need for tools. */
export function openAiResponsesLoop(
  conversation: Conversation,
  { tools, system, signal }: LoopOptions = {},
): OpenAiResponsesLoop {
  const all = withOwnTools(conversation, tools);
  return {
    async request<Given extends object>(input: readonly Given[]) {
      const prepared = await conversation.prepare(mindingReasoning(items, input), input, all);
      return {
        instructions: withText(system, prepared.instructions),
        input: prepared.messages as Given[],
        tools: all
          .filter(({ name }) => prepared.tools.includes(name))
          // The API's default would make every optional parameter a required one.
          .map(({ name, description, inputSchema }) => ({
            type: "function",
            name,
            description,
            parameters: inputSchema,
            strict: false,
          })),
      };
    },
    answer: (output: readonly Item[]) =>
      Promise.all(
        output
          .filter(({ type }) => type === "function_call")
          .map(async ({ call_id = "", name = "", arguments: input }) => {
            const { text } = await answerCall(conversation, all, { name, input }, signal);
            return { type: "function_call_output" as const, call_id, output: text };
          }),
      ),
  };
}
