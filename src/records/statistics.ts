import { type RawBuilder, type SelectQueryBuilder, sql } from "kysely";
import type { Store, Tables } from "../base/store/store.js";

export interface Tally {
  /** Every task, whatever its outcome. */
  readonly runs: number;
  readonly successes: number;
  /** Without those that the environment caused. */
  readonly failures: number;
  readonly environmental: number;
  /** Tasks that routing attributed to the skill. */
  readonly inferred: number;
  /** Successes among successes and failures; null before there is either. */
  readonly successRate: number | null;
  readonly firstAt: number;
  readonly lastAt: number;
}

export interface SkillStatistics extends Tally {
  /** The skill's key. */
  readonly skill: string;
  /** Successes since its last failure. */
  readonly streak: number;
}

export interface VersionStatistics extends Tally {
  /** Null for tasks whose version is not known. */
  readonly version: string | null;
}

export interface StatisticsFilter {
  /** A skill's key. */
  readonly skill?: string;
  readonly since?: number;
  /** Leaves out tasks that routing attributed, for decisions that give credit or blame. */
  readonly seenOnly?: boolean;
}

const SUCCEEDED = sql<boolean>`result = 'success'`;
const FAILED = sql<boolean>`result = 'failure'`;

const countOf = (condition: RawBuilder<boolean>): RawBuilder<number> =>
  sql<number>`sum(case when ${condition} then 1 else 0 end)`;

const TALLY = [
  sql<number>`count(*)`.as("runs"),
  countOf(SUCCEEDED).as("successes"),
  countOf(FAILED).as("failures"),
  countOf(sql`result = 'environmental'`).as("environmental"),
  countOf(sql`task_skills.inferred = 1`).as("inferred"),
  sql<number>`min(at)`.as("firstAt"),
  sql<number>`max(at)`.as("lastAt"),
] as const;

function uses(
  store: Store,
  { skill, since, seenOnly }: StatisticsFilter,
): SelectQueryBuilder<Tables, "task_skills", object> {
  let query = store.selectFrom("task_skills");
  if (skill !== undefined) query = query.where("task_skills.skill", "=", skill);
  if (since !== undefined) query = query.where("task_skills.at", ">=", since);
  return seenOnly ? query.where("task_skills.inferred", "=", 0) : query;
}

function withRate<Counts extends Omit<Tally, "successRate">>(counts: Counts): Counts & Tally {
  const { successes, failures } = counts;
  return { ...counts, successRate: successes + failures > 0 ? successes / (successes + failures) : null };
}

/** One entry for each skill that has a recorded task, in the order of their keys. */
export async function skillStatistics(store: Store, filter: StatisticsFilter = {}): Promise<SkillStatistics[]> {
  const rows = await uses(store, filter)
    .select(["task_skills.skill", ...TALLY])
    .groupBy("task_skills.skill")
    .orderBy("task_skills.skill")
    .execute();
  const streaks = await streaksOf(store, filter);
  return rows.map((row) => ({ ...withRate(row), streak: streaks.get(row.skill) ?? row.successes }));
}

/** The successes since the last failure, for each skill that has one. */
async function streaksOf(store: Store, filter: StatisticsFilter): Promise<Map<string, number>> {
  const lastFailures = uses(store, filter)
    .where(FAILED)
    .select(["skill", sql<number>`max(at)`.as("at")])
    .groupBy("skill");
  // Tasks recorded together share a time, so their order comes from the tasks' own table.
  const newestFirst = store
    .selectFrom(lastFailures.as("failed"))
    // SQLite takes a cross join in the order written, and so starts from the few failures.
    .crossJoin("task_skills as later")
    .whereRef("later.skill", "=", "failed.skill")
    .whereRef("later.at", ">=", "failed.at")
    .where(sql<boolean>`(${SUCCEEDED} or ${FAILED})`)
    .$if(filter.seenOnly === true, (query) => query.where("later.inferred", "=", 0))
    .select([
      "later.skill",
      "later.result",
      sql<number>`row_number() over (partition by later.skill
        order by later.at desc, (select seq from tasks where id = later.task_id) desc)`.as("age"),
    ]);
  const rows = await store
    .selectFrom(newestFirst.as("judged"))
    .select(["skill", sql<number>`min(age)`.as("age")])
    .where(FAILED)
    .groupBy("skill")
    .execute();
  return new Map(rows.map(({ skill, age }) => [skill, age - 1]));
}

/** How each version of one skill has done, in the order in which they first served. Attributed tasks do not count. */
export async function versionStatistics(store: Store, skill: string): Promise<VersionStatistics[]> {
  const rows = await uses(store, { skill, seenOnly: true })
    .select(["task_skills.version", ...TALLY])
    .groupBy("task_skills.version")
    .orderBy("firstAt")
    .execute();
  return rows.map(withRate);
}

/** The tasks in which a skill was seen in use. One that used several counts once, unlike in a sum over skills. */
export function overallOutcomes(
  store: Store,
  since: number,
): Promise<{ successes: number; failures: number; inferred: number }> {
  const tasksWhere = (condition: RawBuilder<boolean>): RawBuilder<number> =>
    sql<number>`count(distinct case when ${condition} then task_id end)`;
  return uses(store, { since, seenOnly: true })
    .where("result", "in", ["success", "failure"])
    .select([
      tasksWhere(SUCCEEDED).as("successes"),
      tasksWhere(FAILED).as("failures"),
      tasksWhere(sql`outcome_inferred = 1`).as("inferred"),
    ])
    .executeTakeFirstOrThrow();
}

/** For each skill, the tasks that routing attributed to it, and its own outcomes that were guessed from a transcript. */
export function inferredCounts(
  store: Store,
  since: number,
): Promise<{ skill: string; attributed: number; outcomes: number }[]> {
  const guessed = sql<boolean>`result <> 'environmental' and outcome_inferred = 1 and inferred = 0`;
  return store
    .selectFrom("task_skills")
    .where("at", ">=", since)
    .groupBy("skill")
    .select(["skill", countOf(sql`inferred = 1`).as("attributed"), countOf(guessed).as("outcomes")])
    .execute();
}

export interface KnownOutcome {
  readonly success: boolean;
  readonly session: string | null;
  readonly version: string | null;
}

/** The successes and failures of a skill that was seen in use, in the order saved. */
export async function knownOutcomes(store: Store, skill: string, since: number): Promise<KnownOutcome[]> {
  const rows = await uses(store, { skill, since, seenOnly: true })
    .where("result", "in", ["success", "failure"])
    .innerJoin("tasks", "tasks.id", "task_skills.task_id")
    .select(["result", "session", "version"])
    .orderBy("tasks.seq")
    .execute();
  return rows.map(({ result, ...row }) => ({ ...row, success: result === "success" }));
}
