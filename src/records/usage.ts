import { countRows, type Store } from "../base/store/store.js";
import { HOST_SOURCES } from "./sessions.js";
import type { SkillUse } from "./task.js";

export interface Uses {
  readonly count: number;
  readonly lastAt: number;
}

const LINKS = { loads: "request_skills", tasks: "task_skills", corrections: "correction_skills" } as const;

/** How often each skill was loaded, named by a task, or corrected; by its key. It reads only an index. */
export async function usesBySkill(store: Store, kind: keyof typeof LINKS, since = 0): Promise<Map<string, Uses>> {
  const rows = await store
    .selectFrom(LINKS[kind])
    .where("at", ">=", since)
    .groupBy("skill")
    .select(({ fn }) => ["skill", fn.countAll<number>().as("count"), fn.max("at").as("lastAt")])
    .execute();
  return new Map(rows.map((row) => [row.skill, row]));
}

/** The keys of the skills that were ever loaded, or seen in use. */
export async function usedSkills(store: Store): Promise<string[]> {
  const seen = store.selectFrom("task_skills").select("skill").where("inferred", "=", 0);
  return (await store.selectFrom("request_skills").select("skill").union(seen).execute()).map(({ skill }) => skill);
}

/** Whether a task names this version of a skill. */
export async function hasServed(store: Store, version: string): Promise<boolean> {
  return (await countRows(store.selectFrom("task_skills").where("version", "=", version))) > 0;
}

/** From `since` on, and before `until`. */
export function countRecords(
  store: Store,
  table: "tasks" | "requests",
  since: number,
  until = Number.MAX_SAFE_INTEGER,
): Promise<number> {
  return countRows(store.selectFrom(table).where("at", ">=", since).where("at", "<", until));
}

/** The tasks and requests that have not been forgotten. */
export async function countWithText(store: Store): Promise<number> {
  const tasks = await countRows(store.selectFrom("tasks").where("task", "!=", ""));
  return tasks + (await countRows(store.selectFrom("requests").where("request", "!=", "")));
}

export function countTurns(store: Store): Promise<number> {
  return countRows(store.selectFrom("tasks").where("source", "in", HOST_SOURCES));
}

/** The time of the first task or request; now, if there is none. */
export async function firstRecordAt(store: Store): Promise<number> {
  const first = async (table: "tasks" | "requests"): Promise<number> =>
    (await store.selectFrom(table).select("at").orderBy("at").limit(1).executeTakeFirst())?.at ?? Date.now();
  return Math.min(await first("tasks"), await first("requests"));
}

interface SkillsUsed {
  readonly at: number;
  readonly skills: readonly string[];
}

/** Routed requests and recorded tasks together, newest first. One that left both counts once. */
export async function latestUses(store: Store, limit: number): Promise<SkillsUsed[]> {
  const tasks = store.selectFrom("tasks").select(["id", "at", "skills"]).where("source", "!=", "run");
  const routed = store.selectFrom("requests").select(["id", "at", "loaded"]);
  const uses = new Map<string, SkillsUsed>();
  for (const { id, at, skills } of await tasks.orderBy("at", "desc").orderBy("seq", "desc").limit(limit).execute()) {
    uses.set(id, { at, skills: (JSON.parse(skills) as SkillUse[]).map(({ skill }) => skill) });
  }
  for (const { id, at, loaded } of await routed.orderBy("at", "desc").orderBy("seq", "desc").limit(limit).execute()) {
    uses.set(id, { at, skills: [...JSON.parse(loaded), ...(uses.get(id)?.skills ?? [])] });
  }
  return [...uses.values()].sort((one, other) => other.at - one.at).slice(0, limit);
}

/** Turns that used no skill although routing finds one, which their conversation had not loaded by then either. */
export function passedOverRequests(store: Store): Promise<{ skill: string; request: string }[]> {
  const seen = store.selectFrom("task_skills as seen").select("seen.skill").where("seen.inferred", "=", 0);
  const pasted = store.selectFrom("request_skills").select("request_id");
  return store
    .selectFrom("task_skills as fitting")
    .innerJoin("tasks", "tasks.id", "fitting.task_id")
    .select(({ fn, lit }) => ["fitting.skill", fn<string>("substr", ["tasks.task", lit(1), lit(200)]).as("request")])
    .where("fitting.inferred", "=", 1)
    .where("tasks.source", "in", HOST_SOURCES)
    .where("tasks.task", "!=", "")
    .where(({ not, exists, ref }) => not(exists(pasted.where("request_id", "=", ref("tasks.id")))))
    .where(({ not, exists, ref }) => not(exists(seen.where("seen.task_id", "=", ref("tasks.id")))))
    .where(({ not, exists, ref }) =>
      not(
        exists(
          seen
            .innerJoin("tasks as earlier", "earlier.id", "seen.task_id")
            .where("earlier.session", "=", ref("tasks.session"))
            .where("earlier.at", "<", ref("tasks.at"))
            .where("seen.skill", "=", ref("fitting.skill")),
        ),
      ),
    )
    .orderBy("tasks.at", "desc")
    .execute();
}
