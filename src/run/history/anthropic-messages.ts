import { type Content, type MessageFormat, textOf, withText } from "./message-format.js";

/** As much of an Anthropic message as matters here. */
export interface AnthropicMessage {
  readonly role: string;
  readonly content: Content<{ readonly type: string }>;
}

export interface ToolUseBlock {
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

export const toolUsesIn = (message: AnthropicMessage): ToolUseBlock[] =>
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
