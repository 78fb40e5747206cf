import { z } from "zod";
import type { Action, SkillUse } from "../../records/task.js";
import type { Need } from "./messages.js";

/** Any value as text: a string as it is, anything else as JSON, and nothing for nothing. */
export function asText(value: unknown): string | undefined {
  if (value === undefined || value === null || value === false) return undefined;
  return (typeof value === "string" ? value.trim() : JSON.stringify(value)) || undefined;
}

const anyText = z.unknown().transform(asText).optional();

export const identifier = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => asText(value));

const typedSuccess = z.stringbool({
  truthy: ["true", "yes", "1", "success", "是", "成功"],
  falsy: ["false", "no", "0", "failure", "否", "失败"],
  error: "boolean" satisfies Need,
});

/** True, false or unknown, as programs and spreadsheets write them. */
const successField = z.preprocess(
  (value) => (value === null || value === undefined ? undefined : String(value).trim() || undefined),
  typedSuccess.optional(),
);

const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const YEAR_2000_MS = 946_684_800_000;

/** An ISO 8601 time, or seconds or milliseconds since 1970. */
export const timestampField = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value, context) => {
    if (value === null || value === undefined || value === "") return undefined;
    const number = Number(value);
    const at = ISO_DATE.test(String(value)) ? Date.parse(String(value)) : number * (number < YEAR_2000_MS ? 1000 : 1);
    // A wrong clock must not put a task after every later one for good.
    if (at >= YEAR_2000_MS) return Math.min(at, Date.now());
    context.addIssue("time" satisfies Need);
    return z.NEVER;
  });

/** A list, or one string of items between `separators`. */
function listOf<Item extends z.ZodType>(item: Item, separators: RegExp): z.ZodType<z.output<Item>[]> {
  const split = (value: unknown): unknown =>
    (typeof value === "string" ? value.split(separators) : (value ?? [])) as unknown;
  const filled = (value: unknown): unknown =>
    Array.isArray(value) ? value.filter((entry) => asText(entry) !== undefined) : value;
  return z.preprocess((value) => filled(split(value)), z.array(item));
}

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
    context.addIssue("name" satisfies Need);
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
  task: z.union([z.string(), z.number()]).nullish().transform(asText),
  skills,
  skill: skills,
  action_sequence: actions,
  actions,
  success: successField,
  failure: anyText,
  root_cause: anyText,
  patch: anyText,
  correction: anyText,
  id: identifier,
  at: timestampField,
  timestamp: timestampField,
  session: identifier,
});
