import { sql } from "kysely";
import { batchesOf } from "../../base/collections.js";
import { invalid } from "../../base/errors.js";
import { FORGOTTEN } from "../../base/messages/stored.js";
import { atomically, countRows, renewStamp, type Store } from "../../base/store/store.js";
import { DAY_MS } from "../../base/time.js";
import { eraseDiagnoses } from "../../evolve/reflect/diagnoses.js";
import { storedKey } from "../../library/names.js";
import { findMarks, replaceMarks } from "../../records/marks.js";
import { blankText, requestsWithin, type Scope, tasksWithin, within } from "../../records/scope.js";
import type { Note } from "../../run/run.js";
import { keyName, skillKey } from "../../skill/skill.js";
import { relearnRouting } from "../../workspace/learn-routing.js";
import type { Workspace } from "../../workspace/workspace.js";
import { eraseDrafts, findDrafts, isInSkill } from "./erase-drafts.js";
import { eraseFiles } from "./erase-files.js";
import { freeSpace } from "./free-space.js";
import { messages } from "./messages.js";

/** Either `all`, or conditions that must all hold. */
export interface ForgetOptions {
  readonly all?: boolean;
  /** What happened more than so many days ago. */
  readonly olderThan?: number;
  /** One conversation, by the host's id. */
  readonly session?: string;
  /** What used this skill. */
  readonly skill?: string;
  /** What contains this text, in any case. */
  readonly matching?: string;
  /** Counts, and removes nothing. */
  readonly dryRun?: boolean;
}

export async function forgetText(workspace: Workspace, options: ForgetOptions): Promise<Forgotten> {
  const { all = false, olderThan, session, matching, dryRun = false } = options;
  if (all === [olderThan, session, options.skill, matching].some((condition) => condition !== undefined)) {
    throw invalid(messages.noScope());
  }
  const skill = options.skill && (await storedKey(workspace, options.skill));
  const before = olderThan === undefined ? undefined : Date.now() - olderThan * DAY_MS;
  return erase(workspace, { before, session, skill, matching }, dryRun);
}

export interface Forgotten {
  readonly dryRun: boolean;
  readonly tasks: number;
  readonly requests: number;
  readonly runs: number;
  readonly proposals: number;
  readonly marks: number;
  /** Skills whose examples had been handed in. Those that `teach` had a model write quote nobody, and stay. */
  readonly examples: number;
  /** Skills into which a lesson from the text was registered. Their files and versions stay as they are. */
  readonly keptInSkills: readonly string[];
}

/** Removes the text in a scope from every place that holds it. Rows stay, as counts and so that no import brings it back. */
export async function erase(workspace: Workspace, scope: Scope, dryRun = false): Promise<Forgotten> {
  const store = await workspace.store();
  const { erased, unused, records } = await atomically(store, async (transaction) => {
    const tasks = await tasksWithin(transaction, scope);
    const requests = await requestsWithin(transaction, scope);
    const runs = await findRuns(transaction, scope);
    const drafts = await findDrafts(transaction, scope, new Set(tasks));
    const keptInSkills = [...new Set(drafts.filter(isInSkill).map(({ skill }) => skill))];
    const counts = { tasks: tasks.length, requests: requests.length, runs: runs.length, proposals: drafts.length };
    const erased = { ...counts, ...(await eraseTeaching(transaction, scope, dryRun)), keptInSkills, dryRun };
    if (dryRun) return { erased, unused: [], records: [] };

    await eraseTrialErrors(transaction, scope);
    await eraseOutputs(transaction, scope, tasks.length > 0);
    await renewStamp(transaction, "history");
    await blankText(transaction, "tasks", tasks);
    await blankText(transaction, "requests", requests);
    for (const ids of batchesOf(tasks)) {
      await eraseDiagnoses(transaction, ids);
      await transaction.deleteFrom("cases").where("task_id", "in", ids).execute();
    }
    for (const run of runs) await eraseRun(transaction, run);
    return { erased, unused: await eraseDrafts(transaction, workspace.home, drafts), records: [...tasks, ...requests] };
  });
  if (dryRun) return erased;
  if (erased.tasks + erased.marks + erased.examples > 0)
    await relearnRouting({ ...workspace, store: async () => store });
  eraseFiles(workspace.home, scope, unused, new Set(records));
  await freeSpace(workspace, store, records.length);
  return erased;
}

async function eraseTeaching(
  store: Store,
  scope: Scope,
  dryRun: boolean,
): Promise<Pick<Forgotten, "marks" | "examples">> {
  // A person chose to keep these, so they do not expire.
  if (scope.storedUpTo) return { marks: 0, examples: 0 };
  const { skill, ...others } = scope;
  const rows = await store
    .selectFrom("request_marks")
    .select("id")
    .where(within(store, others, ["request_marks"]))
    .execute();
  const ids = new Set(rows.map(({ id }) => id));
  const marks = (await findMarks(store)).filter(
    ({ id, expected, not }) => ids.has(id) && (!skill || [...expected, ...not].map(skillKey).includes(keyName(skill))),
  );
  const given = sql<boolean>`given = 1 and ${within(store, scope, ["examples"], { skill: "skill" })}`;
  const examples = await countRows(store.selectFrom("examples").where(given));
  if (!dryRun && marks.length + examples > 0) {
    await replaceMarks(store, marks, []);
    await store.deleteFrom("examples").where(given).execute();
  }
  return { marks: marks.length, examples };
}

async function findRuns(store: Store, scope: Scope): Promise<{ id: string; notes: Note[] }[]> {
  const rows = await store
    .selectFrom("runs")
    .leftJoin("run_actions", "run_actions.run_id", "runs.id")
    .select(({ fn }) => ["id", "task", "failure", "notes", fn.count("action").as("actions")])
    .where(within(store, scope, ["runs", "run_actions"], { time: "updated_at", session: "session", skill: "skill" }))
    .groupBy("id")
    .execute();
  return rows.flatMap(({ id, task, failure, actions, ...row }) => {
    const notes: Note[] = JSON.parse(row.notes);
    return task || failure || Number(actions) > 0 || notes.some(({ text }) => text) ? [{ id, notes }] : [];
  });
}

/** An active run keeps its place, and can go on. */
async function eraseRun(store: Store, { id, notes }: { id: string; notes: readonly Note[] }): Promise<void> {
  const bare = notes.filter(({ kind }) => kind !== "ruled-out").map((note) => ({ ...note, text: "" }));
  await store
    .updateTable("runs")
    .set({ task: "", failure: null, notes: JSON.stringify(bare), revision: sql`revision + 1` })
    .where("id", "=", id)
    .execute();
  await store.deleteFrom("run_actions").where("run_id", "=", id).execute();
}

/** A trial keeps only a hash of its task, but a crashed evaluator's message may quote it. Scores stay, as evidence. */
async function eraseTrialErrors(store: Store, scope: Scope): Promise<void> {
  const condition = within(store, scope, ["trials"], {
    skill: (key) => sql`experiment in (select id from experiments where skill = ${key})`,
  });
  await store
    .updateTable("trials")
    .set({ error: FORGOTTEN })
    .where("error", "!=", FORGOTTEN)
    .where(condition)
    .execute();
}

/** A verification's outputs may quote any task, so all go with a forgotten one. They expire by their own age. */
async function eraseOutputs(store: Store, scope: Scope, hasTasks: boolean): Promise<void> {
  const reach = hasTasks && !scope.storedUpTo ? {} : scope;
  await store
    .deleteFrom("outputs")
    .where(within(store, reach, ["outputs"], { skill: "skill" }))
    .execute();
}
