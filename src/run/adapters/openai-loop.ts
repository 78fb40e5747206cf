import type { Conversation } from "../conversation/conversation.js";
import { type Content, type MessageFormat, textOf, withText } from "../conversation/message-format.js";
import { answerCall, type LoopOptions, withOwnTools } from "./answer-call.js";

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

export interface OpenAiLoop {
  /** The `messages` and `tools` of the next chat completion. */
  request<Message extends ChatMessage>(
    messages: readonly Message[],
  ): Promise<{
    messages: (Message | { role: "system"; content: string })[];
    tools: {
      type: "function";
      function: { name: string; description?: string; parameters: Record<string, unknown> };
    }[];
  }>;
  /** Runs the reply's calls, and returns the messages to append: none if it made no call. */
  answer(reply: ChatMessage): Promise<{ role: "tool"; tool_call_id: string; content: string }[]>;
}

/** Skills for a hand-written loop over OpenAI's chat completions, or any API like them. */
export function openAiLoop(conversation: Conversation, { tools, system, signal }: LoopOptions = {}): OpenAiLoop {
  const all = withOwnTools(conversation, tools);
  return {
    async request<Message extends ChatMessage>(history: readonly Message[]) {
      const prepared = await conversation.prepare(openAiChat, history, all);
      const messages = prepared.messages as Message[];
      // Some servers take only one system message.
      const first = messages[0]?.role === "system" ? messages.shift() : undefined;
      const ours = [system, prepared.instructions].filter(Boolean).join("\n\n");
      return {
        messages: [
          first ? (openAiChat.extendRequest(first, ours) as Message) : { role: "system", content: ours },
          ...messages,
        ],
        tools: all
          .filter(({ name }) => prepared.tools.includes(name))
          .map(({ name, description, inputSchema }) => ({
            type: "function",
            function: { name, description, parameters: inputSchema },
          })),
      };
    },
    answer: (reply) =>
      Promise.all(
        (reply.tool_calls ?? []).map(async ({ id, function: call }) => {
          const { text } = await answerCall(
            conversation,
            all,
            { name: call?.name ?? "", input: call?.arguments },
            signal,
          );
          return { role: "tool" as const, tool_call_id: id, content: text };
        }),
      ),
  };
}
