import { type RawBuilder, type SelectQueryBuilder, sql } from "kysely";
import type { Store, Tables } from "../store/store.js";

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

const SUCCEEDED = sql<boolean>`tasks.outcome = 'success'`;
const FAILED = sql<boolean>`tasks.outcome = 'failure' and tasks.environmental = 0`;

const countOf = (condition: RawBuilder<boolean>): RawBuilder<number> =>
  sql<number>`sum(case when ${condition} then 1 else 0 end)`;

const TALLY = [
  sql<number>`count(*)`.as("runs"),
  countOf(SUCCEEDED).as("successes"),
  countOf(FAILED).as("failures"),
  countOf(sql`tasks.environmental = 1`).as("environmental"),
  countOf(sql`task_skills.inferred = 1`).as("inferred"),
  sql<number>`min(tasks.at)`.as("firstAt"),
  sql<number>`max(tasks.at)`.as("lastAt"),
] as const;

function uses(
  store: Store,
  { skill, since, seenOnly }: StatisticsFilter,
): SelectQueryBuilder<Tables, "task_skills" | "tasks", object> {
  // A label says that a skill was the right one; nothing ran.
  let query = store
    .selectFrom("task_skills")
    .innerJoin("tasks", "tasks.id", "task_skills.task_id")
    .where("tasks.source", "!=", "label");
  if (skill !== undefined) query = query.where("task_skills.skill", "=", skill);
  if (since !== undefined) query = query.where("task_skills.at", ">=", since);
  return seenOnly ? query.where("task_skills.inferred", "=", 0) : query;
}

/** PostgreSQL gives its sums as text. */
function tallyOf(row: Omit<Tally, "successRate">): Tally {
  const [successes, failures] = [Number(row.successes), Number(row.failures)];
  return {
    runs: Number(row.runs),
    successes,
    failures,
    environmental: Number(row.environmental),
    inferred: Number(row.inferred),
    successRate: successes + failures > 0 ? successes / (successes + failures) : null,
    firstAt: row.firstAt,
    lastAt: row.lastAt,
  };
}

/** One entry for each skill that has a recorded task, in the order of their keys. */
export async function skillStatistics(store: Store, filter: StatisticsFilter = {}): Promise<SkillStatistics[]> {
  const rows = await uses(store, filter)
    .select(["task_skills.skill", ...TALLY])
    .groupBy("task_skills.skill")
    .orderBy("task_skills.skill")
    .execute();
  const newestFirst = uses(store, filter)
    .where(sql<boolean>`(${SUCCEEDED} or ${FAILED})`)
    .select([
      "task_skills.skill",
      "tasks.outcome",
      sql<number>`row_number() over (partition by task_skills.skill order by tasks.at desc, tasks.seq desc)`.as("age"),
    ]);
  const lastFailures = await store
    .selectFrom(newestFirst.as("judged"))
    .select(["skill", sql<number>`min(age)`.as("age")])
    .where("outcome", "=", "failure")
    .groupBy("skill")
    .execute();
  const streaks = new Map(lastFailures.map(({ skill, age }) => [skill, Number(age) - 1]));
  return rows.map((row) => ({
    skill: row.skill,
    ...tallyOf(row),
    streak: streaks.get(row.skill) ?? Number(row.successes),
  }));
}

/** How each version of one skill has done, in the order in which they first served. */
export async function versionStatistics(store: Store, skill: string): Promise<VersionStatistics[]> {
  const rows = await uses(store, { skill })
    .select(["task_skills.version", ...TALLY])
    .groupBy("task_skills.version")
    .orderBy("firstAt")
    .execute();
  return rows.map((row) => ({ version: row.version, ...tallyOf(row) }));
}
