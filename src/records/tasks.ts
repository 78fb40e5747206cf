import type { Selectable, SelectQueryBuilder } from "kysely";
import { batchesOf } from "../base/collections.js";
import { fromRow, type NewRecord } from "../base/store/rows.js";
import { atomically, insertNew, type Store, type Tables } from "../base/store/store.js";
import { columnsOf } from "../base/store/tables.js";
import { outlineOf } from "./outline.js";
import { packActions, unpackActions } from "./packed-actions.js";
import type { Outcome, Task } from "./task.js";

export interface StoredTask extends Task {
  /** Grows with every save. */
  readonly seq: number;
}

/** Stores tasks that `prepareTask` made, all or none, each in place of any earlier one with its id. */
export async function saveTasks(store: Store, tasks: readonly Task[]): Promise<void> {
  const latest = [...new Map(tasks.map((task) => [task.id, task])).values()];
  await atomically(store, async (transaction) => {
    // Imported here, as a prompt's process loads this file and must not load Kysely.
    const { lockKeys } = await import("../base/store/engine.js");
    await lockKeys(
      transaction,
      latest.map(({ id }) => id),
    );
    for (const batch of batchesOf(latest)) {
      const ids = batch.map(({ id }) => id);
      await transaction.deleteFrom("tasks").where("id", "in", ids).execute();
      await insertNew(transaction, "tasks", batch.map(packed));
      await insertNew(transaction, "task_skills", batch.flatMap(usesOf));
    }
  });
}

function packed(task: Task): NewRecord<"tasks"> {
  const packedActions = task.actions.length > 0 ? packActions(task.actions) : undefined;
  return { ...task, actions: [], packedActions, outline: outlineOf(task) };
}

function usesOf({ id, at, skills, outcome, outcomeInferred, environmental }: Task): NewRecord<"task_skills">[] {
  const result = environmental ? "environmental" : outcome;
  return skills.map(({ inferred = false, ...use }) => ({ ...use, taskId: id, at, inferred, result, outcomeInferred }));
}

export interface TaskFilter {
  readonly ids?: readonly string[];
  /** A skill's key. */
  readonly skill?: string;
  /** The task's whole text. */
  readonly text?: string;
  readonly outcome?: Outcome;
  readonly since?: number;
  /** Only tasks saved after this one. They then come in the order saved, where others come newest first. */
  readonly afterSeq?: number;
  readonly limit?: number;
}

export async function findTasks(store: Store, filter: TaskFilter = {}): Promise<StoredTask[]> {
  const { ids, skill, text, outcome, since, afterSeq, limit } = filter;
  if (ids?.length === 0) return [];
  let query = store.selectFrom("tasks").selectAll("tasks");
  // A forgotten task is only a count: there is nothing in it to learn from or to replay.
  query = ids ? query.where("tasks.id", "in", ids) : query.where("tasks.task", "!=", "");
  if (text !== undefined) query = query.where("tasks.task", "=", text);
  if (outcome) query = query.where("tasks.outcome", "=", outcome);
  if (since !== undefined) query = query.where("tasks.at", ">=", since);
  if (afterSeq !== undefined) query = query.where("tasks.seq", ">", afterSeq).orderBy("tasks.seq");
  if (limit !== undefined) query = query.limit(limit);
  const ordered = skill
    ? query
        .innerJoin("task_skills", "task_skills.task_id", "tasks.id")
        .where("task_skills.skill", "=", skill)
        .orderBy("task_skills.at", "desc")
        .orderBy("tasks.seq", "desc")
    : query.orderBy("tasks.at", "desc").orderBy("tasks.seq", "desc");
  return (await ordered.execute()).map(taskFromRow);
}

export function taskFromRow(row: Selectable<Tables["tasks"]>): StoredTask {
  const { packedActions, outline: _, ...task } = fromRow("tasks", row);
  return packedActions ? { ...task, actions: unpackActions(packedActions) } : task;
}

/** Those of the ids that are stored. */
export async function storedTaskIds(store: Store, ids: readonly string[]): Promise<string[]> {
  return (await store.selectFrom("tasks").select("id").where("id", "in", ids).execute()).map(({ id }) => id);
}

/** The `seq` of the row saved last, or of the one so many before it; 0 if there is none. */
export async function lastSeq(store: Store, table: "tasks" | "requests" = "tasks", before = 0): Promise<number> {
  const newestFirst = store.selectFrom(table).select("seq").orderBy("seq", "desc");
  return (await newestFirst.limit(1).offset(before).executeTakeFirst())?.seq ?? 0;
}

/** Routing learns only from how a task starts. */
const TEXT_READ = 4_000;

/** The latest tasks after `afterSeq` with choices, or an outcome that is not the environment's; in the order saved. */
export async function outcomesAfter(store: Store, afterSeq: number, limit: number): Promise<Task[]> {
  const judged = store
    .selectFrom("tasks")
    .where((is) => is("choices", "is not", null).or(is("outcome", "!=", "unknown").and("environmental", "=", 0)));
  return (await inBrief(judged.where("seq", ">", afterSeq).orderBy("seq", "desc").limit(limit))).reverse();
}

/** The tasks from a time on whose outcome is known and not the environment's, in the order saved. */
export function judgedTasksSince(store: Store, since: number): Promise<Task[]> {
  const judged = store.selectFrom("tasks").where("outcome", "!=", "unknown").where("environmental", "=", 0);
  return inBrief(judged.where("at", ">=", since).orderBy("seq"));
}

export async function tasksNumbered(store: Store, numbers: readonly number[]): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const batch of batchesOf(numbers))
    tasks.push(...(await inBrief(store.selectFrom("tasks").where("seq", "in", batch))));
  return tasks;
}

/** It leaves out the actions, which are most of their bytes, and reads only the start of the task itself. */
export async function inBrief(query: SelectQueryBuilder<Tables, "tasks", object>): Promise<StoredTask[]> {
  const unread = { actions: "[]", packed_actions: null, outline: null };
  const columns = columnsOf("tasks").flatMap(([name]) =>
    name === "task" || name in unread ? [] : (name as keyof Tables["tasks"]),
  );
  const rows = await query
    .select(columns)
    .select(({ fn, lit }) => fn<string>("substr", ["task", lit(1), lit(TEXT_READ)]).as("task"))
    .execute();
  return rows.map((row) => taskFromRow(Object.assign(row, unread)));
}
