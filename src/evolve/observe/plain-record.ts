import { z } from "zod";
import type { Action, SkillUse } from "../../records/task.js";
import { anyText, asText, identifier, listOf, moment, verdict } from "./fields.js";

/** One task, as `record` takes it. Only `task` is required. */
export interface TaskRecord {
  readonly task: string;
  /** With none, the task is attributed by routing it. */
  readonly skills?: readonly (string | { readonly name: string; readonly version?: string })[];
  readonly action_sequence?: readonly (
    | string
    | { readonly name: string; readonly input?: unknown; readonly result?: unknown; readonly error?: unknown }
  )[];
  readonly success?: boolean;
  /** What went wrong. It implies no success. */
  readonly failure?: string;
  readonly root_cause?: string;
  /** The change that would help, in words. */
  readonly patch?: string;
  /** What the user said to put the agent right. */
  readonly correction?: string;
  /** Recording an id again replaces the task. */
  readonly id?: string;
  /** An ISO 8601 time, or milliseconds since 1970. Default: now. */
  readonly at?: string | number;
  readonly session?: string;
}

const firstOf = (fields: Record<string, unknown>, ...names: string[]): string | undefined =>
  names.map((name) => asText(fields[name])).find(Boolean);

/** An item that is a bare name, or an object with its name under one of `keys`. */
function named(...keys: string[]): z.ZodType<Record<string, unknown> & { name: string }> {
  return z.unknown().transform((value, context) => {
    const fields = (typeof value === "object" ? value : { name: value }) as Record<string, unknown>;
    const name = firstOf(fields, "name", ...keys);
    if (name) return { ...fields, name };
    context.addIssue('must be a name, or an object with a "name"');
    return z.NEVER;
  });
}

const skill = named("skill").transform(({ name, version }): SkillUse => ({ skill: name, version: asText(version) }));

const action = named("tool", "action", "script", "step").transform(
  (fields): Action => ({
    name: fields.name,
    input: firstOf(fields, "input", "arguments", "args"),
    result: firstOf(fields, "result", "output", "error"),
    failed: Boolean(fields.error ?? fields.failed) || fields.success === false || fields.ok === false,
  }),
);

const skills = listOf(skill, /[,，;；、]/);
const actions = listOf(action, /-+>|=>|[→,，;；\n]/);

/** The fields that a plain record and a trajectory may both have. */
export const recordFields = z.object({
  task: z.union([z.string(), z.number()], "must be text").nullish().transform(asText),
  skills,
  skill: skills,
  action_sequence: actions,
  actions,
  success: verdict,
  failure: anyText,
  root_cause: anyText,
  patch: anyText,
  correction: anyText,
  id: identifier,
  at: moment,
  timestamp: moment,
  session: identifier,
});
