import {
  type AgentMiddleware,
  AIMessage,
  type BaseMessage,
  createMiddleware,
  HumanMessage,
  ToolMessage,
  tool,
} from "langchain";
import { messageOf } from "../../base/errors.js";
import type { Conversation, Settle } from "../conversation/conversation.js";
import { type MessageFormat, textOf, withText } from "../conversation/message-format.js";
import type { ToolDescription } from "../tool.js";

const failure = (id: string, name: string, content: string): ToolMessage =>
  new ToolMessage({ tool_call_id: id, name, content, status: "error" });

const messages: MessageFormat<BaseMessage, ToolMessage> = {
  requestIn: (message) => (HumanMessage.isInstance(message) ? textOf(message.content) : undefined),
  callsIn: (message) =>
    AIMessage.isInstance(message)
      ? [...(message.tool_calls ?? []), ...(message.invalid_tool_calls ?? [])].flatMap(({ id, name = "" }) =>
          id ? { id, name } : [],
        )
      : [],
  resultsIn: (message) =>
    ToolMessage.isInstance(message) ? { results: [[message.tool_call_id, message]] } : undefined,
  speaks: ({ content }) => textOf(content).trim() !== "",
  withoutCalls(message, name) {
    const { id, content, additional_kwargs, tool_calls = [], invalid_tool_calls = [] } = message as AIMessage;
    const reasons = Object.keys(additional_kwargs).some((key) => /reasoning|thought/.test(key));
    if (typeof content !== "string" || reasons || invalid_tool_calls.length > 0) return undefined;
    return new AIMessage({ id, content, tool_calls: tool_calls.filter((call) => call.name !== name) });
  },
  failure: ({ id, name }, text) => failure(id, name, text),
  answer: (results) => results,
  extendRequest: ({ id, name, content, additional_kwargs }, text) =>
    new HumanMessage({ id, name, additional_kwargs, content: withText(content, text) }),
  extendResult: ({ id, name, content, tool_call_id, status }, text) =>
    new ToolMessage({ id, name, tool_call_id, status, content: withText(content, text) }),
};

/** A tool that runs here, not at the provider. */
const isOurs = (given: object): given is ToolDescription => "invoke" in given;

/**
 * Middleware that gives a LangChain agent skills.
 *
 * @example
 * createAgent({ model, tools, middleware: [skillsMiddleware(conversation)] });
 */
export function skillsMiddleware(conversation: Conversation): AgentMiddleware {
  return createMiddleware({
    name: "RepertoireSkills",
    tools: conversation.ownTools.map(({ name, description, inputSchema, execute }) =>
      tool(async (input: unknown, { signal }: { signal?: AbortSignal }) => execute(input, { signal }), {
        name,
        description,
        schema: structuredClone(inputSchema) as never,
      }),
    ),

    async wrapModelCall(request, handler) {
      const step = await conversation.prepare(messages, request.messages, (request.tools as object[]).filter(isOurs));
      return handler({
        ...request,
        systemMessage: request.systemMessage.concat(`\n\n${step.instructions}`),
        messages: step.messages,
        tools: request.tools.filter((given) => !isOurs(given) || step.tools.includes(given.name)),
      });
    },

    async wrapToolCall(request, handler) {
      const { id = "", name, args } = request.toolCall;
      let settle: Settle | undefined;
      try {
        settle = await conversation.admit(name, args);
        const result = await handler(request);
        if (ToolMessage.isInstance(result)) settle(textOf(result.content), result.status === "error");
        else settle("");
        return result;
      } catch (error) {
        settle?.(messageOf(error), true);
        // An error that leaves a middleware ends the agent, which only an interrupt or an abort should.
        if (Object(error).is_bubble_up || request.runtime.signal?.aborted) throw error;
        return failure(id, name, messageOf(error));
      }
    },
  });
}
