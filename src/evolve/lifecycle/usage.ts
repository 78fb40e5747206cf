import { statSync } from "node:fs";
import { sql } from "kysely";
import type { Store } from "../../base/store/store.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { withDependencies } from "../../library/dependencies.js";
import { machineMadeSkills, pinnedSkills } from "../../library/provenance.js";
import { usesBySkill } from "../../records/usage.js";
import type { Workspace } from "../../workspace/workspace.js";

export interface Usage {
  /** Loads, or recorded tasks if those are more: one request may leave both. */
  readonly uses: number;
  readonly lastUsedAt?: number;
  /** When it was last used, or else came into the library or back into it. */
  readonly idleSince: number;
}

/** Every way of loading a skill counts, and so does every task that names it. */
export async function readUsage(store: Store): Promise<(profile: SkillProfile) => Usage> {
  const counts = [await usesBySkill(store, "loads"), await usesBySkill(store, "tasks")];
  const latest = sql<number>`max(at)`.as("at");
  const arrivals = store.selectFrom("changes").select(["skill", latest]).where("from_version", "is", null);
  const arrived = new Map((await arrivals.groupBy("skill").execute()).map(({ skill, at }) => [skill, at]));
  return ({ key, file }) => {
    const own = counts.flatMap((bySkill) => bySkill.get(key) ?? []);
    const uses = Math.max(0, ...own.map(({ count }) => count));
    const at = uses > 0 ? Math.max(...own.map(({ lastAt }) => lastAt)) : undefined;
    const came = arrived.get(key) ?? (at === undefined ? Math.floor(statSync(file).mtimeMs) : 0);
    return { uses, lastUsedAt: at, idleSince: Math.max(at ?? 0, came) };
  };
}

/** The names of the skills that need each skill, by its key. */
export function dependentsIn(snapshot: Snapshot): Map<string, string[]> {
  const dependents = new Map<string, string[]>();
  for (const { name, key, dependencies } of snapshot.all()) {
    for (const needed of dependencies.flatMap((dependency) => snapshot.find(dependency)?.key ?? [])) {
      if (needed !== key && !dependents.get(needed)?.push(name)) dependents.set(needed, [name]);
    }
  }
  return dependents;
}

/** The keys of the skills that are in every prompt. */
async function residentKeys({ router }: Workspace, snapshot: Snapshot): Promise<Set<string>> {
  const routed = (await router.route("")).residents.map(({ name }) => snapshot.get(name));
  const residents = [...routed, ...snapshot.all().filter(({ resident }) => resident)];
  return new Set(withDependencies(snapshot, residents).skills.map(({ key }) => key));
}

export type Protection = "pinned" | "resident" | "depended on" | "human-written";

/** Why a skill may be archived only at a person's request, if it is so. */
export async function readProtections(
  workspace: Workspace,
  snapshot: Snapshot,
): Promise<(key: string) => Protection | undefined> {
  const pinned = await pinnedSkills(await workspace.store());
  const residents = await residentKeys(workspace, snapshot);
  const machineMade = await machineMadeSkills(workspace);
  const dependents = dependentsIn(snapshot);
  return (key) => {
    if (pinned.has(key)) return "pinned";
    if (residents.has(key)) return "resident";
    if (dependents.has(key)) return "depended on";
    return machineMade.has(key) ? undefined : "human-written";
  };
}
