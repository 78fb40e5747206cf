import type { SkillProfile } from "../../library/catalog.js";
import type { Settings } from "../../settings/settings.js";
import { collectStats, type SkillStats } from "../transcripts/stats.js";
import { affordable } from "./affordable.js";

/** `flawed`: its file loads with a warning. `unproven`: it is used, but has too few outcomes to judge by. */
export type Health = "failing" | "flawed" | "healthy" | "unproven" | "unused";

export interface SkillRow extends Pick<SkillProfile, "name" | "description" | "resident" | "manualOnly"> {
  readonly health: Health;
  readonly loads: number;
  /** Recorded tasks that used it. */
  readonly runs: number;
  readonly successRate: number | null;
}

export const needsAttention = ({ health }: SkillRow): boolean => health === "failing" || health === "flawed";

/** Every skill's row by its name, in the order of the names. */
export const skillRows = affordable(async (workspace, snapshot): Promise<ReadonlyMap<string, SkillRow>> => {
  const stats = new Map((await collectStats(workspace)).skills.map((row) => [row.name, row]));
  const warned = new Set(snapshot.diagnostics.map(({ path }) => path));
  const rows = snapshot
    .all()
    .toSorted((one, other) => (one.key < other.key ? -1 : 1))
    .map((profile) => rowOf(profile, stats.get(profile.name), warned, workspace.settings));
  return new Map(rows.map((row) => [row.name, row]));
});

function rowOf(
  profile: SkillProfile,
  stats: SkillStats | undefined,
  warned: Set<string>,
  settings: Settings,
): SkillRow {
  const { name, description, resident, manualOnly } = profile;
  const { loads = 0, tasks: runs = 0, successes = 0, failures = 0, successRate = null } = stats ?? {};
  const healthOf = (): Health => {
    const judged = successRate !== null && successes + failures >= settings.healthOutcomes;
    if (judged && successRate < settings.healthySuccessRate) return "failing";
    if (warned.has(profile.file) || warned.has(profile.path)) return "flawed";
    if (judged) return "healthy";
    // A resident is in every prompt without ever being loaded.
    return loads + runs > 0 || resident ? "unproven" : "unused";
  };
  return { name, description, resident, manualOnly, health: healthOf(), loads, runs, successRate };
}
