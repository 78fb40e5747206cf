import { DAY_MS } from "../../base/time.js";
import type { SkillProfile } from "../../library/catalog.js";
import { machineMadeSkills } from "../../library/provenance.js";
import { skillStatistics } from "../../records/statistics.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type ArchivedSkill, archiveSkill } from "./archive.js";
import { readProtections, readUsage } from "./usage.js";

/** Archives the weakest skills until the library is within its cap. Call it once `incoming`, a key, is in the library. */
export async function makeRoom(workspace: Workspace, incoming: string): Promise<ArchivedSkill[]> {
  const { cap, capAll, cleanupIdleDays } = workspace.settings;
  const snapshot = await workspace.catalog.current();
  const excess = (capAll ? snapshot.size : (await machineMadeSkills(workspace)).size) - cap;
  if (excess <= 0) return [];

  const store = await workspace.store();
  const protectionOf = await readProtections(workspace, snapshot);
  const usageOf = await readUsage(store);
  const outcomes = new Map((await skillStatistics(store, { seenOnly: true })).map((row) => [row.skill, row]));
  // How often it succeeds, weighed by how much it is used, and halved for every idle fortnight.
  const strengthOf = (profile: SkillProfile): number => {
    const { successes = 0, failures = 0 } = outcomes.get(profile.key) ?? {};
    const { uses, idleSince } = usageOf(profile);
    const fading = 0.5 ** ((Date.now() - idleSince) / DAY_MS / Math.max(1, cleanupIdleDays));
    return ((successes + 1) / (successes + failures + 2)) * Math.log2(2 + uses) * fading;
  };
  const weakest = snapshot
    .all()
    .filter(({ key }) => key !== incoming && !protectionOf(key))
    .map((profile) => ({ profile, strength: strengthOf(profile) }))
    .sort((one, other) => one.strength - other.strength)
    .slice(0, excess);

  const evicted: ArchivedSkill[] = [];
  for (const { profile } of weakest) {
    evicted.push(
      await archiveSkill(workspace, profile, `The weakest skill when ${incoming} passed the cap of ${cap}.`),
    );
    workspace.notice(
      `${profile.name} was archived to stay within the cap. \`repertoire restore ${profile.key}\` brings it back.`,
    );
  }
  if (evicted.length < excess) {
    workspace.notice(
      `The library is over its cap of ${cap}, and the rest may be archived only by hand. See \`repertoire cleanup\`.`,
    );
  }
  return evicted;
}
