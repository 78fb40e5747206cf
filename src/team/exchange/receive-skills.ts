import { dirname, join } from "node:path";
import { batchesOf } from "../../base/collections.js";
import { RepertoireError } from "../../base/errors.js";
import type { Store } from "../../base/store/store.js";
import { folderForNewSkill } from "../../evolve/register/open-proposal.js";
import { outdateProposals } from "../../evolve/register/proposals.js";
import { type Change, findChanges, type NewChange } from "../../library/change-log.js";
import { changeSkill, finishChanges, shareChanges } from "../../library/changes.js";
import { parseFiles } from "../../library/parse-files.js";
import { checkSkillFiles, readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import { membershipOf, sharesLibrary } from "../../library/team/membership.js";
import { folderNameFor } from "../../library/team/mirror.js";
import { sharedVersions } from "../../library/team/shared-skills.js";
import { readVersions, storeVersions, versionOf } from "../../library/versions.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isHidden } from "./hidden-files.js";
import { fromWire, type WireFile } from "./wire.js";

export interface PushedSkill {
  /** The name of its folder, which counts if SKILL.md gives none. */
  readonly name: string;
  readonly files: readonly WireFile[];
  /** The version that the folder was pulled at. */
  readonly base?: string;
}

export interface Push {
  readonly skills: readonly PushedSkill[];
  /** Replaces a version that the pusher has not seen. */
  readonly force?: boolean;
  /** Where they come from, such as a commit. */
  readonly origin?: string;
}

export interface Transfer {
  readonly skill: string;
  /** `behind`: it was not edited, and the other side has moved on. `refused` comes with a reason. */
  readonly result: "added" | "updated" | "removed" | "unchanged" | "behind" | "refused";
  readonly reason?: string;
}

/** A skill as it was sent. */
interface Arrival {
  readonly skill: string;
  readonly files: readonly SkillFile[];
  readonly base: string | undefined;
}

/** A skill as the library has it: with no files, if it is new. */
interface Standing {
  readonly folder: string;
  readonly files: readonly SkillFile[];
  /** Newest first. */
  readonly changes: readonly Change[];
}

type Accepted = NewChange & { readonly files: readonly SkillFile[] };

const LONGEST_NAME = 200;

/** Puts skills into the library on an administrator's word. Each is taken or refused by itself. */
export async function receiveSkills(workspace: Workspace, push: Push): Promise<Transfer[]> {
  const transfers: Transfer[] = [];
  const refuse = (skill: string, error: unknown): void => {
    if (!(error instanceof RepertoireError)) throw error;
    transfers.push({ skill, result: "refused", reason: error.message });
  };
  const arrivals = new Map<string, Arrival>();
  for (const pushed of push.skills) {
    try {
      const arrival = unpack(workspace, pushed);
      if (arrivals.has(arrival.skill)) throw new RepertoireError("invalid", "It was sent twice.");
      arrivals.set(arrival.skill, arrival);
    } catch (error) {
      refuse(pushed.name, error);
    }
  }
  if (arrivals.size === 0) return transfers;

  const standingOf = await standings(workspace, [...arrivals.keys()]);
  const reason = `Pushed by ${workspace.actor}${push.origin ? ` from ${push.origin}` : ""}.`;
  const accepted: Accepted[] = [];
  for (const arrival of arrivals.values()) {
    const standing = standingOf(arrival.skill);
    const objection = objectionTo(arrival, standing, push.force);
    if (objection) transfers.push(objection);
    else accepted.push(changeFor(arrival, standing, reason));
  }

  await storeVersions(await workspace.store(), accepted);
  const shared = sharesLibrary(workspace);
  for (const changes of batchesOf(accepted, shared ? accepted.length : 1)) {
    const alongside = (transaction: Store): Promise<void> => outdate(transaction, changes, reason);
    try {
      await (shared ? shareChanges(workspace, changes, alongside) : changeSkill(workspace, changes[0]!, alongside));
      for (const { skill, from } of changes) transfers.push({ skill, result: from ? "updated" : "added" });
    } catch (error) {
      for (const { skill } of changes) refuse(skill, error);
    }
  }
  await finishChanges(workspace);
  return transfers;
}

function unpack({ settings }: Workspace, { name, files: sent, base }: PushedSkill): Arrival {
  const files = fromWire(sent);
  checkSkillFiles(files, settings);
  const skill = skillKey(parseFiles(files, name).fields.name);
  if (skill.length > LONGEST_NAME) throw new RepertoireError("invalid", `Its name is over ${LONGEST_NAME} characters.`);
  return { skill, base, files: files.filter((file) => !isHidden(file)) };
}

async function standings(workspace: Workspace, skills: readonly string[]): Promise<(skill: string) => Standing> {
  await finishChanges(workspace);
  const store = await workspace.store();
  const log = await findChanges(store, { skill: skills });
  const changesOf = (key: string): Change[] => log.filter(({ skill }) => skill === key);
  const mirror = membershipOf(workspace);
  if (mirror?.kind === "shared") {
    const versions = await sharedVersions(store, skills);
    const contents = await readVersions(store, [...versions.values()]);
    const files = new Map([...versions.keys()].map((skill, index) => [skill, contents[index]]));
    return (skill) => ({
      folder: join(mirror.skills, folderNameFor(skill)),
      files: files.get(skill) ?? [],
      changes: changesOf(skill),
    });
  }
  const snapshot = await workspace.catalog.current();
  const root = dirname(await folderForNewSkill(workspace, "any"));
  return (skill) => {
    const folder = snapshot.find(skill)?.path;
    const files = folder ? readSkillFiles(folder, workspace.settings) : [];
    return { folder: folder ?? join(root, folderNameFor(skill)), files, changes: changesOf(skill) };
  };
}

/** The hidden files that the library has are kept. */
function changeFor({ skill, files: sent }: Arrival, { folder, files: present }: Standing, reason: string): Accepted {
  const files = [...sent, ...present.filter(isHidden)];
  const from = present.length > 0 ? versionOf(present) : null;
  return { kind: "register", skill, folder, from, to: versionOf(files), machineMade: false, reason, files };
}

/** Why the library stays as it is. A version that only it has, because it evolved there, is not lost unasked. */
function objectionTo(arrival: Arrival, standing: Standing, force = false): Transfer | undefined {
  const { skill, base } = arrival;
  const { from, to } = changeFor(arrival, standing, "");
  if (from === to) return { skill, result: "unchanged" };
  if (force) return undefined;
  const pushes = standing.changes.filter(({ kind, proposal }) => kind === "register" && !proposal);
  const wasKnown = from !== null || standing.changes.length > 0;
  if (to === pushes[0]?.to || (wasKnown && versionOf(arrival.files) === base)) return { skill, result: "behind" };
  const wasSeen = base === versionOf(standing.files.filter((file) => !isHidden(file)));
  if (from === null || wasSeen || pushes.some((push) => push.to === from)) return undefined;
  const [latest] = standing.changes;
  const who = latest?.to === from ? `by ${latest.actor} (${latest.reason})` : "on the server";
  const reason = `It was changed ${who}. Pull it into another folder and merge, or push with --force.`;
  return { skill, result: "refused", reason };
}

async function outdate(transaction: Store, changes: readonly NewChange[], reason: string): Promise<void> {
  const skills = changes.map(({ skill }) => skill);
  await outdateProposals(transaction, { skills }, `The skill changed. ${reason}`);
}
