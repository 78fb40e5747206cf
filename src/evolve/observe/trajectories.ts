import { z } from "zod";
import { parseJsonOr } from "../../base/json.js";
import { skillsInCall } from "../../hosts/skill-calls.js";
import type { Action } from "../../records/task.js";
import type { Need } from "./messages.js";
import { asText, identifier, timestampField } from "./plain-record.js";

/** What a conversation shows of a task. Its outcome is told beside it, if at all. */
export interface Trajectory {
  readonly task?: string;
  readonly actions: readonly Action[];
  readonly at?: number;
  readonly session?: string;
}

/** A string, or a list of parts of which those with text count. */
const content = z
  .unknown()
  .optional()
  .transform((value) =>
    Array.isArray(value)
      ? asText(value.map((part) => asText(part?.text ?? part?.content) ?? "").join("\n"))
      : asText(value),
  );

const ERROR_RESULT = /^\W{0,3}(?:error\b|exception\b|traceback\b|tool_use_error|错误)/i;

function actionOf(name: string, input: unknown, result: string | undefined, flagged: unknown): Action {
  return { name, input: asText(input), result, failed: flagged === true || ERROR_RESULT.test(result ?? "") };
}

const call = z.object({ name: z.string(), arguments: z.unknown().optional() });

const message = z.object({
  role: z.string(),
  content,
  tool_calls: z.array(z.preprocess(flattenCall, call.extend({ id: identifier }))).nullish(),
  function_call: call.nullish(),
  tool_call_id: identifier,
  error: z.unknown().optional(),
});

function flattenCall(value: unknown): unknown {
  const nested = (value as { function?: unknown } | null)?.function;
  return nested ? { ...(value as object), ...nested } : value;
}

/** Messages of OpenAI's Chat Completions. */
export const conversation = z.array(message, "messages" satisfies Need).transform((messages): Trajectory => {
  const actions: Action[] = [];
  let unanswered: { id?: string; index: number }[] = [];
  for (const { role, content, tool_calls, function_call, tool_call_id, error } of messages) {
    const calls = tool_calls ?? (function_call ? [{ ...function_call, id: undefined }] : []);
    if (calls.length > 0) unanswered = calls.map(({ id }, offset) => ({ id, index: actions.length + offset }));
    for (const { name, arguments: input } of calls) actions.push(actionOf(name, input, undefined, false));
    if (role !== "tool" && role !== "function") continue;
    // Results without ids answer the calls in order.
    const place = tool_call_id ? unanswered.findIndex(({ id }) => id === tool_call_id) : 0;
    const [answered] = place < 0 ? [] : unanswered.splice(place, 1);
    if (!answered) continue;
    const { name, input } = actions[answered.index]!;
    actions[answered.index] = actionOf(name, input, content, error);
  }
  return { task: messages.find(({ role, content }) => role === "user" && content)?.content, actions };
});

const atifResult = z.object({ source_call_id: identifier, content, extra: z.looseObject({}).nullish() });

const atifStep = z.object({
  source: z.string(),
  message: content,
  timestamp: timestampField,
  tool_calls: z
    .array(z.object({ tool_call_id: identifier, function_name: z.string(), arguments: z.unknown().optional() }))
    .nullish(),
  observation: z.object({ results: z.array(atifResult).nullish() }).nullish(),
});

/** The Agent Trajectory Interchange Format. */
export const atif = z.object({ session_id: identifier, steps: z.array(atifStep) }).transform(
  ({ session_id, steps }): Trajectory => ({
    task: steps.find(({ source, message }) => source === "user" && message)?.message,
    at: steps.findLast(({ timestamp }) => timestamp)?.timestamp,
    session: session_id,
    actions: steps.flatMap(({ tool_calls, observation }) =>
      (tool_calls ?? []).map(({ tool_call_id, function_name, arguments: input }, place) => {
        const result = observation?.results?.find(({ source_call_id }, index) =>
          source_call_id ? source_call_id === tool_call_id : index === place,
        );
        return actionOf(function_name, input, result?.content, result?.extra?.tool_result_is_error);
      }),
    ),
  }),
);

/** The skills that a trajectory activated, or whose SKILL.md it read. */
export function skillsSeenIn(actions: readonly Action[]): string[] {
  return actions
    .filter(({ name, input, failed }) => !failed && /skill/i.test(name + input))
    .flatMap(({ name, input = "" }) => skillsInCall(name, parseJsonOr(input, input)))
    .flatMap(({ skill, how }) => (how === "edited" ? [] : skill));
}
