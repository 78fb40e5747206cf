import { type Content, type MessageFormat, textOf, withText } from "./message-format.js";

/** As much of an OpenAI chat message as matters here. */
export interface ChatMessage {
  readonly role: string;
  readonly content?: Content<object> | null;
  readonly tool_call_id?: string;
  readonly tool_calls?:
    | readonly { readonly id: string; readonly function?: { readonly name: string; readonly arguments: string } }[]
    | null;
}

const extend = (message: ChatMessage, text: string): ChatMessage => ({
  ...message,
  content: withText(message.content, text),
});

export const openAiChat: MessageFormat<ChatMessage, ChatMessage> = {
  requestIn: ({ role, content }) => (role === "user" ? textOf(content) : undefined),
  callsIn: ({ tool_calls }) => tool_calls?.map((call) => ({ id: call.id, name: call.function?.name ?? "" })) ?? [],
  resultsIn: (message) => (message.role === "tool" ? { results: [[message.tool_call_id ?? "", message]] } : undefined),
  speaks: ({ content }) => textOf(content).trim() !== "",
  withoutCalls: (message, tool) => ({
    ...message,
    tool_calls: message.tool_calls?.filter((call) => call.function?.name !== tool),
  }),
  failure: ({ id }, content) => ({ role: "tool", tool_call_id: id, content }),
  answer: (results) => results,
  extendRequest: extend,
  extendResult: extend,
};
