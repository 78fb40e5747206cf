import { basename, dirname, join } from "node:path";
import { textOf } from "../base/errors.js";
import { readJsonIfPresent } from "../base/files.js";
import type { Message } from "../base/messages/message.js";
import { isInside } from "../base/paths.js";
import type { Environment } from "../base/settings/environment.js";
import { type Store, upsert } from "../base/store/store.js";
import { keyName, skillKey } from "../skill/skill.js";
import type { SkillProfile } from "./catalog.js";
import { type Change, findChanges } from "./change-log.js";
import type { LibraryAccess } from "./changes.js";
import { messages } from "./messages.js";
import { versionIn } from "./versions.js";

/** Keys of the skills that Repertoire wrote. One that a person has edited since is theirs. */
export async function machineMadeSkills(library: LibraryAccess): Promise<Set<string>> {
  const snapshot = await library.catalog.current();
  const changes = await findChanges(await library.store());
  const keys = new Set(changes.filter(({ machineMade }) => machineMade).map(({ skill }) => skill));
  for (const key of keys) {
    const profile = snapshot.withKey(key);
    if (profile?.key !== key || !isMachineVersion(library, profile, changes)) keys.delete(key);
  }
  return keys;
}

export async function isMachineMade(library: LibraryAccess, profile: SkillProfile): Promise<boolean> {
  return isMachineVersion(library, profile, await findChanges(await library.store(), { skill: profile.key }));
}

function isMachineVersion({ settings }: LibraryAccess, profile: SkillProfile, changes: readonly Change[]): boolean {
  const version = versionIn(profile.path, settings);
  return changes.find(({ skill, to }) => skill === profile.key && to === version)?.machineMade ?? false;
}

/** Keys of the skills that are never changed or archived without a person's approval. */
export async function pinnedSkills(store: Store): Promise<Set<string>> {
  const rows = await store.selectFrom("skill_marks").select("skill").where("pinned", "=", 1).execute();
  return new Set(rows.map(({ skill }) => skill));
}

export async function setPinned(store: Store, skill: string, pinned: boolean, pinnedBy?: string): Promise<void> {
  await upsert(store, "skill_marks", "skill", [{ skill, pinned, pinnedBy, pinnedAt: Date.now(), lockedAt: 0 }]);
}

/** For each skill that is out of the library, the change that took it out; newest first. `within` limits the folders. */
export async function archivedSkills(
  store: Store,
  within?: readonly string[],
): Promise<(Change & { readonly from: string })[]> {
  const latest = new Map<string, Change>();
  for (const change of await findChanges(store)) {
    const counts = within?.some((folder) => isInside(folder, change.folder)) ?? true;
    if (counts && !latest.has(change.skill)) latest.set(change.skill, change);
  }
  return [...latest.values()].flatMap(({ from, ...change }) => (from && !change.to ? [{ ...change, from }] : []));
}

/** Who else writes this skill's folder, and would replace it on an update: a plugin, or the `skills` CLI. */
export function installerOf(environment: Environment, profile: SkillProfile): Message | undefined {
  if (profile.root.scope === "plugin")
    return messages.plugin({ name: profile.root.plugin ?? basename(profile.root.path) });
  const names = [keyName(profile.key), skillKey(basename(profile.path))];
  for (const lock of lockFiles(environment, profile)) {
    try {
      const { skills = {} } = (readJsonIfPresent(lock) ?? {}) as { skills?: Record<string, unknown> };
      if (Object.keys(skills).some((name) => names.includes(skillKey(name)))) return messages.skillsCli({ path: lock });
    } catch (error) {
      environment.notice(textOf(error));
    }
  }
  return undefined;
}

/** That CLI installs to `<base>/skills/<name>` or `<base>/.<host>/skills/<name>`, and keeps its lock by the base. */
function lockFiles({ userHome, variables }: Environment, { path, root }: SkillProfile): string[] {
  const above = dirname(dirname(path));
  const bases = [above, dirname(above)];
  const state = variables.XDG_STATE_HOME;
  const global = join(state ? join(state, "skills") : join(userHome, ".agents"), ".skill-lock.json");
  const isGlobal = root.scope === "user" || dirname(above) === userHome;
  return [...bases.map((base) => join(base, "skills-lock.json")), ...(isGlobal ? [global] : [])];
}
