import { groupBy } from "../base/collections.js";
import { DAY_MS } from "../base/time.js";
import type { SkillProfile, Snapshot } from "../library/catalog.js";
import { overallOutcomes, skillStatistics, type Tally } from "../records/statistics.js";
import { usesBySkill } from "../records/usage.js";
import type { Workspace } from "../workspace/workspace.js";

/** A summary is made again once it is this many times as old as making it took. */
const AGE_PER_COST = 20;

interface Cached<Value> {
  readonly value: Promise<Value>;
  staleAt: number;
}

/**
 * Caches a summary of the records for longer the more it costs, so that it takes at most a twentieth of the server's
 * time however many dashboards are open. An edit to a skill drops it.
 */
export function cachedSummary<Value>(
  summarise: (workspace: Workspace, snapshot: Snapshot) => Promise<Value>,
): (workspace: Workspace) => Promise<Value> {
  const summaries = new WeakMap<Snapshot, Cached<Value>>();
  return async (workspace) => {
    const snapshot = await workspace.catalog.current();
    const started = performance.now();
    const earlier = summaries.get(snapshot);
    if (earlier && started < earlier.staleAt) return earlier.value;
    const cached = { value: summarise(workspace, snapshot), staleAt: Number.POSITIVE_INFINITY };
    summaries.set(snapshot, cached);
    cached.staleAt = await cached.value.then(
      () => started + (performance.now() - started) * AGE_PER_COST,
      () => 0,
    );
    return cached.value;
  };
}

/** `flawed`: its file loads with a warning. `unproven`: it is used, but has too few outcomes to judge by. */
export type Health = "failing" | "flawed" | "healthy" | "unproven" | "unused";

export interface SkillRow extends Pick<SkillProfile, "name" | "description" | "resident" | "manualOnly"> {
  readonly health: Health;
  readonly loads: number;
  /** Recorded tasks that used it, and their success, over all time. */
  readonly runs: number;
  readonly successRate: number | null;
  /** The outcomes that its health rests on: those of the last `days`, or else of all time. */
  readonly judgedOn?: Outcomes & { readonly days?: number };
  /** The files of other skills of its name, which it keeps from loading. */
  readonly hides: readonly string[];
}

type Outcomes = Pick<Tally, "successes" | "failures">;

export const needsAttention = ({ health }: SkillRow): boolean => health === "failing" || health === "flawed";

export interface LibrarySummary {
  /** Every skill's row by its name, in the order of the names. */
  readonly rows: ReadonlyMap<string, SkillRow>;
  /** Of all skills, in the recent days. */
  readonly successRate: number | null;
}

export const RECENT_DAYS = 14;

export const librarySummary = cachedSummary(async (workspace, snapshot): Promise<LibrarySummary> => {
  const store = await workspace.store();
  const outcomesSince = async (since?: number): Promise<Map<string, Tally>> =>
    new Map((await skillStatistics(store, { since, seenOnly: true })).map((row) => [row.skill, row]));
  const recently = Date.now() - RECENT_DAYS * DAY_MS;
  const [ever, recent] = [await outcomesSince(), await outcomesSince(recently)];
  const loadsOf = await usesBySkill(store, "loads");
  // Only routing knows which skills their use has made resident.
  const residents = new Set((await workspace.router.route("")).residents.map(({ name }) => name));
  const warned = new Set(snapshot.diagnostics.map(({ path }) => path));
  const hidden = groupBy(snapshot.diagnostics, ({ shadowedBy }) => shadowedBy);
  const { healthOutcomes, healthySuccessRate } = workspace.settings;
  const enough = (tally: Tally | undefined, days?: number): SkillRow["judgedOn"] =>
    tally && tally.successes + tally.failures >= healthOutcomes
      ? { successes: tally.successes, failures: tally.failures, days }
      : undefined;
  const rows = new Map<string, SkillRow>();
  for (const profile of snapshot.all().toSorted((one, other) => (one.key < other.key ? -1 : 1))) {
    const { key, name, description, manualOnly } = profile;
    const resident = residents.has(name);
    const { runs = 0, successRate = null } = ever.get(key) ?? {};
    const loads = loadsOf.get(key)?.count ?? 0;
    // Recent outcomes come first, so that a repaired skill is not judged by its past.
    const judgedOn = enough(recent.get(key), RECENT_DAYS) ?? enough(ever.get(key));
    const judged = judgedOn && (rateOf(judgedOn) < healthySuccessRate ? "failing" : "healthy");
    const hides = hidden.get(profile.file)?.map(({ path }) => path) ?? [];
    const flawed = judged !== "failing" && (warned.has(profile.file) || warned.has(profile.path));
    // A resident is in every prompt without ever being loaded.
    const health = flawed ? "flawed" : (judged ?? (loads + runs > 0 || resident ? "unproven" : "unused"));
    rows.set(name, { name, description, resident, manualOnly, health, loads, runs, successRate, judgedOn, hides });
  }
  const overall = await overallOutcomes(store, recently);
  return { rows, successRate: overall.successes + overall.failures > 0 ? rateOf(overall) : null };
});

const rateOf = ({ successes, failures }: Outcomes): number => successes / (successes + failures);
