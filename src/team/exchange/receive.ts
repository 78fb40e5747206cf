import { join } from "node:path";
import { batchesOf } from "../../base/collections.js";
import { invalid, RepertoireError } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import type { Store } from "../../base/store/store.js";
import { rootForNewSkills } from "../../evolve/register/open-proposal.js";
import { outdateProposals } from "../../evolve/register/proposals.js";
import { type Change, findChanges, type NewChange } from "../../library/change-log.js";
import { changeSkill, finishChanges, shareChanges } from "../../library/changes.js";
import { keyAt } from "../../library/names.js";
import { parseFiles } from "../../library/read-skill.js";
import { checkSkillFiles, readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import { membershipOf, sharesLibrary } from "../../library/team/membership.js";
import { folderNameFor } from "../../library/team/mirror.js";
import { sharedVersions } from "../../library/team/shared-skills.js";
import { readVersions, storeVersions, versionOf, versionOrNull } from "../../library/versions.js";
import type { JournalEntry } from "../../records/journal.js";
import { prepareRequest } from "../../records/prepare.js";
import { ownId } from "../../records/recorder.js";
import { saveRequests } from "../../records/requests.js";
import { keyName, skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "../messages.js";
import { fromWire, isHidden, type WireFile, withoutHidden } from "./wire.js";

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
  readonly reason?: Text;
}

/** A skill as it was sent. */
interface IncomingSkill {
  readonly skill: string;
  readonly files: readonly SkillFile[];
  readonly base: string | undefined;
}

/** A skill as the library has it: with no files, if it is new. */
interface PresentSkill {
  readonly folder: string;
  readonly files: readonly SkillFile[];
  /** Newest first. */
  readonly changes: readonly Change[];
}

type Accepted = NewChange & { readonly files: readonly SkillFile[] };

type KeyOf = (name: string) => string;

const LONGEST_NAME = 200;

/** Puts skills into the library at an administrator's request. Each is taken or refused by itself. */
export async function receiveSkills(workspace: Workspace, push: Push): Promise<Transfer[]> {
  const transfers: Transfer[] = [];
  const refuse = (skill: string, error: unknown): void => {
    if (!(error instanceof RepertoireError)) throw error;
    transfers.push({ skill, result: "refused", reason: error.text });
  };
  const keyOf = await keysInLibrary(workspace);
  const incoming = new Map<string, IncomingSkill>();
  for (const pushed of push.skills) {
    try {
      const sent = unpack(workspace, pushed, keyOf);
      if (incoming.has(sent.skill)) throw invalid(messages.sentTwice());
      incoming.set(sent.skill, sent);
    } catch (error) {
      refuse(pushed.name, error);
    }
  }
  if (incoming.size === 0) return transfers;

  const presentOf = await presentSkills(workspace, [...incoming.keys()]);
  const { actor } = workspace;
  const reason = push.origin ? messages.pushedFrom({ actor, origin: push.origin }) : messages.pushed({ actor });
  const accepted: Accepted[] = [];
  for (const sent of incoming.values()) {
    const present = presentOf(sent.skill);
    const objection = objectionTo(sent, present, push.force);
    if (objection) transfers.push(objection);
    else accepted.push(changeFor(sent, present, reason));
  }

  await storeVersions(await workspace.store(), accepted);
  const shared = sharesLibrary(workspace);
  for (const changes of batchesOf(accepted, shared ? accepted.length : 1)) {
    const skills = changes.map(({ skill }) => skill);
    const alongside = (store: Store): Promise<void> =>
      outdateProposals(store, { skills }, messages.skillChanged({ reason }), actor);
    try {
      await (shared ? shareChanges(workspace, changes, alongside) : changeSkill(workspace, changes[0]!, alongside));
      for (const { skill, from } of changes) transfers.push({ skill, result: from ? "updated" : "added" });
    } catch (error) {
      for (const skill of skills) refuse(skill, error);
    }
  }
  await finishChanges(workspace);
  return transfers;
}

function unpack({ settings }: Workspace, { name, files: sent, base }: PushedSkill, keyOf: KeyOf): IncomingSkill {
  const files = fromWire(sent);
  checkSkillFiles(files, settings);
  const skill = skillKey(parseFiles(files, name).fields.name);
  if (skill.length > LONGEST_NAME) throw invalid(messages.longName({ limit: LONGEST_NAME }));
  return { skill: keyOf(skill), base, files: withoutHidden(files) };
}

/** A server may serve a project's own folders, whose skills have that project in their keys. */
async function keysInLibrary(workspace: Workspace): Promise<KeyOf> {
  if (sharesLibrary(workspace)) return (name) => name;
  const [snapshot, root] = [await workspace.catalog.current(), await rootForNewSkills(workspace)];
  return (name) => snapshot.find(name)?.key ?? keyAt(workspace, join(root, folderNameFor(name)), name);
}

async function presentSkills(
  workspace: Workspace,
  skills: readonly string[],
): Promise<(skill: string) => PresentSkill> {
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
  const root = await rootForNewSkills(workspace);
  return (skill) => {
    const folder = snapshot.withKey(skill)?.path;
    const files = folder ? readSkillFiles(folder, workspace.settings) : [];
    return { folder: folder ?? join(root, folderNameFor(keyName(skill))), files, changes: changesOf(skill) };
  };
}

/** The hidden files that the library has are kept. */
function changeFor(
  { skill, files: sent }: IncomingSkill,
  { folder, files: present }: PresentSkill,
  reason: Text,
): Accepted {
  const files = [...sent, ...present.filter(isHidden)];
  const from = versionOrNull(present);
  return { kind: "register", skill, folder, from, to: versionOf(files), machineMade: false, reason, files };
}

/** Why the library stays as it is. A version that only it has, because it evolved there, is not lost unasked. */
function objectionTo(sent: IncomingSkill, present: PresentSkill, force = false): Transfer | undefined {
  const { skill, base } = sent;
  const { from, to } = changeFor(sent, present, "");
  if (from === to) return { skill, result: "unchanged" };
  if (force) return undefined;
  const pushes = present.changes.filter(({ kind, proposal }) => kind === "register" && !proposal);
  const wasKnown = from !== null || present.changes.length > 0;
  if (to === pushes[0]?.to || (wasKnown && versionOf(sent.files) === base)) return { skill, result: "behind" };
  const wasSeen = base === versionOf(withoutHidden(present.files));
  if (from === null || wasSeen || pushes.some((push) => push.to === from)) return undefined;
  const [latest] = present.changes;
  const reason =
    latest?.to === from
      ? messages.changedBy({ actor: latest.actor, reason: latest.reason })
      : messages.changedOnServer();
  return { skill, result: "refused", reason };
}

/** Stores what a client delivers. Ids are kept under the caller's name, so a second delivery changes no count. */
export async function receiveRecords(workspace: Workspace, { requests, tasks }: JournalEntry): Promise<void> {
  const own = <Item extends { id: string; at: number }>(item: Item): Item => ({
    ...item,
    id: ownId(workspace, item.id),
    at: Math.min(item.at, Date.now()),
  });
  const { logRequests } = workspace.settings;
  const prepared = requests.map((item) => prepareRequest({ ...own(item), request: logRequests ? item.request : "" }));
  if (prepared.length > 0) await saveRequests(await workspace.store(), prepared);
  if (tasks.length > 0) await workspace.record(tasks.map(own));
}
