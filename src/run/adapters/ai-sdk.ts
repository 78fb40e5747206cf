import { invalid, messageOf } from "../../base/errors.js";
import { forModel } from "../../base/messages/catalogue.js";
import type { Conversation } from "../conversation/conversation.js";
import type { AgentTool, ToolDescription } from "../tool.js";
import { aiSdkMessages, cacheUpTo, type SdkMessage } from "./ai-sdk-messages.js";
import { checkNames } from "./answer-call.js";

// This file imports nothing from the SDK, so it works with whichever of versions 6 and 7 the caller has.

type Execute = (input: unknown, options: { readonly abortSignal?: AbortSignal }) => unknown;

interface CallOptions {
  readonly prompt: readonly SdkMessage[];
  readonly tools?: readonly (ToolDescription & { readonly type: string })[];
  readonly toolChoice?: { readonly toolName?: string };
}

interface Model {
  readonly provider: string;
  doGenerate(options: CallOptions): unknown;
  doStream(options: CallOptions): unknown;
}

/**
 * Adds skills to a model and its tools, for `generateText`, `streamText` or a `ToolLoopAgent`.
 *
 * @example
 * await generateText({ ...withSkills(conversation, { model, tools }), messages, stopWhen: stepCountIs(30) });
 */
export function withSkills<GivenModel extends object, Tools extends Record<string, object> = Record<never, never>>(
  conversation: Conversation,
  { model, tools }: { readonly model: GivenModel; readonly tools?: Tools },
): { model: GivenModel; tools: NoInfer<Tools> } {
  if (typeof model !== "object") {
    throw invalid(forModel(`withSkills needs a model object, such as gateway("${model}"), not its name.`));
  }
  checkNames(conversation, Object.keys(tools ?? {}));
  const all = [
    ...Object.entries(tools ?? {}),
    ...conversation.ownTools.map((own) => [own.name, sdkTool(own)] as const),
  ];
  return {
    model: prepared(conversation, model as Model) as GivenModel,
    tools: Object.fromEntries(all.map(([name, tool]) => [name, guarded(conversation, name, tool)])) as Tools,
  };
}

/** Tools are hidden at the model, not with `activeTools`, so that a call to a hidden one still gets our answer. */
function prepared(conversation: Conversation, model: Model): Model {
  const prepare = async (options: CallOptions): Promise<CallOptions> => {
    const functions = options.tools?.filter(({ type }) => type === "function");
    const step = await conversation.prepare(aiSdkMessages, options.prompt, functions);
    // Anthropic takes four breakpoints at most, so the caller's own are left alone.
    const marks = model.provider.includes("anthropic") && !options.prompt.some(hasBreakpoint);
    const mark = (message: SdkMessage): SdkMessage => (marks ? cacheUpTo(message) : message);
    const own = step.messages[0]?.role === "system" ? step.messages[0] : undefined;
    const system = aiSdkMessages.extendRequest(own ?? { role: "system", content: "" }, step.instructions);
    const messages = step.messages.map((message, index) =>
      step.cachePoints.includes(index) ? mark(message) : message,
    );
    const shown = [...step.tools, options.toolChoice?.toolName];
    return {
      ...options,
      prompt: [mark(system), ...messages.slice(own ? 1 : 0)],
      tools: options.tools?.filter(({ type, name }) => type !== "function" || shown.includes(name)),
    };
  };
  return new Proxy(model, {
    get: (target, key) =>
      key === "doGenerate" || key === "doStream"
        ? async (options: CallOptions) => target[key](await prepare(options))
        : Reflect.get(target, key),
  });
}

function hasBreakpoint(message: SdkMessage): boolean {
  const parts: readonly object[] = typeof message.content === "string" ? [] : message.content;
  return [message, ...parts].some((part) => "cacheControl" in ((part as SdkMessage).providerOptions?.anthropic ?? {}));
}

function sdkTool({ description, inputSchema, execute }: AgentTool): object {
  const schema = (): object => structuredClone(inputSchema);
  const validate = (value: unknown): object => ({ value });
  return {
    description,
    inputSchema: {
      "~standard": { version: 1, vendor: "repertoire", validate, jsonSchema: { input: schema, output: schema } },
    },
    execute: ((input, { abortSignal }) => execute(input, { signal: abortSignal })) satisfies Execute,
  };
}

function guarded(conversation: Conversation, name: string, tool: { type?: string; execute?: Execute }): object {
  const execute = tool.execute?.bind(tool);
  if (!execute || tool.type === "provider") return tool;
  const whole: Execute = (input, options) => conversation.call(name, input, () => lastOf(execute(input, options)));
  const streaming: Execute = async function* (input, options) {
    const settle = await conversation.admit(name, input);
    let last: unknown;
    let failed = false;
    try {
      for await (last of execute(input, options) as AsyncIterable<unknown>) yield last;
    } catch (error) {
      [last, failed] = [messageOf(error), true];
      throw error;
    } finally {
      settle(last, failed);
    }
  };
  return { ...tool, execute: execute.constructor.name === "AsyncGeneratorFunction" ? streaming : whole };
}

/** A tool may return a stream of results, of which the last counts. */
async function lastOf(result: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(result))) return result;
  let last: unknown;
  for await (last of result as AsyncIterable<unknown>);
  return last;
}
