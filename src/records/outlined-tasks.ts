import { type SelectQueryBuilder, sql } from "kysely";
import { batchesOf } from "../base/collections.js";
import type { Store, Tables } from "../base/store/store.js";
import { type Outline, outlineOf } from "./outline.js";
import type { Task } from "./task.js";
import { inBrief, type TaskFilter } from "./tasks.js";

type Verdict = "outcome" | "environmental" | "failure" | "rootCause" | "patch" | "correction";

/** How a task went, without its text and its actions. */
export interface OutlinedTask extends Pick<Task, "id" | "at" | "skills" | "project" | Verdict> {
  readonly outline: Outline;
}

type Range = Pick<TaskFilter, "since" | "afterSeq">;

function tasksIn(store: Store, { since, afterSeq = 0 }: Range): SelectQueryBuilder<Tables, "tasks", object> {
  const kept = store.selectFrom("tasks").where("seq", ">", afterSeq).where("task", "!=", "");
  return since === undefined ? kept : kept.where("at", ">=", since);
}

/** The tasks with an outcome, or with a cause and a remedy of their own; in the order saved, a page at a time. */
export async function* judgedOutlines(
  store: Store,
  { skill, ...range }: Range & Pick<TaskFilter, "skill">,
): AsyncGenerator<OutlinedTask[]> {
  let judged = tasksIn(store, range).where(
    sql<boolean>`(outcome <> 'unknown' or (root_cause is not null and patch is not null))`,
  );
  if (skill !== undefined) {
    judged = judged.where("id", "in", store.selectFrom("task_skills").select("task_id").where("skill", "=", skill));
  }
  const numbers = (await judged.select("seq").orderBy("seq").execute()).map(({ seq }) => seq);
  for (const batch of batchesOf(numbers)) {
    const rows = await store
      .selectFrom("tasks")
      .select(["id", "at", "skills", "project", "outline", "actions"])
      .select(["outcome", "environmental", "failure", "root_cause", "patch", "correction"])
      .where("seq", "in", batch)
      .orderBy("seq")
      .execute();
    yield rows.map(({ id, at, outcome, ...row }) => ({
      id,
      at,
      outcome,
      skills: JSON.parse(row.skills),
      project: row.project ?? undefined,
      environmental: row.environmental === 1,
      failure: row.failure ?? undefined,
      rootCause: row.root_cause ?? undefined,
      patch: row.patch ?? undefined,
      correction: row.correction ?? undefined,
      // Earlier releases stored no outline.
      outline: row.outline ? JSON.parse(row.outline) : outlineOf({ outcome, actions: JSON.parse(row.actions) }),
    }));
  }
}

/** The latest tasks of the wanted projects that no skill served; in the order saved, without their actions. */
export async function tasksWithoutSkill(
  store: Store,
  range: Range,
  isWanted: (project?: string) => boolean,
  limit: number,
): Promise<Task[]> {
  const unserved = tasksIn(store, range).where("skills", "=", "[]").orderBy("seq", "desc").limit(limit);
  const found: Task[] = [];
  for (let page = await inBrief(unserved); ; page = await inBrief(unserved.where("seq", "<", page.at(-1)!.seq))) {
    found.push(...page.filter(({ project }) => isWanted(project)));
    if (page.length < limit || found.length >= limit) return found.slice(0, limit).reverse();
  }
}
