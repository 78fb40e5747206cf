import { DAY_MS } from "../base/time.js";
import { listedIn, storedKey } from "../library/names.js";
import { type TokenBalance, tokenBalance } from "../records/requests.js";
import { inferredCounts, overallOutcomes, skillStatistics } from "../records/statistics.js";
import { countRecords, usesBySkill } from "../records/usage.js";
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
}

export interface Stats extends TokenBalance {
  readonly requests: number;
  readonly tasks: number;
  /** Tasks whose success or failure was inferred from a transcript. One that used several skills counts once. */
  readonly inferredOutcomes: number;
  /** The most loaded first. */
  readonly skills: readonly SkillStats[];
}

export async function collectStats(workspace: Workspace, { days, skill }: StatsOptions = {}): Promise<Stats> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const since = days === undefined ? 0 : Date.now() - days * DAY_MS;
  const loads = await usesBySkill(store, "loads", since);
  const seen = bySkill(await skillStatistics(store, { since, seenOnly: true }));
  const inferred = bySkill(await inferredCounts(store, since));
  const corrections = await usesBySkill(store, "corrections", since);

  const keys = new Set([...snapshot.all().map(({ key }) => key), ...loads.keys(), ...inferred.keys()]);
  const rows = [...keys].filter(listedIn(workspace)).map((key): [string, SkillStats] => {
    const profile = snapshot.withKey(key);
    const { runs = 0, successes = 0, failures = 0, environmental = 0, successRate = null } = seen.get(key) ?? {};
    const row = {
      name: profile?.name ?? key,
      inLibrary: profile !== undefined,
      loads: loads.get(key)?.count ?? 0,
      lastLoadedAt: loads.get(key)?.lastAt ?? null,
      tasks: runs,
      attributed: inferred.get(key)?.attributed ?? 0,
      successes,
      failures,
      environmental,
      unknown: runs - successes - failures - environmental,
      inferredOutcomes: inferred.get(key)?.outcomes ?? 0,
      successRate,
      corrections: corrections.get(key)?.count ?? 0,
    };
    return [key, row];
  });

  const named = skill && (await storedKey(workspace, skill));
  const wanted = named && (keys.has(named) ? named : snapshot.get(named).key);
  return {
    requests: await countRecords(store, "requests", since),
    tasks: await countRecords(store, "tasks", since),
    inferredOutcomes: wanted ? (inferred.get(wanted)?.outcomes ?? 0) : (await overallOutcomes(store, since)).inferred,
    ...(await tokenBalance(store, since)),
    skills: rows
      .flatMap(([key, row]) => (wanted === undefined || key === wanted ? [row] : []))
      .sort((one, other) => other.loads - one.loads || other.tasks - one.tasks || (one.name < other.name ? -1 : 1)),
  };
}

const bySkill = <Row extends { skill: string }>(rows: readonly Row[]): Map<string, Row> =>
  new Map(rows.map((row) => [row.skill, row]));
