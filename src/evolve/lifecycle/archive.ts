import { conflict, notFound } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import { realFolder } from "../../base/paths.js";
import type { SkillProfile } from "../../library/catalog.js";
import { changeSkill, finishChanges } from "../../library/changes.js";
import { isSeenFrom, listedIn, storedKey } from "../../library/names.js";
import { archivedSkills, installerOf, isMachineMade } from "../../library/provenance.js";
import { versionIn } from "../../library/versions.js";
import { keyName, skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { outdateProposals } from "../register/proposals.js";
import { publishProbation } from "../register/publish-probation.js";
import { decideSkill, type Guard, type Seen, skillStates } from "../register/state.js";
import { excessOverCap, weakestSkills, wouldEvict } from "./cap.js";
import { messages } from "./messages.js";
import { dependentsIn } from "./usage.js";

export interface ArchivedSkill {
  readonly name: string;
  /** The folder that it was taken from, and goes back to. */
  readonly path: string;
  readonly version: string;
  readonly reason: Text;
  readonly at: number;
}

export interface ListedArchive extends ArchivedSkill {
  /** Name it as `seen` in restoring the skill. */
  readonly state: string;
  /** The skills that restoring it would archive, to stay within the cap. */
  readonly evicts: readonly string[];
}

/** Takes a skill out of the library. Its files are stored first, so `restoreSkill` gives back every byte. */
export async function archiveSkill(
  workspace: Workspace,
  profile: SkillProfile,
  reason: Text,
  guard?: Guard,
): Promise<ArchivedSkill> {
  const { key, path } = profile;
  const from = versionIn(path, workspace.settings);
  if (!from) throw conflict(messages.folderEmpty({ skill: key, path }));
  const machineMade = await isMachineMade(workspace, profile);
  const change = { kind: "archive", skill: key, folder: path, from, to: null, machineMade, reason } as const;
  const { at, folder } = await changeSkill(workspace, change, async (transaction) => {
    await guard?.(transaction);
    await outdateProposals(transaction, { skills: [key] }, messages.skillArchived(), workspace.actor);
  });
  await publishProbation(workspace);
  return { name: key, path: folder, version: from, reason, at };
}

/** Archives at a person's request. Without `force` it refuses a skill that others need, or that another installer owns. */
export async function archiveByName(
  workspace: Workspace,
  name: string,
  { reason, force = false, seen }: Seen & { readonly reason?: string; readonly force?: boolean } = {},
): Promise<ArchivedSkill> {
  await finishChanges(workspace);
  return decideSkill(workspace, { key: await storedKey(workspace, name), seen }, async (guard) => {
    const snapshot = await workspace.catalog.current();
    const profile = snapshot.get(name);
    const dependents = dependentsIn(snapshot).get(profile.key);
    const installer = installerOf(workspace, profile);
    if (dependents && !force) throw conflict(messages.needed({ skill: profile.name, dependents }));
    if (installer && !force) throw conflict(messages.installed({ skill: profile.name, installer }));
    return archiveSkill(workspace, profile, reason || messages.archivedBy({ actor: workspace.actor }), guard);
  });
}

/** Newest first. */
export async function listArchive(workspace: Workspace): Promise<ListedArchive[]> {
  await finishChanges(workspace);
  const isListed = listedIn(workspace);
  const changes = (await archivedSkills(await workspace.store())).filter(({ skill }) => isListed(skill));
  if (changes.length === 0) return [];
  const stateOf = await skillStates(workspace);
  const byMachineMade = await wouldEvict(workspace, { machineMade: true });
  const byOthers = await wouldEvict(workspace, { machineMade: false });
  return changes.map(({ skill: key, folder: path, from: version, reason, at, machineMade }) => {
    const evicts = machineMade ? byMachineMade : byOthers;
    return { name: key, path, version, reason, at, evicts, state: stateOf({ key, evicts }) };
  });
}

export interface RestoredSkill extends Pick<ArchivedSkill, "name" | "path" | "version"> {
  /** The skills that were archived to keep the library within its cap. */
  readonly evicted: string[];
}

export async function restoreSkill(workspace: Workspace, name: string, { seen }: Seen = {}): Promise<RestoredSkill> {
  await finishChanges(workspace);
  const store = await workspace.store();
  // Folders that were named with --skills share their keys, so this library's own come first.
  const all = [
    ...(await archivedSkills(store, workspace.settings.skills.map(realFolder))),
    ...(await archivedSkills(store)),
  ];
  const named = all.filter(({ skill }) => keyName(skill) === skillKey(name));
  const archived = named.find(({ skill }) => isSeenFrom(workspace, skill));
  const key = archived?.skill ?? (await storedKey(workspace, name));
  const evicts = archived && seen !== undefined ? await wouldEvict(workspace, archived) : [];
  return decideSkill(workspace, { key, evicts, seen }, async (guard) => {
    if (!archived && named[0]) throw notFound(messages.archivedElsewhere({ skill: name, path: named[0].folder }));
    if (!archived) throw notFound(messages.notArchived({ skill: name }));
    const { skill, folder, from: version, machineMade } = archived;
    const present = (await workspace.catalog.current()).withKey(skill);
    if (present) throw conflict(messages.nameTaken({ skill: present.name, path: present.path }));
    const reason = messages.restoredBy({ actor: workspace.actor });
    const change = { kind: "restore", skill, folder, from: null, to: version, machineMade, reason } as const;
    const { folder: path } = await changeSkill(workspace, change, guard);
    return { name: skill, path, version, evicted: (await makeRoom(workspace, skill)).map(({ name }) => name) };
  });
}

/** Archives the weakest skills until the library is within its cap. Call it once `incoming`, a key, is in the library. */
export async function makeRoom(workspace: Workspace, incoming: string): Promise<ArchivedSkill[]> {
  const limit = workspace.settings.cap;
  const excess = await excessOverCap(workspace);
  const evicted: ArchivedSkill[] = [];
  for (const profile of await weakestSkills(workspace, excess, incoming)) {
    evicted.push(await archiveSkill(workspace, profile, messages.weakest({ skill: incoming, limit })));
    workspace.notice(messages.evicted({ skill: profile.name }));
  }
  if (evicted.length < excess) workspace.notice(messages.overCap({ limit }));
  return evicted;
}
