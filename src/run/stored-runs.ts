import { notFound } from "../base/errors.js";
import type { Settings } from "../base/settings/settings.js";
import { fromRow } from "../base/store/rows.js";
import { atomically, countRows, insertNew, type Store } from "../base/store/store.js";
import { prepareAction, prepareTask } from "../records/prepare.js";
import type { Action, Task } from "../records/task.js";
import { saveTasks } from "../records/tasks.js";
import { messages } from "./messages.js";
import { afterChange, type Transition } from "./progress.js";
import type { Run, RunStatus } from "./run.js";

export interface RunFilter {
  readonly status?: RunStatus;
  /** A skill's key. */
  readonly skill?: string;
  /** Null selects the runs that belong to no session. */
  readonly session?: string | null;
  readonly project?: string;
  /** Only runs that changed at or after this time. */
  readonly since?: number;
  /** Default: 50. */
  readonly limit?: number;
  /** How many to skip. */
  readonly offset?: number;
}

export interface Moved {
  readonly run: Run;
  /** False for a retry. */
  readonly changed: boolean;
  /** The outcome of a run that has just ended. It is stored, but nothing has learnt from it yet. */
  readonly task?: Task;
}

/** A run whose id is already stored is left as it is. */
export async function insertRun(store: Store, run: Run): Promise<void> {
  await insertNew(store, "runs", [run]);
}

export async function findRun(store: Store, id: string): Promise<Run | undefined> {
  const row = await store.selectFrom("runs").selectAll().where("id", "=", id).executeTakeFirst();
  return row && fromRow("runs", row);
}

export async function getRun(store: Store, id: string): Promise<Run> {
  const run = await findRun(store, id);
  if (!run) throw notFound(messages.unknown({ run: id }));
  return run;
}

function runsMatching(store: Store, { status, skill, session, project, since }: RunFilter) {
  let query = store.selectFrom("runs");
  if (status) query = query.where("status", "=", status);
  if (skill) query = query.where("skill", "=", skill);
  if (session !== undefined) query = query.where("session", session === null ? "is" : "=", session);
  if (project) query = query.where("project", "=", project);
  if (since !== undefined) query = query.where("updated_at", ">=", since);
  return query;
}

/** The most recently changed first. */
export async function findRuns(store: Store, filter: RunFilter = {}): Promise<Run[]> {
  const { limit = 50, offset = 0 } = filter;
  const ordered = runsMatching(store, filter).selectAll().orderBy("updated_at", "desc").orderBy("id", "desc");
  return (await ordered.limit(limit).offset(offset).execute()).map((row) => fromRow("runs", row));
}

export const countRuns = (store: Store, filter: RunFilter): Promise<number> => countRows(runsMatching(store, filter));

/**
 * Applies a move exactly once, however many processes try. `seen` is the run as last read, which may be out of date.
 * `actions` are what the agent did since the last move, as `prepareAction` left them.
 */
export async function moveRun(
  store: Store,
  settings: Settings,
  seen: Run,
  move: Transition,
  actions: readonly Action[] = [],
): Promise<Moved> {
  for (let before = seen; ; before = await getRun(store, seen.id)) {
    const change = move(before, settings);
    if (!change) return { run: before, changed: false };
    const run = afterChange(before, change);
    const added = [...actions, ...(change.actions ?? []).map(prepareAction)];
    const moved = await atomically(store, async (transaction): Promise<Moved | undefined> => {
      if (!(await replaceProgress(transaction, run))) return undefined;
      if (run.status !== "active") return { run, changed: true, task: await keepOutcome(transaction, run, added) };
      const records = added.map((action) => ({ runId: run.id, action }));
      await insertNew(transaction, "run_actions", records);
      return { run, changed: true };
    });
    if (moved) return moved;
  }
}

/** False if another writer came first. */
async function replaceProgress(store: Store, run: Run): Promise<boolean> {
  const { id, step, status, failure, notes, revision, updatedAt } = run;
  const { numUpdatedRows } = await store
    .updateTable("runs")
    .set({ step, status, failure: failure ?? null, notes: JSON.stringify(notes), revision, updated_at: updatedAt })
    .where("id", "=", id)
    .where("revision", "=", revision - 1)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

/** It shares the transaction that ends the run, so no crash leaves an ended run without its outcome. */
async function keepOutcome(store: Store, run: Run, last: readonly Action[]): Promise<Task> {
  const rows = await store
    .selectFrom("run_actions")
    .select("action")
    .where("run_id", "=", run.id)
    .orderBy("seq")
    .execute();
  const task = prepareTask({
    id: `run-${run.id}`,
    task: run.task || run.name,
    skills: [{ skill: run.skill, version: run.version }],
    project: run.project,
    actions: [...rows.map(({ action }) => JSON.parse(action)), ...last],
    outcome: run.status === "succeeded" ? "success" : run.status === "failed" ? "failure" : "unknown",
    failure: run.failure,
    completion: (run.step - 1) / run.plan.steps.length,
    source: "run",
    session: run.session,
  });
  await saveTasks(store, [task]);
  await store.deleteFrom("run_actions").where("run_id", "=", run.id).execute();
  return task;
}
