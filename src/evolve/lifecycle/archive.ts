import { conflict, notFound } from "../../base/errors.js";
import { realFolder } from "../../base/paths.js";
import { DAY_MS } from "../../base/time.js";
import type { SkillProfile } from "../../library/catalog.js";
import { changeSkill, finishChanges } from "../../library/changes.js";
import { isSeenFrom, listedIn } from "../../library/names.js";
import { archivedSkills, installerOf, isMachineMade, machineMadeSkills } from "../../library/provenance.js";
import { versionIn } from "../../library/versions.js";
import { skillStatistics } from "../../records/statistics.js";
import { keyName, skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { outdateProposals } from "../register/proposals.js";
import { publishProbation } from "../register/publish-probation.js";
import { dependentsIn, readProtections, readUsage } from "./usage.js";

export interface ArchivedSkill {
  readonly name: string;
  /** The folder that it was taken from, and goes back to. */
  readonly path: string;
  readonly version: string;
  readonly reason: string;
  readonly at: number;
}

/** Takes a skill out of the library. Its files are stored first, so `restoreSkill` gives back every byte. */
export async function archiveSkill(
  workspace: Workspace,
  profile: SkillProfile,
  reason: string,
): Promise<ArchivedSkill> {
  const { key, path } = profile;
  const from = versionIn(path, workspace.settings);
  if (!from) throw conflict(`${path} no longer holds a skill.`, { skill: key, path });
  const machineMade = await isMachineMade(workspace, profile);
  const change = { kind: "archive", skill: key, folder: path, from, to: null, machineMade, reason } as const;
  const { at, folder } = await changeSkill(workspace, change, (transaction) =>
    outdateProposals(transaction, { skills: [key] }, "The skill was archived."),
  );
  await publishProbation(workspace);
  return { name: key, path: folder, version: from, reason, at };
}

/** Archives at a person's request. Without `force` it refuses a skill that others need, or that another installer owns. */
export async function archiveByName(
  workspace: Workspace,
  name: string,
  { reason = `Archived by ${workspace.actor}.`, force = false }: { reason?: string; force?: boolean } = {},
): Promise<ArchivedSkill> {
  await finishChanges(workspace);
  const snapshot = await workspace.catalog.current();
  const profile = snapshot.get(name);
  const dependents = dependentsIn(snapshot).get(profile.key);
  const installer = installerOf(workspace, profile);
  const obstacle = dependents
    ? `is needed by ${dependents.join(", ")}`
    : installer && `is installed by ${installer}; remove it there`;
  if (obstacle && !force) {
    throw conflict(`${profile.name} ${obstacle}. --force archives it all the same.`, { skill: profile.key });
  }
  return archiveSkill(workspace, profile, reason);
}

/** Newest first. */
export async function listArchive(workspace: Workspace): Promise<ArchivedSkill[]> {
  const isListed = listedIn(workspace);
  const changes = (await archivedSkills(await workspace.store())).filter(({ skill }) => isListed(skill));
  return changes.map(({ skill: name, folder: path, from: version, reason, at }) => ({
    name,
    path,
    version,
    reason,
    at,
  }));
}

export interface RestoredSkill extends Pick<ArchivedSkill, "name" | "path" | "version"> {
  /** The skills that were archived to keep the library within its cap. */
  readonly evicted: string[];
}

export async function restoreSkill(workspace: Workspace, name: string): Promise<RestoredSkill> {
  await finishChanges(workspace);
  const store = await workspace.store();
  // Folders that were named with --skills share their keys, so this library's own come first.
  const all = [
    ...(await archivedSkills(store, workspace.settings.skills.map(realFolder))),
    ...(await archivedSkills(store)),
  ];
  const named = all.filter(({ skill }) => keyName(skill) === skillKey(name));
  const archived = named.find(({ skill }) => isSeenFrom(workspace, skill));
  if (!archived && named[0]) {
    const { folder: path } = named[0];
    throw notFound(`${name} was archived from ${path}. Restore it in that project.`, { skill: name, path });
  }
  if (!archived) {
    throw notFound(`No skill named "${name}" is archived. \`repertoire archive\` lists those that are.`, {
      skill: name,
    });
  }
  const { skill, folder, from: version, machineMade } = archived;
  const present = (await workspace.catalog.current()).withKey(skill);
  if (present)
    throw conflict(`The library has a skill named ${present.name} again, in ${present.path}.`, {
      skill,
      path: present.path,
    });
  const reason = `Restored by ${workspace.actor}.`;
  const change = { kind: "restore", skill, folder, from: null, to: version, machineMade, reason } as const;
  const { folder: path } = await changeSkill(workspace, change);
  return { name: skill, path, version, evicted: (await makeRoom(workspace, skill)).map(({ name }) => name) };
}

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
