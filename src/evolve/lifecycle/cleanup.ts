import type { Text } from "../../base/messages/message.js";
import { DAY_MS } from "../../base/time.js";
import { withDependencies } from "../../library/dependencies.js";
import { firstRecordAt, latestUses } from "../../records/usage.js";
import type { Workspace } from "../../workspace/workspace.js";
import { skillStates } from "../register/state.js";
import { archiveSkill } from "./archive.js";
import { messages } from "./messages.js";
import { type Protection, readProtections, readUsage } from "./usage.js";

export interface IdleSkill {
  readonly name: string;
  readonly path: string;
  readonly reason: Text;
  readonly lastUsedAt: number | null;
  /** Why only `archive NAME` takes it out; null if `cleanup --archive` does too. */
  readonly protection: Protection | null;
  readonly archived: boolean;
  /** Name it as `seen` in archiving or pinning the skill. */
  readonly state: string;
}

/** The skills that have been passed over for long enough, the longest idle first. Only `archive` changes anything. */
export async function cleanUp(workspace: Workspace, { archive = false } = {}): Promise<{ skills: IdleSkill[] }> {
  const { cleanupRequests, cleanupIdleDays } = workspace.settings;
  const store = await workspace.store();
  const latest = await latestUses(store, cleanupRequests);
  if (latest.length < cleanupRequests) return { skills: [] };

  const snapshot = await workspace.catalog.current();
  const usageOf = await readUsage(store);
  const protectionOf = await readProtections(workspace, snapshot);
  const watchedSince = await firstRecordAt(store);
  const loaded = new Set(latest.flatMap(({ skills }) => skills));
  const all = snapshot.all().map((profile) => {
    const usage = usageOf(profile);
    // Time before the first record does not count as idle.
    return { profile, ...usage, days: (Date.now() - Math.max(usage.idleSince, watchedSince)) / DAY_MS };
  });
  const inUse = all.filter(
    ({ profile, idleSince, days }) =>
      loaded.has(profile.key) ||
      idleSince > latest.at(-1)!.at ||
      days < cleanupIdleDays ||
      ["pinned", "resident"].includes(protectionOf(profile.key) ?? ""),
  );
  const used = inUse.map(({ profile }) => profile);
  const kept = new Set(withDependencies(snapshot, used).skills.map(({ key }) => key));

  const stateOf = await skillStates(workspace);
  const skills: IdleSkill[] = [];
  const idle = all.filter(({ profile }) => !kept.has(profile.key)).sort((one, other) => other.days - one.days);
  for (const { profile, lastUsedAt = null, days } of idle) {
    const reason = messages[lastUsedAt ? "idle" : "neverLoaded"]({ days: Math.floor(days), requests: cleanupRequests });
    const protection = protectionOf(profile.key) ?? null;
    const archived = archive && !protection;
    if (archived) await archiveSkill(workspace, profile, reason);
    skills.push({
      name: profile.name,
      path: profile.path,
      reason,
      lastUsedAt,
      protection,
      archived,
      state: stateOf(profile),
    });
  }
  return { skills };
}
