import { z } from "zod";
import { invalid } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import { MOST_NESTING, nestsDeeperThan } from "../../base/json.js";
import type { JsonRecord } from "../../base/json-records.js";
import type { Text } from "../../base/messages/message.js";
import { ownId, type Recorder } from "../../records/recorder.js";
import type { NewTask, Outcome } from "../../records/task.js";
import { messages, type Need, needs } from "./messages.js";
import { asText, recordFields } from "./plain-record.js";
import { atif, conversation, skillsSeenIn, type Trajectory } from "./trajectories.js";

/** What to assume of records that do not say. */
export interface RecordDefaults {
  readonly skills?: readonly string[];
  readonly success?: boolean;
  readonly failure?: string;
  /** It owns the ids, and hears of any that is repeated. */
  readonly recorder?: Pick<Recorder, "token" | "notice">;
}

type Fields = Record<string, unknown>;

const CONVERSATION_KEYS = ["messages", "traj", "trajectory"];

const NEEDS_BY_TYPE: Readonly<Record<string, Need>> = { array: "list", object: "object" };

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** Reads plain records, OpenAI-style conversations and ATIF trajectories. One bad record refuses them all. */
export function tasksFromRecords(records: readonly JsonRecord[], defaults: RecordDefaults = {}): NewTask[] {
  const oneConversation = records.length > 0 && records.every(({ value }) => isMessage(value));
  const whole = oneConversation
    ? [{ value: records.map(({ value }) => value), where: messages.conversation() }]
    : records;
  const tasks = whole.map(({ value, where }) => {
    if (!isObject(value)) throw invalid(messages.notObject({ place: where }));
    if (nestsDeeperThan(value, MOST_NESTING)) throw invalid(messages.tooDeep({ place: where, most: MOST_NESTING }));
    return taskFrom(Array.isArray(value) ? { messages: value } : withPlainKeys(value), where, defaults);
  });
  const latest = [...new Map(tasks.map((task, index) => [task.id ?? index, task])).values()];
  const replaced = tasks.length - latest.length;
  if (replaced > 0) defaults.recorder?.notice(messages.repeatedIds({ count: replaced }));
  return latest;
}

const isMessage = (value: unknown): boolean => isObject(value) && "role" in value && !("task" in value);

/** `rootCause` and `Root Cause` are `root_cause`. */
function withPlainKeys(fields: Fields): Fields {
  const plain = (key: string): string =>
    key
      .trim()
      .replace(/(?<=[a-z])(?=[A-Z])|[ -]+/g, "_")
      .toLowerCase();
  if (Object.keys(fields).every((key) => /^[a-z_]*$/.test(key))) return fields;
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [plain(key), value]));
}

function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, where: Text): z.output<Schema> {
  const result = schema.safeParse(value, {
    error: (issue): Need => (issue.code === "invalid_type" && NEEDS_BY_TYPE[issue.expected]) || "text",
  });
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  const fault = { place: where, problem: needs[message as Need]() };
  throw invalid(
    path.length > 0 ? messages.wrongField({ ...fault, field: z.core.toDotPath(path) }) : messages.wrongValue(fault),
  );
}

function trajectoryIn(fields: Fields, where: Text): Trajectory | undefined {
  if (/^atif/i.test(String(fields.schema_version))) return checked(atif, fields, where);
  const key = CONVERSATION_KEYS.find((name) => fields[name]);
  if (!key) return undefined;
  const inner = fields[key];
  return checked(
    isObject(inner) && "steps" in inner ? atif : conversation,
    inner,
    messages.inside({ place: where, key }),
  );
}

function taskFrom(fields: Fields, where: Text, defaults: RecordDefaults): NewTask {
  const record = checked(recordFields, fields, where);
  const trajectory = trajectoryIn(fields, where);
  // Beside a conversation, `task` is often a benchmark's number for it.
  const task = /\s|\P{ASCII}/u.test(record.task ?? "") ? record.task : (trajectory?.task ?? record.task);
  if (!task) throw invalid((trajectory ? messages.noUserMessage : messages.noTask)({ place: where }));
  const named = [...record.skills, ...record.skill];
  const others = defaults.skills?.length ? defaults.skills : skillsSeenIn(trajectory?.actions ?? []);
  const told = record.failure ? false : (record.success ?? rewarded(fields));
  const success = told ?? (defaults.failure ? false : defaults.success);
  const outcome: Outcome = success === undefined ? "unknown" : success ? "success" : "failure";
  const failure = record.failure ?? asText(fields.error) ?? asText(fields.feedback) ?? defaults.failure;
  // Two plain records that read the same are two runs, but a trajectory that comes again is the same run.
  const id = record.id ? `record:${record.id}` : trajectory && `trajectory:${contentHash(JSON.stringify(fields))}`;
  return {
    id: id && ownId(defaults.recorder ?? {}, id),
    at: record.at ?? record.timestamp ?? trajectory?.at,
    task,
    skills: named.length > 0 ? named : others.map((skill) => ({ skill })),
    actions: [record.action_sequence, record.actions].find((list) => list.length > 0) ?? trajectory?.actions,
    outcome,
    failure: outcome === "failure" ? failure : undefined,
    rootCause: record.root_cause,
    patch: record.patch,
    correction: record.correction,
    source: trajectory ? "trajectory" : "record",
    session: record.session ?? trajectory?.session,
  };
}

/** A checker's reward: only the full one is a success. */
function rewarded(fields: Fields): boolean | undefined {
  const reward = asText(fields.reward ?? (isObject(fields.extra) ? fields.extra.reward : undefined));
  return Number.isFinite(Number(reward)) ? Number(reward) >= 1 : undefined;
}
