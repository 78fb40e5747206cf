import { conflict, RepertoireError } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import type { Store } from "../../base/store/store.js";
import { findChanges } from "../../library/change-log.js";
import { changeSkill, finishChanges } from "../../library/changes.js";
import { isSeenFrom, keyAt } from "../../library/names.js";
import { installerOf, isMachineMade } from "../../library/provenance.js";
import { versionIn } from "../../library/versions.js";
import { withdrawAnnouncement } from "../../records/announcements.js";
import type { Workspace } from "../../workspace/workspace.js";
import { makeRoom } from "../lifecycle/archive.js";
import { messages } from "./messages.js";
import { folderForNewSkill } from "./open-proposal.js";
import { getProposal, outdateProposals, type Proposal, updateProposal, wrongStatus } from "./proposals.js";
import { publishProbation } from "./publish-probation.js";
import type { Guard } from "./state.js";

/** Whether the skill in this library is the one that the proposal was made from. */
export async function fitsLibrary(workspace: Workspace, { key, parent }: Proposal): Promise<boolean> {
  const profile = (await workspace.catalog.current()).withKey(key);
  return (profile ? versionIn(profile.path, workspace.settings) : null) === parent;
}

export function skillChanged({ id, skill }: Proposal): RepertoireError {
  return conflict(messages.skillChanged({ skill, proposal: id }));
}

/** Makes the candidate the library's version. Of several processes that try at once, one does it. */
export async function registerProposal(
  workspace: Workspace,
  proposal: Proposal,
  reason: Text,
  guard?: Guard,
): Promise<Proposal> {
  await finishChanges(workspace);
  const store = await workspace.store();
  const { id, key, skill, parent, candidate } = proposal;
  const snapshot = await workspace.catalog.current();
  const profile = snapshot.withKey(key);
  try {
    if (!isSeenFrom(workspace, key) || (parent && snapshot.find(key) !== profile)) {
      throw conflict(messages.forAnotherSkill({ skill, proposal: id, path: proposal.folder }));
    }
    if (!(await fitsLibrary(workspace, proposal))) throw skillChanged(proposal);
    const folder = profile?.path ?? (await placeOf(workspace, proposal));
    const machineMade = !profile || (await isMachineMade(workspace, profile));
    const change = { skill: key, folder, from: parent, to: candidate, machineMade, proposal: id };
    await changeSkill(workspace, { ...change, kind: "register", reason: proposal.summary }, async (transaction) => {
      await guard?.(transaction);
      await claim(transaction, proposal, reason, workspace.actor);
    });
  } catch (error) {
    const now = await getProposal(store, id);
    if (!(error instanceof RepertoireError && now.registered && !proposal.registered)) throw error;
    // Another process has registered it, which is as good unless the decision named its state.
    await guard?.(store);
    await finishChanges(workspace);
    return now;
  }
  withdrawAnnouncement(workspace.home, id);
  await publishProbation(workspace);
  if (!profile) await makeRoom(workspace, key);
  const installer = profile && installerOf(workspace, profile);
  if (installer) workspace.notice(messages.updateMayUndo({ skill, installer }));
  return getProposal(store, id);
}

/** The first skills folder, unless a new skill would belong to someone else there than where it was proposed. */
async function placeOf(workspace: Workspace, { key, skill, folder }: Proposal): Promise<string> {
  const first = await folderForNewSkill(workspace, skill);
  return keyAt(workspace, first, skill) === key ? first : folder;
}

async function claim(transaction: Store, proposal: Proposal, reason: Text, actor: string): Promise<void> {
  const { id, key, parent, status } = proposal;
  const now = await getProposal(transaction, id);
  if (now.status !== status) throw wrongStatus(now);
  // Another server may have registered a version that has not reached this disk yet.
  const [latest] = await findChanges(transaction, { skill: key, afterSeq: proposal.afterChange, limit: 1 });
  if (latest && latest.to !== parent) throw skillChanged(proposal);

  const claimed = await updateProposal(transaction, proposal, { status: "registered", reason, actor });
  if (!claimed.registered) throw wrongStatus(claimed);
  await outdateProposals(transaction, { skills: [key], parent }, messages.overtaken({ proposal: id }), actor);
}
