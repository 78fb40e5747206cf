import type { Conversation } from "../conversation/conversation.js";
import { type Content, type MessageFormat, textOf, withText } from "../conversation/message-format.js";
import { answerCall, type LoopOptions, withOwnTools } from "./answer-call.js";

/** As much of an Anthropic message as matters here. */
export interface AnthropicMessage {
  readonly role: string;
  readonly content: Content<{ readonly type: string }>;
}

interface ToolUseBlock {
  readonly type: "tool_use";
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
}

export interface ToolResultBlock {
  readonly type: "tool_result";
  readonly tool_use_id: string;
  readonly content?: Content<object>;
  readonly is_error?: boolean;
}

export const blocksOf = ({ content }: AnthropicMessage): readonly { readonly type: string }[] =>
  typeof content === "string" ? [{ type: "text", text: content } as { type: string }] : content;

const toolUsesIn = (message: AnthropicMessage): ToolUseBlock[] =>
  blocksOf(message).filter((block): block is ToolUseBlock => block.type === "tool_use");

const isResult = (block: { readonly type: string }): block is ToolResultBlock => block.type === "tool_result";

export const anthropicMessages: MessageFormat<AnthropicMessage, ToolResultBlock> = {
  requestIn: ({ role, content }) => (role === "user" ? textOf(content) : undefined),
  callsIn: toolUsesIn,
  resultsIn(message) {
    const results = blocksOf(message).filter(isResult);
    if (results.length === 0) return undefined;
    const content = blocksOf(message).filter((block) => !isResult(block));
    return {
      results: results.map((block) => [block.tool_use_id, block]),
      rest: content.length > 0 ? { ...message, content } : undefined,
    };
  },
  speaks: ({ content }) => textOf(content).trim() !== "",
  withoutCalls(message, tool) {
    if (blocksOf(message).some(({ type }) => type.endsWith("thinking"))) return undefined;
    const calls: readonly object[] = toolUsesIn(message).filter(({ name }) => name === tool);
    return { ...message, content: blocksOf(message).filter((block) => !calls.includes(block)) };
  },
  failure: ({ id }, content) => ({ type: "tool_result", tool_use_id: id, content, is_error: true }),
  answer: (content) => [{ role: "user", content }],
  extendRequest: (message, text) => ({ ...message, content: withText(message.content, text) }),
  extendResult: (result, text) => ({ ...result, content: withText(result.content, text) }),
};

interface Cached {
  cache_control: { type: "ephemeral" };
}

export interface AnthropicLoop {
  /** The `system`, `messages` and `tools` of the next request, with cache breakpoints unless the history has its own. */
  request<Message extends AnthropicMessage>(
    messages: readonly Message[],
  ): Promise<{
    system: ({ type: "text"; text: string } & Partial<Cached>)[];
    messages: Message[];
    tools: { name: string; description?: string; input_schema: { type: "object" } }[];
  }>;
  /** Runs the reply's calls, and returns the messages to append: none if it made no call. */
  answer(
    reply: AnthropicMessage,
  ): Promise<
    { role: "user"; content: { type: "tool_result"; tool_use_id: string; content: string; is_error: boolean }[] }[]
  >;
}

const CACHED: Cached = { cache_control: { type: "ephemeral" } };

/** Skills for a hand-written loop over Anthropic's messages. */
export function anthropicLoop(conversation: Conversation, { tools, system, signal }: LoopOptions = {}): AnthropicLoop {
  const all = withOwnTools(conversation, tools);
  return {
    async request<Message extends AnthropicMessage>(history: readonly Message[]) {
      const prepared = await conversation.prepare(anthropicMessages, history, all);
      // A request may have only four breakpoints.
      const marked = history.some((message) => blocksOf(message).some((block) => "cache_control" in block));
      const points = marked ? [] : prepared.cachePoints;
      const text = [system, prepared.instructions].filter(Boolean).join("\n\n");
      return {
        system: [{ type: "text", text, ...(marked ? {} : CACHED) }],
        messages: prepared.messages.map((message, index) =>
          points.includes(index) ? cached(message) : message,
        ) as Message[],
        tools: all
          .filter(({ name }) => prepared.tools.includes(name))
          .map(({ name, description, inputSchema }) => ({
            name,
            description,
            input_schema: { ...inputSchema, type: "object" },
          })),
      };
    },
    async answer(reply) {
      const results = toolUsesIn(reply).map(async (call) => {
        const { text, failed } = await answerCall(conversation, all, call, signal);
        return { type: "tool_result" as const, tool_use_id: call.id, content: text, is_error: failed };
      });
      return results.length > 0 ? [{ role: "user", content: await Promise.all(results) }] : [];
    },
  };
}

function cached(message: AnthropicMessage): AnthropicMessage {
  const blocks = blocksOf(message);
  const last = blocks.findLastIndex(({ type }) => !type.endsWith("thinking"));
  return { ...message, content: blocks.map((block, index) => (index === last ? { ...block, ...CACHED } : block)) };
}
