import { DAY_MS } from "../../base/time.js";
import type { SkillProfile } from "../../library/catalog.js";
import { machineMadeSkills } from "../../library/provenance.js";
import { skillStatistics } from "../../records/statistics.js";
import type { Workspace } from "../../workspace/workspace.js";
import { readProtections, readUsage } from "./usage.js";

/** By how many skills the library is over its cap; negative while there is room. */
export async function excessOverCap(workspace: Workspace): Promise<number> {
  const { cap, capAll } = workspace.settings;
  return (capAll ? await workspace.catalog.current() : await machineMadeSkills(workspace)).size - cap;
}

/** The names of the skills that would be archived if one more joined the library. */
export async function wouldEvict(workspace: Workspace, { machineMade }: { machineMade: boolean }): Promise<string[]> {
  const excess = (await excessOverCap(workspace)) + Number(machineMade || workspace.settings.capAll);
  return (await weakestSkills(workspace, excess)).map(({ name }) => name);
}

/** The weakest of those that the cap may archive. `spared` is a key. */
export async function weakestSkills(workspace: Workspace, count: number, spared?: string): Promise<SkillProfile[]> {
  if (count <= 0) return [];
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const protectionOf = await readProtections(workspace, snapshot);
  const usageOf = await readUsage(store);
  const outcomes = new Map((await skillStatistics(store, { seenOnly: true })).map((row) => [row.skill, row]));
  const now = Date.now();
  // How often it succeeds, weighed by how much it is used, and halved for every idle fortnight.
  const strengthOf = (profile: SkillProfile): number => {
    const { successes = 0, failures = 0 } = outcomes.get(profile.key) ?? {};
    const { uses, idleSince } = usageOf(profile);
    const fading = 0.5 ** ((now - idleSince) / DAY_MS / Math.max(1, workspace.settings.cleanupIdleDays));
    return ((successes + 1) / (successes + failures + 2)) * Math.log2(2 + uses) * fading;
  };
  return snapshot
    .all()
    .filter(({ key }) => key !== spared && !protectionOf(key))
    .map((profile) => ({ profile, strength: strengthOf(profile) }))
    .sort((one, other) => one.strength - other.strength)
    .slice(0, count)
    .map(({ profile }) => profile);
}
