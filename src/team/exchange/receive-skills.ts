import { parseFiles } from "../../evolve/register/difference.js";
import { folderForNewSkill } from "../../evolve/register/open-proposal.js";
import {
  changeSkill,
  findChanges,
  finishChanges,
  type NewChange,
  shareChange,
  versionIn,
} from "../../library/changes.js";
import { checkSkillFiles, readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import { sharesLibrary } from "../../library/team/membership.js";
import { sharedVersion } from "../../library/team/shared-skills.js";
import { readVersion, storeFiles, versionOf } from "../../library/versions.js";
import { skillKey } from "../../skill/skill.js";
import type { Store } from "../../store/store.js";
import { RepertoireError } from "../../support/errors.js";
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
  readonly version?: string;
  readonly reason?: string;
}

/** Puts skills into the library on an administrator's word. Each is taken or refused by itself. */
export async function receiveSkills(workspace: Workspace, push: Push): Promise<Transfer[]> {
  await finishChanges(workspace);
  const transfers: Transfer[] = [];
  for (const pushed of push.skills) {
    try {
      transfers.push(await receive(workspace, pushed, push));
    } catch (error) {
      if (!(error instanceof RepertoireError)) throw error;
      transfers.push({ skill: pushed.name, result: "refused", reason: error.message });
    }
  }
  await finishChanges(workspace);
  return transfers;
}

async function receive(workspace: Workspace, pushed: PushedSkill, { force, origin }: Push): Promise<Transfer> {
  const sent = fromWire(pushed.files);
  const skill = keyOf(workspace, pushed.name, sent);
  const files = sent.filter((file) => !isHidden(file));
  const version = versionOf(files);
  const store = await workspace.store();
  const shared = sharesLibrary(workspace);
  const profile = shared ? undefined : (await workspace.catalog.current()).find(skill);
  const folder = profile?.path ?? (await folderForNewSkill(workspace, skill));
  const from = shared ? await sharedVersion(store, skill) : versionIn(folder, workspace.settings);
  const present =
    from === null ? [] : shared ? await readVersion(store, from) : readSkillFiles(folder, workspace.settings);
  const seen = from && versionOf(present.filter((file) => !isHidden(file)));
  if (seen === version) return { skill, result: "unchanged", version };
  const next = [...files, ...present.filter(isHidden)];
  const to = versionOf(next);

  const changes = await findChanges(store, { skill });
  const pushes = changes.filter(({ kind, proposal }) => kind === "register" && !proposal).map((change) => change.to);
  if (!force && (to === pushes[0] || (from && version === pushed.base))) return { skill, result: "behind" };
  if (!force && from && seen !== pushed.base && !pushes.includes(from)) {
    const who = changes[0]?.to === from ? `by ${changes[0].actor} (${changes[0].reason})` : "on the server";
    const reason = `It was changed ${who}. Pull it into another folder and merge, or push with --force.`;
    return { skill, result: "refused", reason };
  }

  await storeFiles(store, skill, next);
  const reason = `Pushed by ${workspace.actor}${origin ? ` from ${origin}` : ""}.`;
  const change: NewChange = { kind: "register", skill, folder, from, to, machineMade: false, reason };
  await (shared ? shareChange : changeSkill)(workspace, change, (transaction) => outdate(transaction, change));
  return { skill, result: from ? "updated" : "added", version };
}

function keyOf({ settings }: Workspace, name: string, files: readonly SkillFile[]): string {
  checkSkillFiles(files, settings);
  return skillKey(parseFiles(files, name).fields.name);
}

async function outdate(transaction: Store, { skill, reason }: NewChange): Promise<void> {
  await transaction
    .updateTable("proposals")
    .set({ status: "outdated", reason: `The skill changed. ${reason}`, updated_at: Date.now() })
    .where("skill", "=", skill)
    .where("status", "in", ["open", "probation"])
    .execute();
}
