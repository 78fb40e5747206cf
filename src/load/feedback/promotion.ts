import type { Environment } from "../../base/settings/environment.js";
import type { Settings } from "../../base/settings/settings.js";
import { DAY_MS } from "../../base/time.js";
import type { Snapshot } from "../../library/catalog.js";
import type { Experience } from "./experience.js";
import { isSuccess, type Note } from "./notes.js";

/** About what a context adds around a skill's body. */
const FRAME_TOKENS = 80;

/**
 * The keys of the skills that are used often and reliably, most used first. Staying is easier than getting in, so that
 * the residents, which prompt caches hold, do not come and go. `notes` are newest first.
 */
export function promotedAfter(notes: readonly Note[], before: readonly string[], settings: Settings): string[] {
  const tasks = new Set<string>();
  const bySkill = new Map<string, { runs: number; failures: number }>();
  for (const note of notes) {
    const { id, skill, kind } = note;
    if (kind !== "outcome") continue;
    if (!tasks.has(id) && tasks.size === settings.promoteWindow) break;
    tasks.add(id);
    const { runs = 0, failures = 0 } = bySkill.get(skill) ?? {};
    bySkill.set(skill, { runs: runs + 1, failures: failures + Number(!isSuccess(note)) });
  }
  const leastRuns = Math.max(settings.promoteRuns, settings.promoteShare * tasks.size);
  return [...bySkill]
    .filter(([key, { runs, failures }]) => {
      const slack = before.includes(key) ? 2 : 1;
      return runs * slack >= leastRuns && (runs - failures / slack) / runs >= settings.promoteSuccessRate;
    })
    .sort(([, one], [, other]) => other.runs - one.runs)
    .map(([key]) => key);
}

/** Positions of the pinned residents, and then of the promoted skills that fit in what is left of their budget. */
export function residentsOf(
  { settings, trusted }: Environment,
  snapshot: Snapshot,
  experience: Experience | undefined,
): readonly number[] {
  if (!experience?.promoted.length) return snapshot.residents;
  const costOf = (position: number): number => snapshot.at(position).tokens + FRAME_TOKENS;
  let left = snapshot.residents.reduce((rest, position) => rest - costOf(position), settings.residentBudget);
  const promoted: number[] = [];
  for (const key of experience.promoted) {
    const profile = snapshot.withKey(key);
    if (!profile || profile.resident || profile.manualOnly || (profile.root.scope === "project" && !trusted)) continue;
    const isIdle = Date.now() - experience.recordOf(key)!.lastAt > settings.demoteIdleDays * DAY_MS;
    if (isIdle || costOf(profile.position) > left) continue;
    left -= costOf(profile.position);
    promoted.push(profile.position);
  }
  return [...snapshot.residents, ...promoted.sort((one, other) => one - other)];
}
