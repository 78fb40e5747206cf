import type { Insertable, Selectable } from "kysely";
import { batchesOf } from "../base/collections.js";
import { atomically, type Store, type Tables } from "../base/store/store.js";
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
      await transaction
        .insertInto("tasks")
        .values(batch.map(toRow))
        .onConflict((clash) => clash.doNothing())
        .execute();
      const uses = batch.flatMap(({ id, at, skills, source, outcome, outcomeInferred, environmental }) =>
        skills.map(({ skill, version, inferred }) => ({
          task_id: id,
          skill,
          at,
          version: version ?? null,
          inferred: inferred ? 1 : 0,
          result: source === "label" ? ("label" as const) : environmental ? ("environmental" as const) : outcome,
          outcome_inferred: outcomeInferred ? 1 : 0,
        })),
      );
      for (const rows of batchesOf(uses)) {
        await transaction
          .insertInto("task_skills")
          .values(rows)
          .onConflict((clash) => clash.doNothing())
          .execute();
      }
    }
  });
}

export interface TaskFilter {
  readonly ids?: readonly string[];
  /** A skill's key. */
  readonly skill?: string;
  readonly outcome?: Outcome;
  readonly since?: number;
  /** Only tasks saved after this one. They then come in the order saved, where others come newest first. */
  readonly afterSeq?: number;
  readonly limit?: number;
}

export async function findTasks(store: Store, filter: TaskFilter = {}): Promise<StoredTask[]> {
  const { ids, skill, outcome, since, afterSeq, limit } = filter;
  if (ids?.length === 0) return [];
  let query = store.selectFrom("tasks").selectAll("tasks");
  // A forgotten task is only a count: there is nothing in it to learn from or to replay.
  query = ids ? query.where("tasks.id", "in", ids) : query.where("tasks.task", "!=", "");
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

function toRow(task: Task): Insertable<Tables["tasks"]> {
  return {
    id: task.id,
    at: task.at,
    task: task.task,
    skills: JSON.stringify(task.skills),
    actions: JSON.stringify(task.actions),
    outcome: task.outcome,
    outcome_inferred: Number(task.outcomeInferred),
    environmental: Number(task.environmental),
    completion: task.completion ?? null,
    failure: task.failure ?? null,
    root_cause: task.rootCause ?? null,
    patch: task.patch ?? null,
    correction: task.correction ?? null,
    source: task.source,
    session: task.session ?? null,
  };
}

export function taskFromRow(row: Selectable<Tables["tasks"]>): StoredTask {
  return {
    seq: row.seq,
    id: row.id,
    at: row.at,
    task: row.task,
    skills: JSON.parse(row.skills),
    actions: JSON.parse(row.actions),
    outcome: row.outcome,
    outcomeInferred: row.outcome_inferred === 1,
    environmental: row.environmental === 1,
    completion: row.completion ?? undefined,
    failure: row.failure ?? undefined,
    rootCause: row.root_cause ?? undefined,
    patch: row.patch ?? undefined,
    correction: row.correction ?? undefined,
    source: row.source,
    session: row.session ?? undefined,
  };
}
