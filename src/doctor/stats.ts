import { sql } from "kysely";
import type { Store } from "../base/store/store.js";
import { DAY_MS } from "../base/time.js";
import { skillStatistics } from "../records/statistics.js";
import { skillKey } from "../skill/skill.js";
import type { Workspace } from "../workspace/workspace.js";

export interface StatsOptions {
  /** Only the last so many days. */
  readonly days?: number;
  /** Only this skill's row. */
  readonly skill?: string;
}

export interface SkillStats {
  readonly name: string;
  /** False for a skill that has records but is no longer in the library, or belongs to another project. */
  readonly inLibrary: boolean;
  readonly loads: number;
  readonly lastLoadedAt: number | null;
  /** Tasks that were seen to use it. Those that routing attributed stand only in `attributed`. */
  readonly tasks: number;
  readonly attributed: number;
  readonly successes: number;
  /** Without those that the environment caused. */
  readonly failures: number;
  readonly environmental: number;
  readonly unknown: number;
  /** Successes and failures that were inferred from a transcript, not reported. */
  readonly inferredOutcomes: number;
  readonly successRate: number | null;
  readonly corrections: number;
  /** Its body's tokens, once for each measured request that did not load it. */
  readonly tokensSaved: number;
}

export interface Stats {
  readonly requests: number;
  readonly tasks: number;
  /** The requests for which Repertoire compiled the context, and so knows its cost. */
  readonly measuredRequests: number;
  readonly tokensSent: number;
  /** Against putting every skill's body in each measured request: the sum over the skills. */
  readonly tokensSaved: number;
  /** What listing every name and description in each measured request would have cost, with no body at all. */
  readonly listingTokens: number;
  /** The most loaded first. */
  readonly skills: readonly SkillStats[];
}

export async function collectStats(workspace: Workspace, { days, skill }: StatsOptions = {}): Promise<Stats> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const since = days === undefined ? 0 : Date.now() - days * DAY_MS;
  const totals = await totalsSince(store, since);
  const loads = bySkill(await loadsSince(store, since));
  const measuredLoads = await measuredLoadsSince(store, since);
  const seen = bySkill(await skillStatistics(store, { since, seenOnly: true }));
  const kinds = bySkill(await taskKindsSince(store, since));
  const corrections = bySkill(await correctionsSince(store, since));

  const keys = new Set([...snapshot.all().map(({ key }) => key), ...loads.keys(), ...kinds.keys()]);
  const rows = [...keys].map((key): [string, SkillStats] => {
    const profile = snapshot.find(key);
    const { runs = 0, successes = 0, failures = 0, environmental = 0, successRate = null } = seen.get(key) ?? {};
    const spared = totals.measuredRequests - (measuredLoads.get(key) ?? 0);
    const row = {
      name: profile?.name ?? key,
      inLibrary: profile !== undefined,
      loads: Number(loads.get(key)?.loads ?? 0),
      lastLoadedAt: loads.get(key)?.last ?? null,
      tasks: runs,
      attributed: Number(kinds.get(key)?.attributed ?? 0),
      successes,
      failures,
      environmental,
      unknown: runs - successes - failures - environmental,
      inferredOutcomes: Number(kinds.get(key)?.inferred ?? 0),
      successRate,
      corrections: Number(corrections.get(key)?.count ?? 0),
      // A manual-only skill is in no prompt anyway, and a resident is in every one.
      tokensSaved: profile?.key === key && !profile.manualOnly && !profile.resident ? spared * profile.tokens : 0,
    };
    return [key, row];
  });

  const wanted =
    skill === undefined ? undefined : keys.has(skillKey(skill)) ? skillKey(skill) : snapshot.get(skill).key;
  return {
    ...totals,
    tokensSaved: rows.reduce((sum, [, row]) => sum + row.tokensSaved, 0),
    skills: rows
      .flatMap(([key, row]) => (wanted === undefined || key === wanted ? [row] : []))
      .sort((one, other) => other.loads - one.loads || other.tasks - one.tasks || (one.name < other.name ? -1 : 1)),
  };
}

const bySkill = <Row extends { skill: string }>(rows: readonly Row[]): Map<string, Row> =>
  new Map(rows.map((row) => [row.skill, row]));

async function totalsSince(store: Store, since: number): Promise<Omit<Stats, "skills" | "tokensSaved">> {
  const requests = await store
    .selectFrom("requests")
    .where("at", ">=", since)
    .select(({ fn }) => [
      fn.countAll().as("all"),
      fn.count("listing_tokens").as("measured"),
      fn.sum("tokens").as("sent"),
      fn.sum("listing_tokens").as("listing"),
    ])
    .executeTakeFirstOrThrow();
  const tasks = await store
    .selectFrom("tasks")
    .where("at", ">=", since)
    .select(({ fn }) => fn.countAll().as("all"))
    .executeTakeFirstOrThrow();
  return {
    requests: Number(requests.all),
    tasks: Number(tasks.all),
    measuredRequests: Number(requests.measured),
    tokensSent: Number(requests.sent),
    listingTokens: Number(requests.listing),
  };
}

function loadsSince(store: Store, since: number): Promise<{ skill: string; loads: unknown; last: number }[]> {
  return store
    .selectFrom("request_skills")
    .where("at", ">=", since)
    .groupBy("skill")
    .select(({ fn }) => ["skill", fn.countAll().as("loads"), fn.max("at").as("last")])
    .execute();
}

/** Requests mostly repeat a few lists of skills, so grouping by the list is far quicker than a join. */
async function measuredLoadsSince(store: Store, since: number): Promise<Map<string, number>> {
  const lists = await store
    .selectFrom("requests")
    .where("at", ">=", since)
    .where("listing_tokens", "is not", null)
    .groupBy("loaded")
    .select(({ fn }) => ["loaded", fn.countAll().as("count")])
    .execute();
  const loads = new Map<string, number>();
  for (const { loaded, count } of lists) {
    for (const skill of JSON.parse(loaded) as string[]) loads.set(skill, (loads.get(skill) ?? 0) + Number(count));
  }
  return loads;
}

function taskKindsSince(
  store: Store,
  since: number,
): Promise<{ skill: string; attributed: unknown; inferred: unknown }[]> {
  return store
    .selectFrom("task_skills")
    .where("task_skills.at", ">=", since)
    .groupBy("skill")
    .select([
      "skill",
      sql`sum(task_skills.inferred)`.as("attributed"),
      sql`sum(case when result = 'environmental' then 0 else outcome_inferred * (1 - inferred) end)`.as("inferred"),
    ])
    .execute();
}

function correctionsSince(store: Store, since: number): Promise<{ skill: string; count: unknown }[]> {
  return store
    .selectFrom("correction_skills")
    .where("at", ">=", since)
    .groupBy("skill")
    .select(({ fn }) => ["skill", fn.countAll().as("count")])
    .execute();
}
