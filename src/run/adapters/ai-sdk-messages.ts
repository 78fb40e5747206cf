import { type Content, type MessageFormat, textOf, withText } from "../conversation/message-format.js";

/** As much of an AI SDK message as matters here. Its callers' and its providers' messages both fit. */
export interface SdkMessage {
  readonly role: string;
  readonly content: Content<{ readonly type: string }>;
  readonly providerOptions?: Readonly<Record<string, object>>;
}

interface CallPart {
  readonly type: string;
  readonly toolCallId: string;
  readonly toolName: string;
  readonly providerExecuted?: boolean;
}

interface ResultPart extends CallPart {
  readonly output: { readonly type: string; readonly value?: unknown; readonly reason?: string };
}

const partsOf = <Part>({ content }: SdkMessage, type: string): Part[] =>
  typeof content === "string" ? [] : (content.filter((part) => part.type === type) as Part[]);

function extendOutput({ type, value, reason }: ResultPart["output"], text: string): ResultPart["output"] {
  if (type === "content") return { type, value: withText(value as object[], text) };
  const before = typeof value === "string" ? value : (JSON.stringify(value) ?? reason ?? "The call was denied.");
  return { type: type === "text" || type === "json" ? "text" : "error-text", value: withText(before, text) };
}

export const aiSdkMessages: MessageFormat<SdkMessage, ResultPart> = {
  requestIn: ({ role, content }) => (role === "user" ? textOf(content) : undefined),
  callsIn: (message) =>
    partsOf<CallPart>(message, "tool-call")
      .filter(({ providerExecuted }) => !providerExecuted)
      .map(({ toolCallId, toolName }) => ({ id: toolCallId, name: toolName })),
  resultsIn(message) {
    if (message.role !== "tool" || typeof message.content === "string") return undefined;
    const content = message.content.filter(({ type }) => type !== "tool-result");
    return {
      results: partsOf<ResultPart>(message, "tool-result").map((part) => [part.toolCallId, part]),
      rest: content.length > 0 ? { ...message, content } : undefined,
    };
  },
  speaks: (message) => partsOf<object>(message, "text").length > 0,
  withoutCalls(message, tool) {
    if (typeof message.content === "string" || partsOf(message, "reasoning").length > 0) return undefined;
    const calls: readonly object[] = partsOf<CallPart>(message, "tool-call").filter(
      ({ toolName }) => toolName === tool,
    );
    return { ...message, content: message.content.filter((part) => !calls.includes(part)) };
  },
  failure: ({ id, name }, value) => ({
    type: "tool-result",
    toolCallId: id,
    toolName: name,
    output: { type: "error-text", value },
  }),
  answer: (content) => [{ role: "tool", content }],
  extendRequest: (message, text) => ({ ...message, content: withText(message.content, text) }),
  extendResult: (part, text) => ({ ...part, output: extendOutput(part.output, text) }),
};

/** Asks Anthropic to cache the prompt up to this message. Other providers cache unasked, and ignore it. */
export function cacheUpTo<Message extends SdkMessage>(message: Message): Message {
  const anthropic = { cacheControl: { type: "ephemeral" }, ...message.providerOptions?.anthropic };
  return { ...message, providerOptions: { ...message.providerOptions, anthropic } };
}
