import {
  type Agent,
  type AgentInputItem,
  type FunctionCallResultItem,
  type FunctionTool,
  type Model,
  type ModelProvider,
  type ModelRequest,
  Runner,
  type Tool,
  tool,
} from "@openai/agents";
import { invalid, messageOf } from "../../base/errors.js";
import { forModel } from "../../base/messages/catalogue.js";
import type { Conversation, Settle } from "../conversation/conversation.js";
import { type MessageFormat, mindingReasoning, textOf, withText } from "../conversation/message-format.js";
import type { AgentTool } from "../tool.js";
import { checkNames, parseInput } from "./answer-call.js";

/** How the SDK words an error that it has turned into a result. */
const FAILED = /^An error occurred while running the tool/;

const items: MessageFormat<AgentInputItem, FunctionCallResultItem> = {
  requestIn: (item) => ("role" in item && item.role === "user" ? textOf(item.content) : undefined),
  callsIn: (item) => (item.type === "function_call" ? [{ id: item.callId, name: item.name }] : []),
  resultsIn: (item) => (item.type === "function_call_result" ? { results: [[item.callId, item]] } : undefined),
  callsStandAlone: true,
  speaks: () => false,
  withoutCalls: () => undefined,
  failure: ({ id, name }, output) => ({ type: "function_call_result", callId: id, name, status: "completed", output }),
  answer: (results) => results,
  extendRequest: (item, text) =>
    "role" in item && item.role === "user" ? { ...item, content: withText(item.content, text, "input_text") } : item,
  extendResult(item, text) {
    const { output } = item;
    if (typeof output === "string" || Array.isArray(output))
      return { ...item, output: withText(output, text, "input_text") };
    return output.type === "text" ? { ...item, output: { ...output, text: withText(output.text, text) } } : item;
  },
};

/**
 * A copy of an agent that has skills. If the agent only names its model, `modelProvider` finds it.
 *
 * @example
 * await run(withSkills(conversation, agent), "分析 feedback.csv 里的用户反馈", { maxTurns: 30 });
 */
// biome-ignore lint/suspicious/noExplicitAny: the SDK's own way of saying "any agent"
export function withSkills<Given extends Agent<any, any>>(
  conversation: Conversation,
  agent: Given,
  { modelProvider }: { readonly modelProvider?: ModelProvider } = {},
): Given {
  checkNames(
    conversation,
    agent.tools.map(({ name }) => name),
  );
  const resolve = async (): Promise<Model> =>
    typeof agent.model === "object"
      ? agent.model
      : (modelProvider ?? new Runner().config.modelProvider).getModel(agent.model || undefined);
  const model: Model = {
    getResponse: async (request) => (await resolve()).getResponse(await prepare(conversation, request)),
    async *getStreamedResponse(request) {
      yield* (await resolve()).getStreamedResponse(await prepare(conversation, request));
    },
  };
  const tools = [...agent.tools, ...conversation.ownTools.map(sdkTool)].map((each) => guarded(conversation, each));
  const copy = agent.clone({ model, tools, modelSettings: agent.modelSettings });
  const fromServers = copy.getMcpTools.bind(copy);
  copy.getMcpTools = async (...given) => (await fromServers(...given)).map((each) => guarded(conversation, each));
  return copy as Given;
}

/** Tools are hidden at the model, not with `isEnabled`, as a call to a disabled tool would end the run. */
async function prepare(conversation: Conversation, request: ModelRequest): Promise<ModelRequest> {
  if (request.previousResponseId || request.conversationId) {
    throw invalid(
      forModel(
        "Skills cannot be recycled from a history that the server keeps. Use a session or result.history in place of previousResponseId and conversationId.",
      ),
    );
  }
  const input = typeof request.input === "string" ? [{ role: "user" as const, content: request.input }] : request.input;
  const functions = request.tools.filter((each) => each.type === "function");
  const step = await conversation.prepare(mindingReasoning(items, input), input, functions);
  const shown = [...step.tools, request.modelSettings.toolChoice];
  return {
    ...request,
    systemInstructions: withText(request.systemInstructions, step.instructions),
    input: step.messages,
    tools: request.tools.filter(({ type, name }) => type !== "function" || shown.includes(name)),
  };
}

function sdkTool({ name, description = "", inputSchema, execute }: AgentTool): Tool {
  return tool({
    name,
    description,
    parameters: inputSchema as never,
    strict: false,
    execute: (input, _context, details) => execute(input, { signal: details?.signal }),
  });
}

function guarded<Context>(conversation: Conversation, given: Tool<Context>): Tool<Context> {
  if (given.type !== "function") return given;
  const invoke: FunctionTool<Context>["invoke"] = async (context, input, details) => {
    let settle: Settle;
    try {
      settle = await conversation.admit(given.name, parseInput(input));
    } catch (refusal) {
      return messageOf(refusal);
    }
    try {
      const result = await given.invoke(context, input, details);
      settle(result, typeof result === "string" && FAILED.test(result));
      return result;
    } catch (error) {
      settle(messageOf(error), true);
      throw error;
    }
  };
  return { ...given, invoke };
}
